// Reaches any row of a query's matches by counting on the cluster, without reading the rows before it.
import { and, type Buckets, type Dsl, type Hit, type Metric } from './dsl.ts';
import {
  between,
  compareHits,
  comparePlaces,
  type Place,
  placeOf,
  SEQUENCE,
  sortBy,
  spellTime,
  TIME_FORMAT,
} from './keys.ts';
import type { Run } from './run.ts';

/** Reading this many rows in vain costs less than one more round of counting. */
const NEAR_ROWS = 200;
const CUTS = 128;
const MAX_LANDMARKS = 4096;
/** Half of what the servers return at most, which leaves room for twins. */
const BATCH_ROWS = 5000;
const SPARE_ROWS = 16;

/** `row` matches come before this place. */
interface Landmark extends Place {
  row: number;
}

/** What to fetch of each document besides its place. */
export interface Parts {
  _source: boolean | string[];
}

export const NO_PARTS: Parts = { _source: false };

const spans = (cuts: number[]): [number, number][] => cuts.slice(1).map((to, at) => [cuts[at]!, to]);

/** How many matches lie between each of these ascending times and the next. */
export async function countsByTime(run: Run, query: Dsl, cuts: number[]): Promise<number[]> {
  const { time } = run.mapping;
  const ranges = spans(cuts).map(([from, to]) => ({ from: spellTime(time, from), to: spellTime(time, to) }));
  // OpenSearch's shortcut for ranges counts nothing in a field of nanoseconds, and a default value turns it off.
  const missing = time.type === 'date_nanos' ? spellTime(time, 0) : undefined;
  const aggs = { parts: { date_range: { field: time.name, format: TIME_FORMAT, ranges, missing } } };
  const within = and(query, between(time, cuts[0]!, cuts.at(-1)!));
  const { aggregations, hits } = await run.search<{ parts: Buckets }>(
    { query: within, aggs, track_total_hits: true },
    'whole',
  );
  const counts = aggregations.parts.buckets.map((bucket) => bucket.doc_count);
  if (counts.reduce((sum, count) => sum + count, 0) === hits.total?.value) return counts;
  throw new Error(
    `The cluster's counts by "${time.name}" do not add up, as when a document has several. Choose another time field.`,
  );
}

/** The aggregation that counts between each of these ascending sequence numbers and the next. */
export function bySequence(cuts: number[]): Dsl {
  return { range: { field: SEQUENCE, ranges: spans(cuts).map(([from, to]) => ({ from, to })) } };
}

function evenCuts(from: number, to: number): number[] {
  const step = Math.ceil((to - from) / CUTS);
  return [...Array.from({ length: Math.ceil((to - from) / step) }, (_, at) => from + at * step), to];
}

function landmarksAt(places: Place[], counts: number[], row: number): Landmark[] {
  return places.slice(1).map((place, at) => ({ ...place, row: (row += counts[at]!) }));
}

/** Landmarks after `low`, between it and `high`. None when the two are next to each other. */
async function split(run: Run, query: Dsl, low: Landmark, high: Landmark): Promise<Landmark[]> {
  const { time } = run.mapping;
  if (low.sequence === 0 && high.timeMs > low.timeMs + (high.sequence === 0 ? 1 : 0)) {
    const cuts = evenCuts(low.timeMs, high.timeMs);
    const places = cuts.map((timeMs) => ({ timeMs, sequence: 0 }));
    return landmarksAt(places, await countsByTime(run, query, cuts), low.row);
  }
  const moment = and(query, between(time, low.timeMs, low.timeMs + 1));
  const isWithinMoment = high.timeMs === low.timeMs;
  let end = high.sequence;
  if (!isWithinMoment) {
    const aggs = { last: { max: { field: SEQUENCE } } };
    end = ((await run.search<{ last: Metric }>({ query: moment, aggs }, 'whole')).aggregations.last.value ?? 0) + 1;
  }
  if (isWithinMoment && end <= low.sequence + 1) return [];
  const cuts = evenCuts(low.sequence, Math.max(end, low.sequence + 1));
  const { aggregations } = await run.search<{ parts: Buckets }>(
    { query: moment, aggs: { parts: bySequence(cuts) } },
    'whole',
  );
  const places = cuts.map((sequence) => ({ timeMs: low.timeMs, sequence }));
  const counts = aggregations.parts.buckets.map((bucket) => bucket.doc_count);
  const found = landmarksAt(places, counts, low.row);
  return isWithinMoment ? found : [...found, { timeMs: low.timeMs + 1, sequence: 0, row: found.at(-1)!.row }];
}

/** The closest of the landmarks at or before a row, and the closest after it. */
function around(landmarks: Landmark[], row: number, [low, high]: [Landmark, Landmark]): [Landmark, Landmark] {
  for (const landmark of landmarks) {
    if (landmark.row <= row && comparePlaces(landmark, low) > 0) low = landmark;
    if (landmark.row > row && comparePlaces(landmark, high) < 0) high = landmark;
  }
  return [low, high];
}

function note(run: Run, known: Landmark[], found: Landmark[]): void {
  if (run.isPartial) return;
  known.push(...found);
  known.splice(0, known.length - MAX_LANDMARKS);
}

async function seek(run: Run, query: Dsl, row: number, known: Landmark[]): Promise<Landmark> {
  const { firstMs, lastMs } = run.snapshot;
  const end = { timeMs: lastMs + 1, sequence: 0, row: Infinity };
  let [low, high] = around(known, row, [{ timeMs: firstMs, sequence: 0, row: 0 }, end]);
  while (row - low.row > NEAR_ROWS && comparePlaces(low, end) < 0) {
    const found = await split(run, query, low, high);
    if (found.length === 0) break;
    note(run, known, found);
    [low, high] = around(found, row, [low, high]);
  }
  return low;
}

/** The documents at these rows of the matches, in order. */
export async function readRows(run: Run, query: Dsl, offset: number, limit: number, parts: Parts): Promise<Hit[]> {
  if (limit <= 0 || offset >= run.snapshot.records) return [];
  const { time } = run.mapping;
  const known = await run.remember('landmarks', query, async (): Promise<Landmark[]> => []);
  let from = await seek(run, query, offset, known);
  const rows: Hit[] = [];
  for (let spare = SPARE_ROWS; from.row < offset + limit;) {
    const size = Math.min(BATCH_ROWS, offset + limit - from.row) + spare;
    const { hits } = await run.search({
      ...parts,
      query: and(query, between(time, from.timeMs, Infinity)),
      size,
      sort: sortBy(time),
      search_after: [from.timeMs, from.sequence - 1],
    });
    const batch = hits.hits.toSorted(compareHits);
    // The last document's twins may have been cut off, so the next batch starts with all of them.
    const next = batch.length === size ? placeOf(batch.at(-1)!) : undefined;
    const sure = next ? batch.filter((hit) => comparePlaces(placeOf(hit), next) < 0) : batch;
    rows.push(...sure.slice(Math.max(0, offset - from.row), offset + limit - from.row));
    if (!next) break;
    if (sure.length === 0) spare *= 4;
    from = { ...next, row: from.row + sure.length };
    note(run, known, [from]);
    run.progress(rows.length / limit);
  }
  return rows;
}
