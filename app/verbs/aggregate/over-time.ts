import type { Filter } from '../../log/filter/filter.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { FieldValue } from '../../log/record.ts';
import { isoTime } from '../../log/time/time-text.ts';
import { bucketMsOf } from './time-unit.ts';

const MAX_TIME_BUCKETS = 1_000_000;
const MAX_COUNTERS = 50_000_000;

interface Count {
  time: string;
  /** Of the field, when there is one to count by. */
  value: FieldValue;
  count: number;
}

/** Earliest first, leaving out empty buckets and records with no time. */
export async function countOverTime(
  log: Log,
  { filter, unit, by }: { filter: Filter; unit: string; by: string[] },
  options: QueryOptions,
): Promise<Count[]> {
  if (by.length > 1) throw new Error(`Group by ${unit} alone, or with one field.`);
  const bucketMs = bucketMsOf(unit)!;
  const { fromMs, length } = await spanOf(log, filter, bucketMs);
  const rowCount = by.length > 0 ? (await log.group({ filter, by, limit: 1 }, options)).groupCount : 1;
  if (length > MAX_TIME_BUCKETS || length * rowCount > MAX_COUNTERS) {
    throw new Error(`That makes ${length * rowCount} buckets. Use a longer unit, or a shorter range of time.`);
  }
  if (length === 0) return [];
  const { rows } = await log.histogram({ filter, fromMs, bucketMs, buckets: length, by: by[0] }, options);
  const found: Count[] = [];
  for (let at = 0; at < length; at++) {
    for (const { value, counts } of rows) {
      if (counts[at]) found.push({ time: isoTime(fromMs + at * bucketMs), value, count: counts[at]! });
    }
  }
  return found;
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
