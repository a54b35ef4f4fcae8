// Lucene's regular expressions match a whole value, and have no anchors, shorthands or flags.

const SHORTHANDS: Record<string, string> = { d: '0-9', w: 'A-Za-z0-9_', s: ' \t\n\r\f\v\u00a0' };
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', f: '\f', v: '\v' };
const ESCAPE = String.raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[^])`;
const TOKEN = new RegExp(
  String.raw`\[(?:\\[^]|[^\]\\])*\]|${ESCAPE}|\((?:\?(?::|<\w+>|<?[=!]))?|(?:[*+?]|\{\d+(?:,\d*)?\})\??|[^]`,
  'gu',
);
const CLASS_PART = new RegExp(`(${ESCAPE}|[^])(?:-(${ESCAPE}|[^]))?`, 'gu');

function refuse(part: string): never {
  throw new Error(`A cluster's regular expressions have nothing like "${part}" there. Write the filter without it.`);
}

/** The character that a token stands for. */
function characterOf(token: string): string {
  if (!token.startsWith('\\')) return token;
  if (/^\\[ux]../.test(token)) return String.fromCharCode(Number.parseInt(token.slice(2), 16));
  return CONTROLS[token[1]!] ?? (/\w/.test(token[1]!) && token !== '\\_' ? refuse(token) : token.slice(1));
}

const literal = (character: string): string => (/^[\p{L}\p{N}]$/u.test(character) ? character : `\\${character}`);

function casesOf(character: string, ignoresCase: boolean): string[] {
  const others = ignoresCase ? [character.toLowerCase(), character.toUpperCase()] : [];
  return [...new Set([character, ...others.filter((other) => other.length === character.length)])];
}

function classOf(token: string, ignoresCase: boolean): string {
  const isNegated = token[1] === '^';
  const body = token.slice(isNegated ? 2 : 1, -1);
  if (body === '') return isNegated ? '.' : refuse(token);
  if (/^(?:\\s\\S|\\S\\s)$/.test(body) && !isNegated) return '.';
  const memberOf = (part: string): string =>
    (part.startsWith('\\') && SHORTHANDS[part.slice(1)]) ||
    casesOf(characterOf(part), ignoresCase).map(literal).join('');
  const parts = [...body.matchAll(CLASS_PART)].map(([, from = '', to]) => {
    if (to === undefined) return memberOf(from);
    if ([from, to].some((end) => /^\\[dws]$/.test(end))) return `${memberOf(from)}\\-${memberOf(to)}`;
    const [low, high] = [characterOf(from), characterOf(to)];
    const letters = ignoresCase ? Array.from({ length: 0x530 }, (_, code) => String.fromCharCode(code)) : [];
    const others = letters
      .filter((letter) => letter >= low && letter <= high)
      .flatMap((letter) => casesOf(letter, true).slice(1));
    return `${literal(low)}-${literal(high)}${others.map(literal).join('')}`;
  });
  return `[${isNegated ? '^' : ''}${parts.join('')}]`;
}

function translate(token: string, flags: string): string {
  if (token.length > 1 && token.startsWith('[')) return classOf(token, flags.includes('i'));
  if (token.startsWith('(')) return /[=!]$/.test(token) ? refuse(token) : '(';
  if (/^(?:[*+?]|\{\d)/.test(token)) return token.replace(/(?<=.)\?$/, '');
  if (token === ')' || token === '|') return token;
  if (token === '^' || token === '$') refuse(token);
  if (token === '.') return flags.includes('s') ? '.' : '[^\n\r]';
  if (/^\\[dws]$/i.test(token)) return `[${/[A-Z]/.test(token) ? '^' : ''}${SHORTHANDS[token[1]!.toLowerCase()]}]`;
  const cases = casesOf(characterOf(token), flags.includes('i')).map(literal);
  return cases.length > 1 ? `[${cases.join('')}]` : cases[0]!;
}

/** A Lucene expression for the values in which a JavaScript one finds a match. Throws where there is none. */
export function luceneRegex(source: string, flags: string): string {
  const branches: string[][] = [[]];
  let depth = 0;
  for (const token of source.match(TOKEN) ?? []) {
    depth += Number(token.startsWith('(')) - Number(token === ')');
    if (token === '|' && depth === 0) branches.push([]);
    else branches.at(-1)!.push(token);
  }
  const whole = branches.map((tokens) => {
    const [starts, ends] = [tokens[0] === '^', tokens.at(-1) === '$'];
    if (flags.includes('m') && (starts || ends)) refuse('m');
    const inner = tokens.slice(starts ? 1 : 0, ends ? -1 : undefined).map((token, at, all) => {
      // Lucene would read the mark that follows an empty alternative as a letter.
      const closesEmpty = /^[|)]$/.test(token) && /^[(|]/.test(all[at - 1] ?? '');
      return (closesEmpty ? '()' : '') + translate(token, flags);
    });
    return `${starts ? '' : '.*'}(${inner.join('')})${ends ? '' : '.*'}`;
  });
  return whole.join('|');
}
