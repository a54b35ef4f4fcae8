import { numberIn } from '../column.ts';
import type { GroupQuery, Groups, Stats } from '../log.ts';
import { groupBy } from '../patterns/group-by.ts';
import { statsOf } from '../query/stats.ts';
import type { FieldValue } from '../record.ts';
import { type Cell, type Dimension, dimensionsOf, readCells, sourcesOf, valuesOf } from './cells.ts';
import {
  and,
  type Bucket,
  type Buckets,
  type Dsl,
  exists,
  type Hit,
  type Hits,
  type Key,
  not,
  or,
  terms,
} from './dsl.ts';
import { distinctValues, measure, type Measure, type Measured, measureOf } from './figures.ts';
import { indexesOf } from './indexes.ts';
import { compareHits, sortBy } from './keys.ts';
import type { Field } from './mapping.ts';
import { statedSample } from './patterns.ts';
import { figure, type Run } from './run.ts';

/** Up to this many groups are all counted. Of more, the cluster gives the largest. */
const MOST_GROUPS = 10_000;

type GroupCell = Cell<Measured & { first: Hits }>;

/** A group that has not been given its first record's index yet. */
interface Tally {
  values: FieldValue[];
  count: number;
  first: Hit;
  stats(): Promise<Stats | undefined>;
}

interface Tallies {
  tallies: Tally[];
  groupCount: number;
}

export async function group(run: Run, query: Dsl, asked: GroupQuery): Promise<Groups> {
  const dimensions = await dimensionsOf(run, asked.by);
  const [total, { tallies, groupCount }] = await Promise.all([
    run.count(query),
    dimensions ? onCluster(run, query, asked, dimensions) : inSample(run, query, asked),
  ]);
  const kept = tallies.sort((a, b) => b.count - a.count || compareHits(a.first, b.first)).slice(0, asked.limit);
  const indexes = await indexesOf(
    run,
    kept.map(({ first }) => first),
  );
  const groups: Groups['groups'] = [];
  for (const [at, tally] of kept.entries()) {
    const stats = await tally.stats();
    groups.push({ values: tally.values, count: tally.count, firstIndex: indexes[at]!, ...(stats && { stats }) });
  }
  return { total, groupCount, groups };
}

async function onCluster(run: Run, query: Dsl, asked: GroupQuery, dimensions: Dimension[]): Promise<Tallies> {
  const fields = dimensions.flatMap((dimension) => dimension.fields);
  const distinct = await distinctValues(run, query, fields);
  const atMost = distinct.reduce((product, count) => product * (count + 1), 1);
  const how = asked.stats === undefined ? undefined : await measureOf(run, query, asked.stats, atMost);
  const aggs = { ...how?.aggs, first: { top_hits: { size: 1, _source: false, sort: sortBy(run.mapping.time) } } };
  const atLeast = Math.max(0, ...distinct);
  const all =
    atLeast > MOST_GROUPS
      ? undefined
      : await readCells<GroupCell>(run, { query, sources: sourcesOf(dimensions), aggs, most: MOST_GROUPS });
  const cells = all ?? (await largestCells(run, query, fields, aggs, Math.min(MOST_GROUPS, asked.limit ?? Infinity)));

  // Several spellings can be one level.
  const valued = cells.map((cell) => ({ cell, values: valuesOf(dimensions, cell.key) }));
  const tallies = groupBy(valued, ({ values }) => JSON.stringify(values)).map((same): Tally => {
    const own = same.map(({ cell }) => cell);
    return {
      values: same[0]!.values,
      count: own.reduce((sum, cell) => sum + cell.doc_count, 0),
      first: own.flatMap(({ first }) => first.hits.hits).sort(compareHits)[0]!,
      stats: async () => how && figuresOf(run, query, fields, own, how),
    };
  });
  return { tallies, groupCount: all ? tallies.length : Math.max(atLeast, MOST_GROUPS + 1) };
}

async function figuresOf(run: Run, query: Dsl, fields: Field[], cells: GroupCell[], how: Measure): Promise<Stats> {
  if (how.isExact || cells.length === 1) return how.read(cells);
  const withKey = ({ whole = '' }: Field, key: Key): Dsl => (key === null ? not(exists(whole)) : terms(whole, [key]));
  const inCells = cells.map(({ key }) => and(...fields.map((field, at) => withKey(field, key[at]!))));
  return measure(run, and(query, or(...inCells)), how);
}

async function largestCells(run: Run, query: Dsl, fields: Field[], aggs: object, limit: number): Promise<GroupCell[]> {
  type Top = Buckets<Bucket<Key | Key[]> & Omit<GroupCell, 'key'>> & { doc_count_error_upper_bound?: number };
  const sizes = { size: Math.max(1, limit), shard_size: limit * 2 + 1000 };
  const each = fields.map(({ whole }) => ({ field: whole }));
  const [only] = each.length === 1 ? each : [];
  const wanted = only
    ? { top: { terms: { ...only, ...sizes }, aggs }, lacking: { missing: only, aggs } }
    : { top: { multi_terms: { terms: each, ...sizes }, aggs } };
  const { top, lacking } = (await run.search<{ top: Top; lacking?: GroupCell }>({ query, aggs: wanted })).aggregations;
  const error = top.doc_count_error_upper_bound ?? 0;
  run.caveat(
    [
      `Approximate: there are more than ${figure(MOST_GROUPS)} groups, so their number is an estimate, and these are the largest that each shard saw.`,
      error > 0 && `A count may be up to ${figure(error)} too low.`,
      !only && 'Records that lack one of the fields are left out.',
    ]
      .filter(Boolean)
      .join(' '),
  );
  const cells = top.buckets.map((bucket) => ({ ...bucket, key: [bucket.key].flat() }));
  return lacking?.doc_count ? [...cells, { ...lacking, key: [null] }] : cells;
}

async function inSample(run: Run, query: Dsl, { by, stats: field }: GroupQuery): Promise<Tallies> {
  const sample = await statedSample(run, query);
  const { hits, weight } = sample;
  const valuesAt = (row: number): FieldValue[] => by.map((name) => sample.valueAt(row, name));
  const tallies = groupBy([...hits.keys()], (row) => JSON.stringify(valuesAt(row))).map((rows): Tally => ({
    values: valuesAt(rows[0]!),
    count: Math.round(rows.length * weight),
    first: hits[rows[0]!]!,
    async stats() {
      if (field === undefined) return undefined;
      if (weight > 1) run.caveat(`Approximate: the figures of "${field}" are those of the sample.`);
      const numbers = rows.map((row) => numberIn(String(sample.valueAt(row, field))));
      const stats = statsOf(Float64Array.from(numbers.filter(Number.isFinite)));
      return { ...stats, count: Math.round(stats.count * weight), sum: stats.sum * weight };
    },
  }));
  return { tallies, groupCount: tallies.length };
}
