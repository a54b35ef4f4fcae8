import type { Trend, TrendQuery } from '../log.ts';
import { readCells } from './cells.ts';
import { MOST_ROWS } from './columns.ts';
import { and, type Dsl, exists, type Hit, type Hits } from './dsl.ts';
import { measure, type Measured, measureOf } from './figures.ts';
import { timeSource } from './histogram.ts';
import { indexesOf } from './indexes.ts';
import { compareHits, identityOf, placeOf, sortBy } from './keys.ts';
import { fieldsNamed } from './mapping.ts';
import { shortestFloat } from './records.ts';
import { figure, type Run } from './run.ts';

const STRETCHES = 400;
const MOST_BUCKETS = 10_000;

/** A numeric field over more records than can be brought here, by aggregations. */
export async function trend(run: Run, matching: Dsl, { field: name, bucketMs }: TrendQuery): Promise<Trend | null> {
  const { time } = run.mapping;
  const [field] = fieldsNamed(run.mapping, name);
  if (field?.kind !== 'number' || name === 'level') return null;
  const query = and(matching, exists(field.name));
  const total = await run.count(query);
  if (total <= MOST_ROWS) return null;

  const stats = await measure(run, query, await measureOf(run, query, name, 1));
  const pick = (order: 'asc' | 'desc', ...first: Dsl[]): Dsl => ({
    top_hits: { size: 1, _source: false, docvalue_fields: [field.name], sort: [...first, ...sortBy(time, order)] },
  });
  const edges = { first: pick('asc'), last: pick('desc') };
  const { first, last } = (await run.search<Record<keyof typeof edges, Hits>>({ query, aggs: edges })).aggregations;
  const ends = [...first.hits.hits, ...last.hits.hits];
  const [fromMs = 0, toMs = 0] = ends.map((hit) => placeOf(hit).timeMs);

  const byValue = (order: string): Dsl => pick('asc', { [field.name]: { order, unmapped_type: field.type } });
  const stretches = await readCells<{ low: Hits; high: Hits }>(run, {
    query,
    sources: [timeSource(time, fromMs, Math.ceil((toMs + 1 - fromMs) / STRETCHES))],
    aggs: { low: byValue('asc'), high: byValue('desc') },
    most: Infinity,
  });
  const extremes = (stretches ?? []).flatMap(({ low, high }) => [...low.hits.hits, ...high.hits.hits]);
  const placed = [...ends, ...extremes.map((hit) => ({ ...hit, sort: hit.sort.slice(1) }))];
  const hits = [...new Map(placed.map((hit) => [identityOf(hit), hit])).values()].sort(compareHits);
  run.caveat(
    `Approximate: of ${figure(total)} records with "${name}", the points are the lowest and highest in each of ${STRETCHES} stretches of time. Narrow the time range for all of them.`,
  );
  const valueOf = (hit: Hit): number => {
    const value = Number(hit.fields?.[field.name]?.[0]);
    return field.type === 'float' ? shortestFloat(value) : value;
  };
  return {
    stats,
    indexes: Uint32Array.from(await indexesOf(run, hits)),
    timesMs: Float64Array.from(hits, (hit) => placeOf(hit).timeMs),
    values: Float64Array.from(hits, valueOf),
    buckets: bucketMs === undefined ? [] : await figuresOverTime(run, query, name, bucketMs, toMs - fromMs),
  };
}

async function figuresOverTime(
  run: Run,
  query: Dsl,
  name: string,
  bucketMs: number,
  spanMs: number,
): Promise<Trend['buckets']> {
  const how = await measureOf(run, query, name, Math.ceil(spanMs / bucketMs) + 1);
  const sources = [timeSource(run.mapping.time, 0, bucketMs)];
  const cells = await readCells<Measured>(run, { query, sources, aggs: how.aggs, most: MOST_BUCKETS });
  if (!cells)
    throw new Error(`That makes more than ${figure(MOST_BUCKETS)} buckets. Use a longer unit, or narrow the time.`);
  return cells.map((cell) => ({ startMs: Number(cell.key[0]), ...how.read([cell]) }));
}
