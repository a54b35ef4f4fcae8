import { quantitiesOf, valueAt } from '../../log/column-values.ts';
import type { Filter } from '../../log/filter/filter.ts';
import { MAX_HISTOGRAM_CELLS } from '../../log/limits.ts';
import type { GroupQuery, Log, QueryOptions, Stats } from '../../log/log.ts';
import { inSteps, pacer } from '../../log/pace.ts';
import { statsOf } from '../../log/query/stats.ts';
import type { FieldValue } from '../../log/record.ts';
import { isoTime } from '../../log/time/time-text.ts';
import { bucketMsOf } from './time-unit.ts';

const MAX_TIME_BUCKETS = 1_000_000;

interface Count {
  time: string;
  /** Of the field, when there is one to count by. */
  value: FieldValue;
  count: number;
  stats?: Stats;
}

export type TimeQuery = Omit<GroupQuery, 'limit'> & { unit: string };

/** Earliest first, leaving out empty buckets and records with no time. */
export async function countOverTime(
  log: Log,
  { filter, unit, by, stats: field }: TimeQuery,
  options: QueryOptions,
): Promise<Count[]> {
  if (by.length > 1) throw new Error(`Group by ${unit} alone, or with one field.`);
  const bucketMs = bucketMsOf(unit)!;
  const { fromMs, length } = await spanOf(log, filter, bucketMs);
  const rowCount = by.length > 0 ? (await log.group({ filter, by, limit: 1 }, options)).groupCount : 1;
  if (length > MAX_TIME_BUCKETS || length * rowCount > MAX_HISTOGRAM_CELLS) {
    throw new Error(`That makes ${length * rowCount} buckets. Use a longer unit, or a shorter range of time.`);
  }
  if (length === 0) return [];
  const { rows } = await log.histogram({ filter, fromMs, bucketMs, buckets: length, by: by[0] }, options);
  const statsAt = field === undefined ? undefined : await measure(log, { filter, by, field, bucketMs }, options);
  const found: Count[] = [];
  for (let at = 0; at < length; at++) {
    for (const { value, counts } of rows) {
      const [startMs, count] = [fromMs + at * bucketMs, counts[at]];
      if (count) found.push({ time: isoTime(startMs), value, count, stats: statsAt?.(startMs, value) });
    }
  }
  return found;
}

/** Gives the field's figures in the bucket that starts at a time, for one value of `by`. */
async function measure(
  log: Log,
  { filter, by, field, bucketMs }: { filter: Filter; by: string[]; field: string; bucketMs: number },
  options: QueryOptions,
): Promise<(startMs: number, value: FieldValue) => Stats> {
  const { timesMs, columns } = await log.columns({ filter, fields: [field, ...by] }, options);
  const [quantityAt, keys] = [quantitiesOf(columns[0]!), columns[1]];
  // As in any grouping, 200 and "200" are one value.
  const byValue = new Map<string | undefined, Map<number, number[]>>();
  await inSteps(timesMs.length, pacer(options.signal), (from, to) => {
    for (let row = from; row < to; row++) {
      const [quantity, startMs] = [quantityAt(row), Math.floor(timesMs[row]! / bucketMs) * bucketMs];
      if (!Number.isFinite(quantity) || Number.isNaN(startMs)) continue;
      const key = keys && valueAt(keys, row)?.toString();
      const byStart = byValue.get(key) ?? byValue.set(key, new Map()).get(key)!;
      (byStart.get(startMs) ?? byStart.set(startMs, []).get(startMs)!).push(quantity);
    }
  });
  return (startMs, value) => statsOf(Float64Array.from(byValue.get(value?.toString())?.get(startMs) ?? []));
}

/** Whole buckets that cover the log's times, as far as the filter's own bounds allow. */
async function spanOf(log: Log, filter: Filter, bucketMs: number): Promise<{ fromMs: number; length: number }> {
  await log.ready;
  const { firstMs, lastMs } = log.state.get();
  if (firstMs === null || lastMs === null) return { fromMs: 0, length: 0 };
  const bounds = (filter.kind === 'and' ? filter.filters : [filter]).filter((part) => part.kind === 'during');
  const startMs = Math.max(firstMs, ...bounds.map(({ fromMs }) => fromMs ?? -Infinity));
  const endMs = Math.min(lastMs, ...bounds.map(({ toMs }) => toMs ?? Infinity));
  const fromMs = Math.floor(startMs / bucketMs) * bucketMs;
  return { fromMs, length: Math.max(0, Math.floor((endMs - fromMs) / bucketMs) + 1) };
}
