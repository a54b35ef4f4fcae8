import { inOrder } from '../file/in-order.ts';
import { allOf, type Filter } from '../filter/filter.ts';
import type { Log, QueryOptions } from '../log.ts';
import type { Change, Finding, Pair, Side } from './change.ts';
import { comparedFields, percentileChanges, valueChanges, type ComparedField } from './fields.ts';
import { patternChanges } from './patterns.ts';

const MAX_FIELDS = 60;
/** Each takes several round trips to a worker or a cluster. */
const FIELDS_AT_ONCE = 6;

export interface Comparison {
  /** How many records each side has. A count divided by its side's is a share. */
  totals: { before: number; after: number };
  /** Most telling first. */
  changes: Change[];
  /** The rarest fields of a log that has too many to compare. */
  skippedFields: string[];
}

/** What changed from one side to the other: two logs, or two stretches of one. Rejects when a side has no records. */
export function compare(before: Side, after: Side, options: QueryOptions = {}): Promise<Comparison> {
  return findChanges({ before, after }, ['the earlier side', 'the later side'], () => true, options);
}

/**
 * What is more common, or measures differently, among the selected records than among the rest of those `within`.
 * In the answer, `after` is the selection and `before` the rest.
 */
export function setApart(
  log: Log,
  { selection, within }: { selection: Filter; within?: Filter },
  options: QueryOptions = {},
): Promise<Comparison> {
  const before: Side = { log, filter: allOf(within, { kind: 'not', filter: selection }) };
  const after: Side = { log, filter: allOf(within, selection) };
  const marks = ({ rises, kind }: Finding): boolean => rises || kind === 'percentile';
  return findChanges({ before, after }, ['the rest of the log', 'the selection'], marks, options);
}

async function findChanges(
  sides: { before: Side; after: Side },
  names: [string, string],
  keeps: (finding: Finding) => boolean,
  { onProgress, ...options }: QueryOptions,
): Promise<Comparison> {
  const counted = async ({ log, filter }: Side, name: string): Promise<Pair['before']> => {
    const total = await log.count({ filter }, options);
    if (total === 0) throw new Error(`There are no records in ${name}. Choose two sides that both have some.`);
    return { log, filter, total };
  };
  const pair = { before: await counted(sides.before, names[0]), after: await counted(sides.after, names[1]), options };

  const fields = await comparedFields(pair);
  const skipped = fields.splice(MAX_FIELDS);
  await readTogether(pair, ['pattern', ...fields.map(({ name }) => name)]);
  const findings = [await patternChanges(pair)];
  const changesIn = ({ name, by }: ComparedField): Promise<Finding[]> =>
    (by === 'values' ? valueChanges : percentileChanges)(pair, name);
  for await (const changes of inOrder(fields, FIELDS_AT_ONCE, changesIn)) {
    findings.push(changes);
    onProgress?.(findings.length / (fields.length + 1));
  }
  const ranked = findings
    .flat()
    .filter(keeps)
    .sort((a, b) => b.score - a.score);
  return {
    totals: { before: pair.before.total, after: pair.after.total },
    changes: ranked.map(({ score: _score, rises: _rises, ...change }) => change),
    skippedFields: skipped.map(({ name }) => name),
  };
}

/** A file keeps the columns that a query names, so naming them all at once saves a pass over its bytes for each. */
async function readTogether({ before, after, options }: Pair, fields: string[]): Promise<void> {
  const hasAll = fields.map((field): Filter => ({ kind: 'exists', field }));
  const ofFiles = [before, after].filter(({ log }) => log.frames !== undefined);
  await Promise.all(ofFiles.map(({ log, filter }) => log.count({ filter: allOf(filter, ...hasAll) }, options)));
}
