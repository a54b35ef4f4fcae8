import type { Comparison } from './filter.ts';
import type { Span } from './mistake.ts';

export type Operator = Comparison | '=' | '!=';

export interface Value extends Span {
  /** The literal stretches between unquoted `*`s. */
  parts: string[];
  quoted: boolean;
  regex?: { source: string; flags: string };
  /** The quote or slash that was opened and never closed. */
  unclosed?: '"' | '/';
}

export interface FieldName extends Span {
  name: string;
  quoted: boolean;
  operator: Operator;
}

export interface Term extends Span {
  kind: 'term';
  field?: FieldName;
  /** Has no width when a field's value is missing. */
  value: Value;
}

/** A bracket has a field in `level:(warn OR error)`. */
export type Token = Term | (Span & { kind: '('; field?: FieldName }) | (Span & { kind: ')' | 'and' | 'or' | 'not' });

export const BARE_NAME = /[\p{L}_@$][\p{L}\p{N}_.@$-]*/uy;
const QUOTED = /"((?:[^"\\]|\\[^]?)*)("?)/y;
// `://`, `::` and `:\` belong to URLs, qualified names and Windows paths; `=>` and `->` are arrows, and `<init>` a tag.
const OPERATOR = /:?(?:>=|<=|!=|>|<)|:(?!\/\/|[:\\])|==?(?![=>])|\s+(?:>=|<=|!=|==?(?![=>])|>|<(?![a-zA-Z*/]))/y;
const REGEX = /\/((?:[^\\/[]|\\.|\[(?:[^\\\]]|\\.)*\])+)\/(i?)(?=[\s)]|$)/y;
const REGEX_SYNTAX = /[\\^$|[(]|\.[*+]/;
const DATE_AND_CLOCK = /\d{4}-\d\d-\d\d \d\d:\d\d[^\s)]*/y;
/** Quotes that a word processor curled, or single ones around a field's whole value. */
const OTHER_QUOTES = /(?:“([^”]*)”|(?<=[:=<>] ?)'([^']*)')(?=[\s)]|$)/y;
const KEYWORD = /(?:AND|OR|NOT|&&|\|\|)(?=[\s()]|$)/y;
const KEYWORDS = new Map<string, 'and' | 'or' | 'not'>([
  ['AND', 'and'],
  ['&&', 'and'],
  ['OR', 'or'],
  ['||', 'or'],
  ['NOT', 'not'],
]);
const NEGATION = /-(?=[^\s)>-])/y;
const SPACE = /\s*/y;

/** Matches a sticky pattern at one position. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Splits a filter into tokens. It never fails, so that half-typed text can be completed. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (let at = skipSpace(text, 0); at < text.length;) {
    const token = readToken(text, at);
    tokens.push(token);
    at = skipSpace(text, token.end);
  }
  return tokens.map((token, i) => asKeyword(token, tokens[i - 1], tokens[i + 1]));
}

function skipSpace(text: string, at: number): number {
  return at + (matchAt(SPACE, text, at)?.[0].length ?? 0);
}

/** Lower-case `or`, `and` and `not` are words to search for, except among field terms, where nobody means that. */
function asKeyword(token: Token, before: Token | undefined, after: Token | undefined): Token {
  if (token.kind !== 'term' || token.field || token.value.quoted || token.value.regex) return token;
  const kind = KEYWORDS.get(token.value.parts.join('*').toUpperCase());
  const isSyntax = (other: Token): boolean => other.kind !== 'term' || other.field !== undefined;
  const joins = before === undefined ? kind === 'not' : isSyntax(before) || kind === 'not';
  const leads = after !== undefined && (after.kind === 'term' || after.kind === '(') && after.field !== undefined;
  return kind && joins && leads ? { kind, start: token.start, end: token.end } : token;
}

function readToken(text: string, start: number): Token {
  const char = text[start];
  if (char === '(' || char === ')') return { kind: char, start, end: start + 1 };
  if (matchAt(NEGATION, text, start)) return { kind: 'not', start, end: start + 1 };
  const keyword = matchAt(KEYWORD, text, start)?.[0] ?? '';
  const kind = KEYWORDS.get(keyword);
  if (kind) return { kind, start, end: start + keyword.length };

  const head = readField(text, start);
  if (head && text[head.valueStart] === '(') return { kind: '(', field: head.field, start, end: head.valueStart + 1 };
  const value = readValue(text, head?.valueStart ?? start, head !== undefined);
  return { kind: 'term', field: head?.field, value, start, end: value.end };
}

function readField(text: string, start: number): { field: FieldName; valueStart: number } | undefined {
  const quoted = matchAt(QUOTED, text, start);
  const written = (quoted ?? matchAt(BARE_NAME, text, start))?.[0];
  if (!written) return undefined;
  const end = start + written.length;
  const sign = matchAt(OPERATOR, text, end)?.[0];
  if (!sign || (written.endsWith('-') && sign === '>')) return undefined;
  const name = quoted ? unescape(quoted[1] ?? '') : written;
  const operator = (/>=|<=|!=|>|</.exec(sign)?.[0] ?? '=') as Operator;
  const valueStart = sign === ':' || sign === '=' ? end + 1 : skipSpace(text, end + sign.length);
  return { field: { name, quoted: quoted !== null, operator, start, end }, valueStart };
}

function readValue(text: string, start: number, ofField: boolean): Value {
  const [written, source = '', flags = ''] = matchAt(REGEX, text, start) ?? [];
  // After a field, `/api/` is a path.
  if (written && (!ofField || flags || REGEX_SYNTAX.test(source))) {
    return { parts: [written], quoted: false, regex: { source, flags }, start, end: start + written.length };
  }
  const moment = ofField && matchAt(DATE_AND_CLOCK, text, start)?.[0];
  if (moment) return { parts: [moment], quoted: false, start, end: start + moment.length };

  const [enclosed, curled, single = ''] = matchAt(OTHER_QUOTES, text, start) ?? [];
  if (enclosed) return { parts: [curled ?? single], quoted: true, start, end: start + enclosed.length };

  const value = readWord(text, start);
  if (!ofField && /^\/[^/]*[\\[(][^/]*\/?$/.test(text.slice(start, value.end))) value.unclosed = '/';
  return value;
}

/** A word ends at a space or at a bracket that it did not open, so `run(Job.java:4)` is one word. */
function readWord(text: string, start: number): Value {
  const value: Value = { parts: [], quoted: false, start, end: start };
  let part = '';
  let depth = 0;
  while (value.end < text.length) {
    const char = text.charAt(value.end);
    if (/\s/.test(char) || (char === ')' && depth === 0)) break;
    const quoted = part === '' ? matchAt(QUOTED, text, value.end) : null;
    value.end += quoted ? quoted[0].length : 1;
    if (quoted) {
      part = unescape(quoted[1] ?? '');
      value.quoted = true;
      if (!quoted[2]) value.unclosed = '"';
    } else if (char === '*') {
      value.parts.push(part);
      part = '';
    } else {
      part += char;
      if (char === '(') depth++;
      if (char === ')') depth--;
    }
  }
  value.parts.push(part);
  return value;
}

/** Only `\"`, `\\` and `\uXXXX` are escapes, so that a pasted `"C:\temp\new"` means what it says. */
function unescape(quoted: string): string {
  return quoted.replace(/\\(?:(["\\])|u([\da-f]{4}))/g, (_, char: string | undefined, code: string) => {
    return char ?? String.fromCharCode(parseInt(code, 16));
  });
}
