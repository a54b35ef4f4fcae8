import type { HistogramQuery } from '../log.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from './calendar.ts';
import { zoneOf } from './zone.ts';

const STEPS_MS = [
  [1, 2, 5, 10, 20, 50, 100, 200, 500],
  [1, 2, 5, 10, 15, 30].map((seconds) => seconds * 1000),
  [1, 2, 5, 10, 15, 30].map((minutes) => minutes * MINUTE_MS),
  [1, 2, 3, 6, 12].map((hours) => hours * HOUR_MS),
  [1, 2, 7, 14, 28].map((days) => days * DAY_MS),
].flat();

/** Both bounds are inclusive. */
export interface TimeRange {
  fromMs: number;
  toMs: number;
}

export type Buckets = Pick<HistogramQuery, 'fromMs' | 'bucketMs' | 'buckets'>;

/** Covers the range with about this many buckets at most, which start at round times of the zone. */
export function bucketsOver({ fromMs, toMs }: TimeRange, most: number, zone: string): Buckets {
  const leastMs = (toMs - fromMs) / Math.max(1, most);
  const bucketMs = STEPS_MS.find((stepMs) => stepMs >= leastMs) ?? Math.ceil(leastMs / DAY_MS) * DAY_MS;
  const offsetMs = zoneOf(zone).offsetMs(fromMs);
  const startMs = Math.floor((fromMs + offsetMs) / bucketMs) * bucketMs - offsetMs;
  return { fromMs: startMs, bucketMs, buckets: Math.floor((toMs - startMs) / bucketMs) + 1 };
}

/** From the start of one bucket to the last microsecond of another. */
export function rangeOf({ fromMs, bucketMs }: Buckets, first: number, last: number): TimeRange {
  return { fromMs: fromMs + first * bucketMs, toMs: fromMs + (last + 1) * bucketMs - 0.0005 };
}
