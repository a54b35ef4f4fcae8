import type { Filter } from '../../log/filter/filter.ts';
import { isoOrNull } from '../../log/iso-or-null.ts';
import type { GroupQuery, Log, QueryOptions, Stats } from '../../log/log.ts';
import type { FieldValue, Level } from '../../log/record.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../log/time/calendar.ts';
import { shortened } from '../outputs.ts';

export const TIME_UNITS_MS: ReadonlyMap<string, number> = new Map(
  Object.entries({ second: 1000, minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS }),
);
const MAX_TIME_BUCKETS = 1_000_000;
const MAX_COUNTERS = 50_000_000;
const MAX_KEY_CHARS = 500;

export interface Bucket {
  key: FieldValue | FieldValue[];
  count: number;
  /** In a pattern's bucket, whose key filters as `pattern:KEY`. */
  template?: string;
  level?: Level;
  firstTime?: string;
  firstRecordIndex?: number;
  stats?: Stats;
}

interface Buckets {
  buckets: Bucket[];
  /** Those past the limit included. */
  count: number;
}

/** Largest first. */
export async function countByField(log: Log, query: GroupQuery, options: QueryOptions): Promise<Buckets> {
  const { groups, groupCount } = await log.group(query, options);
  const templateOf = await templates(log, query, options);
  const buckets = groups.map(({ values, count, firstIndex, stats }) => ({
    key: keyOf(values),
    count,
    ...templateOf(values),
    firstRecordIndex: firstIndex,
    stats,
  }));
  return { buckets, count: groupCount };
}

/** Earliest first, leaving out empty buckets and records with no time. */
export async function countByTime(
  log: Log,
  query: Omit<GroupQuery, 'limit'> & { unit: string },
  options: QueryOptions,
): Promise<Buckets> {
  const { filter, unit, by } = query;
  if (query.stats !== undefined)
    throw new Error(`For figures over time, call series with expr "${query.stats}" and buckets.`);
  if (by.length > 1) throw new Error(`Group by ${unit} alone, or with one field.`);
  const bucketMs = TIME_UNITS_MS.get(unit) ?? MINUTE_MS;
  const { fromMs, length } = await spanOf(log, filter, bucketMs);
  const rowCount = by.length > 0 ? (await log.group({ filter, by, limit: 1 }, options)).groupCount : 1;
  if (length > MAX_TIME_BUCKETS || length * rowCount > MAX_COUNTERS) {
    throw new Error(`That makes ${length * rowCount} buckets. Use a longer unit, or narrow the time with from and to.`);
  }
  if (length === 0) return { buckets: [], count: 0 };
  const { rows } = await log.histogram({ filter, fromMs, bucketMs, buckets: length, by: by[0] }, options);
  const templateOf = await templates(log, query, options);
  const buckets: Bucket[] = [];
  for (let at = 0; at < length; at++) {
    for (const { value, counts } of rows) {
      const count = counts[at];
      if (!count) continue;
      const time = isoOrNull(fromMs + at * bucketMs);
      buckets.push({ key: by.length > 0 ? keyOf([time, value]) : time, count, template: templateOf([value]).template });
    }
  }
  return { buckets, count: buckets.length };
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

async function templates(
  log: Log,
  { filter, by }: GroupQuery,
  options: QueryOptions,
): Promise<(values: FieldValue[]) => Partial<Bucket>> {
  const position = by.indexOf('pattern');
  const patterns = position === -1 ? [] : await log.patterns({ filter }, options);
  const byId = new Map<unknown, (typeof patterns)[number]>(patterns.map((pattern) => [pattern.id, pattern]));
  return (values) => {
    const pattern = byId.get(values[position]);
    if (!pattern) return {};
    const template = shortened(pattern.template, MAX_KEY_CHARS);
    return by.length > 1
      ? { template }
      : { template, level: pattern.level ?? undefined, firstTime: isoOrNull(pattern.firstMs) ?? undefined };
  };
}

function keyOf(values: FieldValue[]): Bucket['key'] {
  const parts = values.map((value) => (typeof value === 'string' ? shortened(value, MAX_KEY_CHARS) : value));
  return parts.length === 1 ? (parts[0] ?? null) : parts;
}
