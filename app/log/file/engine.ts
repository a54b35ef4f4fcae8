import { COLUMN_CACHE_BYTES, MIB } from '../limits.ts';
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
}

export function createEngine(platform: LogPlatform): Engine {
  return {
    platform,
    pool: new Pool(platform),
    cache: new Cache(COLUMN_CACHE_BYTES),
    life: new Cancellation(),
    saving: [],
    segmentBytes: platform.segmentBytes ?? 4 * MIB,
  };
}
