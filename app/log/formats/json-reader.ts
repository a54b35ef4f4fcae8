import type { TimeReader } from '../time/time-reader.ts';
import type { JsonPlan } from './choice.ts';
import type { RecordReader } from './format.ts';
import { JSON_DIALECTS } from './json-dialects.ts';
import { nextObject } from './json-framing.ts';
import { jsonLinesReader } from './json-lines.ts';

/** Reads JSON records as a dialect writes them, one to a line or not. */
export function jsonReader({ keys, dialect, braced, enclosed = false }: JsonPlan, times: TimeReader): RecordReader {
  const reader = jsonLinesReader(times, keys);
  const refine = JSON_DIALECTS.find(({ name }) => name === dialect)?.refine;
  if (!braced && !refine) return reader;
  return {
    ...reader,
    framing: braced
      ? { kind: 'custom', next: (bytes, from, to, atEnd, out) => nextObject(bytes, from, to, atEnd, out, enclosed) }
      : reader.framing,
    parse(text, byteOffset) {
      const record = reader.parse(text, byteOffset);
      refine?.apply(record);
      return enclosed && text[0] === ']' ? { ...record, problem: undefined, aside: true } : record;
    },
    outline(text) {
      const outline = reader.outline?.(text);
      return outline && { ...outline, find: (field) => (field === refine?.part ? 'parse' : outline.find(field)) };
    },
  };
}
