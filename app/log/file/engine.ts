import { COLUMN_CACHE_BYTES, MAX_RECORDS, MIB } from '../limits.ts';
import type { LogPlatform } from '../platform.ts';
import { Cache } from './cache.ts';
import { Cancellation } from './cancellation.ts';
import { Pool } from './pool.ts';

/** What the files of one log share. */
export interface Engine {
  platform: LogPlatform;
  pool: Pool;
  cache: Cache;
  /** Ends when the log is closed. */
  life: Cancellation;
  segmentBytes: number;
  /** Writes that closing waits for. */
  saving: Promise<void>[];
  recordsByFile: Map<string, number>;
}

export function createEngine(platform: LogPlatform): Engine {
  return {
    platform,
    pool: new Pool(platform),
    cache: new Cache(COLUMN_CACHE_BYTES),
    life: new Cancellation(),
    saving: [],
    recordsByFile: new Map(),
    segmentBytes: platform.segmentBytes ?? 4 * MIB,
  };
}

/** Notes how many records a file has so far, and refuses a log that has too many. */
export function countRecords({ recordsByFile, platform }: Engine, name: string, records: number): void {
  const { maxRecords = MAX_RECORDS } = platform;
  let total = 0;
  for (const count of recordsByFile.set(name, records).values()) total += count;
  if (total <= maxRecords) return;
  throw new Error(
    `The log has over ${maxRecords.toLocaleString('en')} records, the limit. Split it, or open fewer files.`,
  );
}
