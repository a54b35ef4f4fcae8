import { EVERYTHING } from './filter/filter.ts';
import type { Log, QueryOptions } from './log.ts';
import type { LogRecord } from './record.ts';

type Options = QueryOptions & { maxTextBytes?: number };

/** The record with this index, whatever the filter. Rejects, with the log's range, when there is none. */
export async function recordAt(
  log: Log,
  index: number,
  { maxTextBytes, ...options }: Options = {},
): Promise<LogRecord> {
  const { records, total } = await log.page({ filter: EVERYTHING, offset: index, limit: 1, maxTextBytes }, options);
  if (records[0]) return records[0];
  // The record may lie in the part that has not been read yet.
  if (options.partial) return recordAt(log, index, { ...options, maxTextBytes, partial: false });
  throw new Error(`There is no record ${index}: this log has ${total} records, and indexes start at 0.`);
}

/** Each of these records once, in the order given. */
export function recordsAt(log: Log, indexes: number[], options?: Options): Promise<LogRecord[]> {
  return Promise.all([...new Set(indexes)].map((index) => recordAt(log, index, options)));
}
