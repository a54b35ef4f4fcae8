import type { TimeReader } from '../time/time-reader.ts';
import type { KeyedPlan } from './choice.ts';
import type { ParsedRecord, RecordReader } from './format.ts';

/** A part of a record that no one key gives. */
export interface Refinement {
  part: 'message' | 'time' | 'level';
  apply(record: ParsedRecord): void;
}

/** `reader` is one of named values, with no `head`. */
export function refinedReader(reader: RecordReader, refinement: Refinement | undefined): RecordReader {
  if (!refinement) return reader;
  return {
    ...reader,
    parse(text, byteOffset) {
      const record = reader.parse(text, byteOffset);
      refinement.apply(record);
      return record;
    },
    outline(text) {
      const outline = reader.outline?.(text);
      return outline && { ...outline, find: (field) => (field === refinement.part ? 'parse' : outline.find(field)) };
    },
  };
}

export function joiningTime({ splitTime }: KeyedPlan, times: TimeReader): Refinement | undefined {
  const apply = (record: ParsedRecord): void => {
    const timeMs = times.readText(splitTime!.map((key) => record.fields[key]).join(' '));
    if (!Number.isNaN(timeMs)) Object.assign(record, { timeMs, fraction: times.fraction() });
  };
  return splitTime && { part: 'time', apply };
}
