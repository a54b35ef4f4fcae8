import type { RiskLevel } from '../finding.ts';
import type { Place } from '../paths.ts';
import { words } from '../shell/options.ts';
import type { Access, AccessKind, Step } from '../shell/step.ts';

export interface Test {
  (step: Step, place: Place): boolean;
  /** When given, the test is tried on these programs alone. */
  programs?: ReadonlySet<string>;
}

export interface Rule {
  id: string;
  level: Exclude<RiskLevel, 'low'>;
  reason: string;
  /** The rule applies to a step that passes any of these. */
  when: Test[];
}

const HELP_OR_DRY_RUN =
  /^(?:--help|-help|--version|--dry-?run(?:=(?:true|client|server))?|--what-?if|--pretend|--preview-only|--generate-cli-skeleton|\/\?)$/i;
/** After these, `--help` would be a value. */
const TAKES_TEXT = /^(?:-[mceo]|--(?:message|command|exclude|push-option|reason|description))$/;

export function onlyPretends({ args }: Step): boolean {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  if (own[0] === 'help' || own.at(-1) === 'help' || own.at(-1) === '-h') return true;
  return own.some((arg, at) => HELP_OR_DRY_RUN.test(arg) && !TAKES_TEXT.test(own[at - 1] ?? ''));
}

/** Arguments with one space round each. Spaces inside one become `_`, so that a message is never taken for a verb. */
export function argumentLine(args: string[]): string {
  return ` ${args.map((arg) => arg.slice(0, 300).replace(/\s/g, '_')).join(' ')} `;
}

/**
 * A test of arguments. Each of `wanted` is a pattern for one or more whole arguments, and all must be there, in any
 * order. One that starts with `!` must not be there, and one that starts with `^` must come first.
 */
export function hasArguments(...wanted: string[]): (args: string[]) => boolean {
  const tests = wanted.map((written) => {
    const [, sign, body] = /^([!^]?)([^]*)/.exec(written) ?? [];
    return { pattern: new RegExp(`${sign === '^' ? '^' : ''} (?:${body}) `), expected: sign !== '!' };
  });
  return (args) => {
    const line = argumentLine(args);
    return tests.every(({ pattern, expected }) => pattern.test(line) === expected);
  };
}

export function forPrograms(programs: string, test: Test): Test {
  return Object.assign(test, { programs: words(programs) });
}

/** One of the programs is run for real, with the arguments that `hasArguments` describes. */
export function runs(programs: string, ...wanted: string[]): Test {
  const fits = hasArguments(...wanted);
  return forPrograms(programs, (step) => fits(step.args) && !onlyPretends(step));
}

/** A pattern for a short option, alone or in a bundle. */
export function flag(letters: string): string {
  return `-[a-zA-Z]{0,8}[${letters}][a-zA-Z]{0,8}`;
}

export const CHANGES: AccessKind[] = ['write', 'append', 'delete', 'move', 'permit'];

export function touches(kinds: AccessKind[], test: (access: Access, place: Place) => boolean): Test {
  return (step, place) => step.accesses.some((access) => kinds.includes(access.kind) && test(access, place));
}
