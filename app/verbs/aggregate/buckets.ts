import { isoOrNull } from '../../log/iso-or-null.ts';
import type { GroupQuery, Log, QueryOptions, Stats } from '../../log/log.ts';
import type { FieldValue, Level } from '../../log/record.ts';
import { shortened } from '../outputs.ts';
import { countOverTime, type TimeQuery } from './over-time.ts';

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

/** Earliest first. */
export async function countByTime(log: Log, query: TimeQuery, options: QueryOptions): Promise<Buckets> {
  const counts = await countOverTime(log, query, options);
  const templateOf = await templates(log, query, options);
  const buckets = counts.map(({ time, value, count, stats }) => ({
    key: query.by.length > 0 ? keyOf([time, value]) : time,
    count,
    template: templateOf([value]).template,
    stats,
  }));
  return { buckets, count: buckets.length };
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
