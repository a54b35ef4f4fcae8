/** A set from words with spaces between them, which keeps long tables readable. */
export function words(list: string): Set<string> {
  return new Set(list.trim().split(/\s+/));
}

/** A table from entries whose key lists several names. */
export function byName<Value>(table: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(table).flatMap(([names, value]) => [...words(names)].map((name) => [name, value])));
}

export interface Arguments {
  /** Each option, with bundles such as `-rf` taken apart. A flag's value is empty. */
  options: [name: string, value: string][];
  operands: string[];
}

/**
 * Reads arguments as getopt does. `valued` lists the options that take a value. With `ownOperands`, the program's own
 * arguments end after that many operands, and whatever follows is returned as operands too.
 */
export function readArguments(args: string[], valued = '', ownOperands = Infinity): Arguments {
  const takesValue = words(valued);
  const options: Arguments['options'] = [];
  const operands: string[] = [];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at] ?? '';
    if (arg === '--') return { options, operands: [...operands, ...args.slice(at + 1)] };
    if (!/^-./.test(arg)) {
      if (operands.length >= ownOperands) return { options, operands: [...operands, ...args.slice(at)] };
      operands.push(arg);
    } else if (arg.startsWith('--') || takesValue.has(arg)) {
      const [name = '', ...value] = arg.split('=');
      options.push([name, value.length === 0 && takesValue.has(name) ? (args[++at] ?? '') : value.join('=')]);
    } else {
      for (let letter = 1; letter < arg.length; letter++) {
        const name = `-${arg[letter]}`;
        options.push([name, takesValue.has(name) ? arg.slice(letter + 1) || (args[++at] ?? '') : '']);
        if (takesValue.has(name)) break;
      }
    }
  }
  return { options, operands };
}

/** The values of the named options. A long option may be abbreviated, as most programs allow. */
export function valuesOf({ options }: Arguments, names: string): string[] {
  const wanted = names.split(' ');
  return options
    .filter(([name]) => wanted.some((full) => full === name || (/^--../.test(name) && full.startsWith(name))))
    .map(([, value]) => value);
}

export function hasOption(parsed: Arguments, names: string): boolean {
  return valuesOf(parsed, names).length > 0;
}
