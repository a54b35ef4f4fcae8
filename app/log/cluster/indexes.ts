// A record's index is the number of the log's records before it, which the cluster counts.
import { inOrder } from '../file/in-order.ts';
import { and, type Bucket, type Buckets, type Dsl, type Hit, NOTHING, not, or } from './dsl.ts';
import { afterPlace, atPlace, between, compareHits, identityOf, isDocument, placeOf, sortBy } from './keys.ts';
import { bySequence, countsByTime, NO_PARTS, readRows } from './rows.ts';
import type { Run } from './run.ts';

export const ALL = and();

/** A query may have 1,024 clauses, and each document can take two. */
const BATCH_HITS = 400;
const BATCHES_AT_ONCE = 3;
/** Past this many for each hit, the documents that share a millisecond are counted rather than listed. */
const MOST_LISTED = 20;
/** The time that a request takes grows faster than the number of its aggregations. */
const MOMENTS_AT_ONCE = 16;
const MAX_TWINS = 1000;

/** Some neighbouring records, which include `hits`. */
interface Bracket {
  query: Dsl;
  /** The first one's index. */
  first: number;
  size: number;
  hits: Hit[];
}

/** Brackets for hits in order, of one value each. `counts` are those between `cutsAround` the values. */
function brackets(
  hits: Hit[],
  valueOf: (hit: Hit) => number,
  { cuts, counts, first }: { cuts: number[]; counts: number[]; first: number },
  queryOf: (hit: Hit) => Dsl,
): Bracket[] {
  const found = new Map<number, Bracket>();
  let at = 0;
  for (const hit of hits) {
    const value = valueOf(hit);
    while (cuts[at]! < value) first += counts[at++]!;
    if (!found.has(value)) found.set(value, { query: queryOf(hit), first, size: counts[at]!, hits: [] });
    found.get(value)!.hits.push(hit);
  }
  return [...found.values()];
}

function inBatches<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

const cutsAround = (values: number[]): number[] => [...new Set(values.flatMap((value) => [value, value + 1]))];
const timeOf = (hit: Hit): number => placeOf(hit).timeMs;
const sequenceOf = (hit: Hit): number => placeOf(hit).sequence;

async function byTime(run: Run, hits: Hit[]): Promise<Bracket[]> {
  const { time } = run.mapping;
  const cuts = cutsAround(hits.map(timeOf));
  const [first, counts] = await Promise.all([
    run.count(between(time, -Infinity, cuts[0]!), 'whole'),
    countsByTime(run, ALL, cuts),
  ]);
  return brackets(hits, timeOf, { cuts, counts, first }, (hit) => between(time, timeOf(hit), timeOf(hit) + 1));
}

/** Narrows brackets of one millisecond each to the hits' own places. */
async function byPlace(run: Run, moments: Bracket[]): Promise<Bracket[]> {
  const cutsOf = moments.map(({ hits }) => [...new Set([0, ...cutsAround(hits.map(sequenceOf))])]);
  const aggs = moments.map(({ query }, at) => [`m${at}`, { filter: query, aggs: { parts: bySequence(cutsOf[at]!) } }]);
  const { aggregations } = await run.search<Record<string, { parts: Buckets<Bucket> }>>(
    { query: or(...moments.map(({ query }) => query)), aggs: Object.fromEntries(aggs) },
    'whole',
  );
  return moments.flatMap(({ hits, first }, at) => {
    const counts = aggregations[`m${at}`]!.parts.buckets.map((bucket) => bucket.doc_count);
    const queryOf = (hit: Hit): Dsl => atPlace(run.mapping.time, placeOf(hit));
    return brackets(hits, sequenceOf, { cuts: cutsOf[at]!, counts, first }, queryOf);
  });
}

async function list(run: Run, query: Dsl, size: number): Promise<Hit[]> {
  const { hits } = await run.search({ ...NO_PARTS, query, size, sort: sortBy(run.mapping.time) }, 'whole');
  return hits.hits.toSorted(compareHits);
}

