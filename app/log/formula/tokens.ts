import type { Span } from '../filter/mistake.ts';
import { matchAt } from '../filter/tokens.ts';
import { FormulaError } from './formula.ts';

export interface Token extends Span {
  /** A `key` is a name with backticks, which is never a function or a constant. */
  kind: 'number' | 'name' | 'key' | 'text' | 'sign' | 'end';
  value: string;
}

const PATTERNS = [
  ['number', /(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?![\p{L}\p{N}_.])/iuy],
  ['name', /(?:[\p{L}_@$]|`(?:[^`]|``)+`)(?:[\p{L}\p{N}_@$.]|`(?:[^`]|``)+`)*/uy],
  ['text', /"(?:[^"\\]|\\[^])*"/y],
  ['sign', /[<>=!]=|[-+*/<>(),−×÷≥≤≠]/y],
] as const;
const BACKTICKED = /`((?:[^`]|``)+)`/g;
const SIGNS: Record<string, string> = { '−': '-', '×': '*', '÷': '/', '≥': '>=', '≤': '<=', '≠': '!=' };
const ADVICE: [RegExp, string][] = [
  [/^"/, 'This quote is never closed. Add a " at its end.'],
  [/^`/, 'This backtick is never closed. Add a ` after the name.'],
  [/^=/, 'Write "==" to compare.'],
  [/^[&|!]/, 'Write and(a, b), or(a, b) or not(a).'],
  [/^'/, 'Put text in double quotes.'],
  [/^\d/, 'This is not a number. Put a length of time in quotes, as in "5s", and an odd name in backticks.'],
];

/** The last token is always `end`. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < text.length;) {
    if (/\s/.test(text.charAt(start))) start++;
    else start = tokens[tokens.push(readToken(text, start)) - 1]!.end;
  }
  return [...tokens, { kind: 'end', value: '', start: text.length, end: text.length }];
}

function readToken(text: string, start: number): Token {
  for (const [kind, pattern] of PATTERNS) {
    const value = matchAt(pattern, text, start)?.[0];
    if (value === undefined) continue;
    const span = { start, end: start + value.length };
    if (kind === 'text') return { kind, value: value.slice(1, -1).replace(/\\(["\\])/g, '$1'), ...span };
    if (value.includes('`'))
      return {
        kind: 'key',
        value: value.replace(BACKTICKED, (_, inner: string) => inner.replaceAll('``', '`')),
        ...span,
      };
    return { kind, value: kind === 'sign' ? (SIGNS[value] ?? value) : value, ...span };
  }
  const char = text.charAt(start);
  const advice = ADVICE.find(([pattern]) => pattern.test(char))?.[1];
  const reason = advice ?? `A formula cannot hold "${char}". If it is part of a name, put the name in backticks.`;
  throw new FormulaError(reason, text, { start, end: start + 1 });
}

/** A field's name as a formula writes it. */
export function writeKey(name: string): string {
  const isBare = /^[\p{L}_@$][\p{L}\p{N}_@$.]*$/u.test(name) && name !== 'true' && name !== 'false';
  return isBare ? name : `\`${name.replaceAll('`', '``')}\``;
}
