import { valueAt, type ColumnChunk } from '../column.ts';
import type { Segment } from '../file/segment.ts';
import { joined } from '../joined.ts';
import { MAX_GROUPS, MAX_HISTOGRAM_CELLS } from '../limits.ts';
import { ValueKind, type Columns, type Histogram, type HistogramQuery } from '../log.ts';
import { hasEveryTime } from '../scan/packing.ts';
import type { Rows } from '../scan/tasks.ts';
import { scratch } from '../scratch.ts';
import { foldAlike } from './alike.ts';
import { ValueIds } from './value-ids.ts';

/** A segment's matching records, with the columns that were asked for. */
export interface Matches {
  segment: Segment;
  rows: Rows;
  columns: ColumnChunk[];
}

export type Walk = AsyncIterable<Matches>;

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
  for await (const matches of walk) {
    const { segment, columns } = matches;
    const bucket = onlyBucketOf(segment, query);
    const folded = bucket === undefined ? undefined : foldAlike(segment, columns, matches.rows);
    const { rows } = folded ?? matches;
    const ids = columns[0] ? valueIds.of(columns[0], rows, idsRoom(rows.length)) : idsRoom(rows.length).fill(0);
    makeRoom(valueIds.count);
    if (!folded) addToBuckets(counts, ids, matches, query);
    else if (bucket! >= 0 && bucket! < query.buckets)
      ids.forEach((id, at) => (counts[id]![bucket!]! += folded.weights[at]!));
  }
  const rows = counts.map((row, id) => ({ value: query.by === undefined ? null : valueIds.valueOf(id), counts: row }));
  return { rows: query.by === undefined ? rows : rows.filter((row) => row.counts.some(Boolean)) };
}

/** A column over many segments, with each text once. */
class ColumnBuilder {
  readonly kinds: Uint8Array[] = [];
  readonly values: Float64Array[] = [];
  readonly texts = new Map<string, number>();

  add(column: ColumnChunk, rows: Rows): void {
    const kinds = new Uint8Array(rows.length);
    const values = new Float64Array(rows.length);
    const positions = new Int32Array(column.kinds.length).fill(-1);
    for (let at = 0; at < rows.length; at++) {
      const entry = column.codes[rows[at]!]!;
      const kind = (kinds[at] = column.kinds[entry]!);
      if (kind !== ValueKind.text) values[at] = kind > ValueKind.null ? column.numbers[entry]! : 0;
      else
        values[at] = positions[entry]! >= 0 ? positions[entry]! : (positions[entry] = this.positionOf(column, entry));
    }
    this.kinds.push(kinds);
    this.values.push(values);
  }

  private positionOf(column: ColumnChunk, entry: number): number {
    const text = valueAt(column, entry) as string;
    if (this.texts.size === MAX_GROUPS) {
      throw new Error(`The field has over ${MAX_GROUPS / 1e6} million different values, the limit. Filter first.`);
    }
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size);
    return this.texts.get(text)!;
  }
}

function rowsWithAnyValue(rows: Rows, columns: ColumnChunk[]): Rows {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    let column = 0;
    while (column < columns.length && columns[column]!.kinds[columns[column]!.codes[row]!] === ValueKind.missing)
      column++;
    if (column < columns.length) kept[count++] = row;
  }
  return kept.subarray(0, count);
}

export async function columnsOver(walk: Walk, fieldCount: number): Promise<Columns> {
  const allIndexes: Uint32Array[] = [];
  const allTimes: Float64Array[] = [];
  const builders = Array.from({ length: fieldCount }, () => new ColumnBuilder());
  for await (const { segment, rows: matching, columns } of walk) {
    const rows = fieldCount === 0 ? matching : rowsWithAnyValue(matching, columns);
    const indexes = new Uint32Array(rows.length);
    const timesMs = new Float64Array(rows.length);
    const [base, segmentTimes] = [segment.base, segment.timesMs()];
    for (let at = 0; at < rows.length; at++) {
      indexes[at] = base + rows[at]!;
      timesMs[at] = segmentTimes[rows[at]!]!;
    }
    allIndexes.push(indexes);
    allTimes.push(timesMs);
    builders.forEach((builder, position) => builder.add(columns[position]!, rows));
  }
  return {
    indexes: joined(Uint32Array, allIndexes),
    timesMs: joined(Float64Array, allTimes),
    columns: builders.map(({ kinds, values, texts }) => ({
      kinds: joined(Uint8Array, kinds),
      values: joined(Float64Array, values),
      texts: [...texts.keys()],
    })),
  };
}