async function indexesOfBatch(run: Run, hits: Hit[]): Promise<[string, number][]> {
  const indexes: [string, number][] = [];
  /** Numbers the hits that have a bracket to themselves, and gives the other brackets. */
  function settle(all: Bracket[]): Bracket[] {
    const isFull = ({ size, hits: own }: Bracket): boolean => size === own.length;
    for (const { first, hits: own } of all.filter(isFull)) {
      indexes.push(...own.map((hit, at): [string, number] => [identityOf(hit), first + at]));
    }
    return all.filter((bracket) => !isFull(bracket));
  }
  const isCrowded = ({ size, hits: own }: Bracket): boolean => size > own.length * MOST_LISTED;

  const moments = settle(await byTime(run, hits));
  const places = await Promise.all(
    inBatches(moments.filter(isCrowded), MOMENTS_AT_ONCE).map((batch) => byPlace(run, batch)),
  );
  const shared = [...moments.filter((moment) => !isCrowded(moment)), ...settle(places.flat())].sort(
    (a, b) => a.first - b.first,
  );
  if (shared.length === 0) return indexes;
  const total = shared.reduce((sum, { size }) => sum + size, 0);
  const listed = await list(run, or(...shared.map(({ query }) => query)), total);
  let taken = 0;
  settle(shared.map((bracket) => ({ ...bracket, hits: listed.slice(taken, (taken += bracket.size)) })));
  return indexes;
}

/** The index of each of these documents, which may come in any order. */
export async function indexesOf(run: Run, hits: Hit[]): Promise<number[]> {
  const sorted = [...new Map(hits.map((hit) => [identityOf(hit), hit])).values()].sort(compareHits);
  const batches = inBatches(sorted, BATCH_HITS);
  const known = new Map<string, number>();
  for await (const found of inOrder(batches, BATCHES_AT_ONCE, (batch) => indexesOfBatch(run, batch))) {
    for (const [identity, index] of found) known.set(identity, index);
  }
  return hits.map((hit) => {
    const index = known.get(identityOf(hit));
    if (index !== undefined) return index;
    throw new Error(
      `The document ${identityOf(hit)} has no place in the log. It may have several times; choose another time field.`,
    );
  });
}

/** Spares `documentAt` a search for the records that were shown last. */
export function noteDocument(run: Run, index: number, { _index, _id, sort }: Hit): void {
  run.keep('document', index, { _index, _id, sort });
}

function documentAt(run: Run, index: number): Promise<Hit> {
  return run.remember('document', index, async () => {
    const [hit] = await readRows(run, ALL, index, 1, NO_PARTS);
    if (!hit || run.isPartial)
      throw new Error(`Record ${index} cannot be found while shards do not answer. Try again.`);
    return hit;
  });
}

/** The records from this index on. */
async function from(run: Run, index: number): Promise<Dsl> {
  if (index <= 0) return ALL;
  if (index >= run.snapshot.records) return NOTHING;
  const { time } = run.mapping;
  const hit = await documentAt(run, index);
  const place = atPlace(time, placeOf(hit));
  const twins = await run.remember('fact', ['twins', place], () => list(run, place, MAX_TWINS));
  return or(afterPlace(time, placeOf(hit)), ...twins.filter((twin) => compareHits(twin, hit) >= 0).map(isDocument));
}

/** The records from one index to another, both included. */
export async function withIndexes(run: Run, first: number, last: number): Promise<Dsl> {
  if (first > last || last < 0 || first >= run.snapshot.records) return NOTHING;
  if (first === last) return isDocument(await documentAt(run, first));
  const [start, end] = await Promise.all([from(run, first), from(run, last + 1)]);
  return and(start, not(end));
}

export async function indexOfDocument(run: Run, identity: string): Promise<number | null> {
  const [, _index = '', _id = ''] = /^([^#]+)#(.+)$/s.exec(identity) ?? [];
  const hits = _id ? await list(run, isDocument({ _index, _id }), 1) : [];
  return (await indexesOf(run, hits))[0] ?? null;
}
