import { MAX_NESTING } from '../../limits.ts';
import type { FieldValue } from '../../record.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { Extent, RecordReader } from '../format.ts';
import { closingQuote, jsonScalarOf, unescaped, verbatim } from '../scalar.ts';
import { fieldsOf, structuredReader, type Member, type Members, type RoleKeys } from './structured.ts';

const QUOTED: Extent = { kind: 'quoted' };
const BRACKETED: Extent = { kind: 'bracketed' };
const SCALAR: Extent = { kind: 'until', stops: ',{}[]" \t' };
const BEFORE_OBJECT: Extent = { kind: 'until', stops: '{' };
const SCALAR_RUN = /[^,{}[\]" \t\r\n]*/y;

function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= 32) at++;
  return at;
}

function endOfBrackets(text: string, from: number): number {
  let depth = 0;
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at + 1);
    else if (character === '[' || character === '{') depth++;
    else if ((character === ']' || character === '}') && --depth === 0) return at + 1;
    if (at < 0) break;
  }
  return -1;
}

/** Reads any value but an object that is to be flattened, and returns where it ends, or -1. */
function readValue(text: string, start: number, name: string, members: Member[]): number {
  if (text[start] === '"') {
    const end = closingQuote(text, start + 1);
    // A string that was cut short is still worth showing.
    members.push({ name, start: start + 1, end: end < 0 ? text.length : end, extent: QUOTED, decode: unescaped });
    return end < 0 ? -1 : end + 1;
  }
  if (text[start] === '[' || text[start] === '{') {
    const end = endOfBrackets(text, start);
    if (end >= 0) members.push({ name, start, end, extent: BRACKETED, decode: verbatim });
    return end;
  }
  SCALAR_RUN.lastIndex = start;
  if (!SCALAR_RUN.test(text)) return -1;
  members.push({ name, start, end: SCALAR_RUN.lastIndex, extent: SCALAR, decode: jsonScalarOf });
  return SCALAR_RUN.lastIndex;
}

/** Reads the object that opens at `from`, and returns where it ends, or -1. */
function readObject(text: string, from: number, prefix: string, depth: number, members: Member[]): number {
  let at = skipSpace(text, from + 1);
  if (text[at] === '}') return at + 1;
  while (text[at] === '"') {
    const keyEnd = closingQuote(text, at + 1);
    if (keyEnd < 0) break;
    const name = prefix + unescaped(text.slice(at + 1, keyEnd));
    at = skipSpace(text, keyEnd + 1);
    if (text[at] !== ':') break;
    at = skipSpace(text, at + 1);
    const nested = text[at] === '{' && depth < MAX_NESTING;
    at = nested ? readObject(text, at, `${name}.`, depth + 1, members) : readValue(text, at, name, members);
    if (at < 0) break;
    at = skipSpace(text, at);
    if (text[at] === '}') return at + 1;
    if (text[at] !== ',') break;
    at = skipSpace(text, at + 1);
  }
  return -1;
}

/** Not `JSON.parse`, which rounds 64-bit ids, tells no positions and gives nothing of a line that was cut short. */
function splitJson(text: string, from = 0, members: Member[] = []): Members {
  // A byte order mark in the middle of a file is where two were joined.
  const start = skipSpace(text, text[from] === '\uFEFF' ? from + 1 : from);
  if (text[start] !== '{') return { members, problem: 'not a JSON object' };
  const end = readObject(text, start, '', 1, members);
  if (end < 0) return { members, problem: 'JSON that is cut short or malformed' };
  return skipSpace(text, end) < text.length ? { members, problem: 'text after the JSON object' } : { members };
}

/** Without the colon or the space that ends it, and the line number that `grep -n` adds. */
const prefixOf = (raw: string): FieldValue => raw.replace(/(?::\d+)?: ?$| $/, '') || null;

/** What comes before the object is the field `prefix`. */
function splitPrefixedJson(text: string): Members {
  const end = text.indexOf('{');
  if (end < 0) return splitJson(text);
  const split = splitJson(text, end, [{ name: 'prefix', start: 0, end, extent: BEFORE_OBJECT, decode: prefixOf }]);
  return split.problem && split.members.length === 1 ? splitJson(text) : split;
}

/** The flat fields of a whole JSON object; undefined for any other text. */
export function jsonFields(text: string): Record<string, FieldValue> | undefined {
  const { members, problem } = splitJson(text);
  return problem ? undefined : fieldsOf(text, members);
}

export function jsonLinesReader(times: TimeReader, keys: RoleKeys, prefixed = false): RecordReader {
  return structuredReader(prefixed ? splitPrefixedJson : splitJson, times, keys);
}
