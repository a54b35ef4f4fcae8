import type { FieldValue } from '../record.ts';
import { BARE_NAME, matchAt, tokenize } from './tokens.ts';

/** Text in quotes, which a filter takes literally. */
export function quote(text: string): string {
  const escaped = text
    .replace(/["\\]/g, '\\$&')
    .replace(/[\p{Cc}\u2028\u2029]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return `"${escaped}"`;
}

/** A field's name as a filter writes it. A bare `index` would mean the record's position. */
export function writeField(name: string): string {
  return name !== 'index' && !name.endsWith('-') && matchAt(BARE_NAME, name, 0)?.[0] === name ? name : quote(name);
}

export function writeValue(value: string | number | boolean): string {
  const text = String(value);
  return /^[\p{L}\p{N}_.@+-][\p{L}\p{N}_.@+/-]*$/u.test(text) && !/^\d{4}-\d\d-\d\d$/.test(text) ? text : quote(text);
}

/** The term for the records whose field has this value, or for all others. Null stands for no value. */
export function termFor(field: string, value: FieldValue, negate = false): string {
  const minus = negate === (value === null) ? '' : '-';
  return `${minus}${writeField(field)}:${value === null ? '*' : writeValue(value)}`;
}

/**
 * Narrows a filter by a term. A filter with an OR is bracketed first, the term is not added twice, and it replaces its
 * opposite. Pass the `text` that `resolveFilter` returned, in which pasted text has been quoted.
 */
export function addTerm(text: string, term: string): string {
  const outer = outerParts(text);
  if (!outer) return `${bracketed(text.trim())} ${bracketed(term)}`;
  const opposite = term.startsWith('-') ? term.slice(1) : `-${term}`;
  const kept = outer.filter((part) => part !== term && part !== opposite);
  return [...kept, bracketed(term)].join(' ').trim();
}

function bracketed(text: string): string {
  if (outerParts(text)) return text;
  // A last word that opens a bracket, such as `run(`, would take the closing one as its own.
  return tokenize(`(${text})`).at(-1)?.kind === ')' ? `(${text})` : `(${text} )`;
}

/** The parts that a filter joins by AND, each with its negation; undefined when it has an OR outside brackets. */
function outerParts(text: string): string[] | undefined {
  const parts: string[] = [];
  let depth = 0;
  let start: number | undefined;
  for (const token of tokenize(text)) {
    if (depth === 0 && token.kind === 'or') return undefined;
    if (depth === 0 && token.kind === 'and') continue;
    start ??= token.start;
    if (token.kind === '(') depth++;
    if (token.kind === ')') depth--;
    if (depth > 0 || token.kind === 'not') continue;
    const part = text.slice(start, token.end);
    // Before a field term, these words would turn into operators.
    parts.push(part.replace(/(?<=^-?|^NOT\s+)(?:and|or|not)$/i, quote));
    start = undefined;
  }
  return start === undefined ? parts : [...parts, text.slice(start).trim()];
}
