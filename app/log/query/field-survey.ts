import { TIME_KEYS } from '../formats/keyed/well-known-keys.ts';
import type { FieldInfo } from '../log.ts';
import type { FieldValue, LogRecord } from '../record.ts';

const WHOLE_BELOW = 2000;
const [RUNS, RUN_LENGTH] = [24, 40];
const EXAMPLES = 8;

/** Which records to look at: all of a small log, and else short runs from its start to its end. */
export function sampleIndexes(records: number): number[] {
  if (records <= WHOLE_BELOW) return Array.from({ length: records }, (_, index) => index);
  return Array.from({ length: RUNS * RUN_LENGTH }, (_, at) => {
    const run = Math.floor(at / RUN_LENGTH);
    return Math.floor((run * (records - RUN_LENGTH)) / (RUNS - 1)) + (at % RUN_LENGTH);
  });
}

/** A dash is how access logs say that there is no value. */
const SAYS_NOTHING = new Set<FieldValue>([null, '', '-', 'NaN', 'Infinity', '-Infinity']);

interface Seen {
  records: number;
  timeRecords: number;
  counts: Map<FieldValue, number>;
}

function typeOf({ records, timeRecords, counts }: Seen): FieldInfo['type'] {
  if (timeRecords * 2 > records) return 'time';
  const values = [...counts.keys()].filter((value) => !SAYS_NOTHING.has(value));
  if (values.length === 0) return 'string';
  if (values.every((value) => typeof value === 'number')) return 'number';
  return values.every((value) => typeof value === 'boolean') ? 'boolean' : 'string';
}

/** In order of first appearance, each with its most common values. */
export function describeFields(sample: LogRecord[]): FieldInfo[] {
  const fields = new Map<string, Seen>();
  for (const record of sample) {
    const timeKey = record.time === null ? undefined : TIME_KEYS.find((key) => Object.hasOwn(record.fields, key));
    for (const [name, value] of Object.entries(record.fields)) {
      const seen = fields.get(name) ?? { records: 0, timeRecords: 0, counts: new Map<FieldValue, number>() };
      fields.set(name, seen);
      seen.records++;
      if (name === timeKey) seen.timeRecords++;
      seen.counts.set(value, (seen.counts.get(value) ?? 0) + 1);
    }
  }
  return [...fields].map(([name, seen]) => ({
    name,
    type: typeOf(seen),
    share: seen.records / sample.length,
    distinct: seen.counts.size,
    examples: [...seen.counts]
      .sort(([, a], [, b]) => b - a)
      .slice(0, EXAMPLES)
      .map(([value]) => value),
  }));
}
