import type { FieldInfo } from '../log.ts';
import { describeFields } from '../query/field-survey.ts';
import type { LogRecord } from '../record.ts';
import type { Dsl, Hit } from './dsl.ts';
import { ALL } from './indexes.ts';
import { compareHits, SEQUENCE, sortBy } from './keys.ts';
import { recordOf } from './records.ts';
import type { Run } from './run.ts';

export const SAMPLE_RECORDS = 5000;
const SURVEYED_RECORDS = 1000;

export interface Sample {
  /** In order, and with no indexes. */
  records: LogRecord[];
  hits: Hit[];
  /** How many matches it was drawn from. */
  total: number;
}

/** All the matches when they are few, and else the same random ones each time. */
export async function draw(run: Run, query: Dsl, size: number): Promise<Sample> {
  const total = await run.count(query);
  const shuffled = { function_score: { query, random_score: { seed: 1, field: SEQUENCE }, boost_mode: 'replace' } };
  const order = sortBy(run.mapping.time);
  const isWhole = total <= size;
  const { hits } = await run.search(
    isWhole ? { query, size, sort: order } : { query: shuffled, size, sort: ['_score', ...order] },
  );
  const sorted = hits.hits.map((hit) => (isWhole ? hit : { ...hit, sort: hit.sort.slice(1) })).sort(compareHits);
  const records = sorted.map((hit) => recordOf(hit, run.mapping, run.masker));
  return { records, total, hits: sorted.map(({ _index, _id, sort }) => ({ _index, _id, sort })) };
}

/** The fields of a sample of the log, with the types that the cluster gives them. */
export function surveyFields(run: Run): Promise<FieldInfo[]> {
  return run.remember('fact', ['fields', run.maskKey], async () => {
    const { records } = await draw(run, ALL, SURVEYED_RECORDS);
    return describeFields(records).map((field): FieldInfo => {
      const kind = run.mapping.fields.get(field.name)?.kind;
      return kind === 'date' ? { ...field, type: 'time' } : kind === 'number' ? { ...field, type: kind } : field;
    });
  });
}
