import type { Segment } from '../file/segment.ts';
import { MAX_HISTOGRAM_CELLS } from '../limits.ts';
import type { Histogram, HistogramQuery } from '../log.ts';
import { hasEveryTime } from '../scan/packing.ts';
import type { Rows } from '../scan/tasks.ts';
import { scratch } from '../scratch.ts';
import { foldAlike } from './alike.ts';
import { ValueIds } from './value-ids.ts';
import type { Matches, Walk } from './walk.ts';

const idsRoom = scratch(Uint32Array);

/** The bucket that holds every record of a segment, if there is one. */
function onlyBucketOf({ index }: Segment, { fromMs, bucketMs }: HistogramQuery): number | undefined {
  const [first, last] = [index.minMs, index.maxMs].map((timeMs) => Math.floor((timeMs - fromMs) / bucketMs));
  return hasEveryTime(index) && first === last ? first : undefined;
}

function addToBuckets(
  counts: Uint32Array[],
  ids: Uint32Array,
  { segment, rows }: Matches,
  query: HistogramQuery,
): void {
  const { fromMs, bucketMs, buckets } = query;
  const timesMs = segment.timesMs();
  // Neighbours nearly always share a bucket, which saves a division.
  let [bucket, startMs, endMs] = [-1, 0, 0];
  for (let at = 0; at < rows.length; at++) {
    const timeMs = timesMs[rows[at]!]!;
    if (!(timeMs >= startMs && timeMs < endMs)) {
      bucket = Math.floor((timeMs - fromMs) / bucketMs);
      startMs = fromMs + bucket * bucketMs;
      endMs = fromMs + (bucket + 1) * bucketMs;
    }
    if (bucket >= 0 && bucket < buckets) counts[ids[at]!]![bucket]!++;
  }
}

export async function histogramOver(walk: Walk, query: HistogramQuery): Promise<Histogram> {
  if (!(query.bucketMs > 0)) throw new Error('A histogram needs buckets longer than 0 ms.');
  const valueIds = new ValueIds();
  const counts: Uint32Array[] = [];
  function makeRoom(rowCount: number): void {
    if (rowCount * query.buckets > MAX_HISTOGRAM_CELLS) {
      throw new Error(
        `A histogram holds at most ${MAX_HISTOGRAM_CELLS / 1e6} million counts. Use fewer buckets or values.`,
      );
    }
    while (counts.length < rowCount) counts.push(new Uint32Array(query.buckets));
  }
  if (query.by === undefined) makeRoom(1);
  function idsOf({ columns: [column] }: Matches, rows: Rows): Uint32Array {
    const ids = column ? valueIds.of(column, rows, idsRoom(rows.length)) : idsRoom(rows.length).fill(0);
    makeRoom(valueIds.count);
    return ids;
  }
  function addToOneBucket(matches: Matches, bucket: number): void {
    const { rows, weights } = foldAlike(matches.segment, matches.columns, matches.rows);
    idsOf(matches, rows).forEach((id, at) => (counts[id]![bucket]! += weights[at]!));
  }
  for await (const matches of walk) {
    const bucket = onlyBucketOf(matches.segment, query);
    if (bucket === undefined) addToBuckets(counts, idsOf(matches, matches.rows), matches, query);
    else if (bucket >= 0 && bucket < query.buckets) addToOneBucket(matches, bucket);
  }
  const rows = counts.map((row, id) => ({ value: query.by === undefined ? null : valueIds.valueOf(id), counts: row }));
  return { rows: query.by === undefined ? rows : rows.filter((row) => row.counts.some(Boolean)) };
}
