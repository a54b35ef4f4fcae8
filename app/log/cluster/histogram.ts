import { MAX_HISTOGRAM_CELLS } from '../limits.ts';
import type { Histogram, HistogramQuery } from '../log.ts';
import type { FieldValue } from '../record.ts';
import { dimensionsOf, readCells, sourcesOf, valuesOf } from './cells.ts';
import { and, type Dsl } from './dsl.ts';
import { between } from './keys.ts';
import type { Field } from './mapping.ts';
import { statedSample } from './patterns.ts';
import { figure, type Run } from './run.ts';

const MOST_CELLS = 100_000;
const TOO_MANY = 'Use longer buckets, a shorter time range or a field with fewer values.';

/** A composite's source for buckets of whole milliseconds, one of which starts at `fromMs`. */
export function timeSource(time: Field, fromMs: number, bucketMs: number): Dsl {
  const offset = `${((fromMs % bucketMs) + bucketMs) % bucketMs}ms`;
  return { date_histogram: { field: time.name, fixed_interval: `${bucketMs}ms`, offset } };
}

export async function histogram(
  run: Run,
  query: Dsl,
  { fromMs, bucketMs, buckets, by }: HistogramQuery,
): Promise<Histogram> {
  const rows = new Map<FieldValue, Float64Array>(by === undefined ? [[null, new Float64Array(buckets)]] : []);
  function add(value: FieldValue, timeMs: number, count: number): void {
    const at = Math.floor((timeMs - fromMs) / bucketMs);
    if (at < 0 || at >= buckets) return;
    if (!rows.has(value) && (rows.size + 1) * buckets > MAX_HISTOGRAM_CELLS)
      throw new Error(`That makes too many buckets. ${TOO_MANY}`);
    (rows.get(value) ?? rows.set(value, new Float64Array(buckets)).get(value)!)[at]! += count;
  }

  const dimensions = await dimensionsOf(run, by === undefined ? [] : [by]);
  if (dimensions) {
    const { time } = run.mapping;
    const isWhole = Number.isInteger(fromMs) && Number.isInteger(bucketMs);
    const cells = await readCells(run, {
      query: and(query, between(time, Math.ceil(fromMs), Math.ceil(fromMs + buckets * bucketMs))),
      sources: [isWhole ? timeSource(time, fromMs, bucketMs) : timeSource(time, 0, 1), ...sourcesOf(dimensions)],
      most: MOST_CELLS,
    });
    if (!cells) throw new Error(`That makes more than ${figure(MOST_CELLS)} counts. ${TOO_MANY}`);
    for (const { key, doc_count } of cells)
      add(valuesOf(dimensions, key.slice(1))[0] ?? null, Number(key[0]), doc_count);
  } else {
    const sample = await statedSample(run, query);
    sample.records.forEach(({ timeMs }, row) => add(sample.valueAt(row, by!), timeMs!, sample.weight));
  }
  return { rows: [...rows].map(([value, counts]) => ({ value, counts: Uint32Array.from(counts, Math.round) })) };
}
