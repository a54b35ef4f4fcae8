import { parseDuration } from '../../log/filter/moment.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../log/time/calendar.ts';

const NAMED_MS = new Map(Object.entries({ second: 1000, minute: MINUTE_MS, hour: HOUR_MS, day: DAY_MS }));

/** The length of the time bucket that `minute` or `10m` names. Undefined for any other word. */
export function bucketMsOf(name: string): number | undefined {
  const lengthMs = NAMED_MS.get(name) ?? parseDuration(name) ?? 0;
  return Number.isInteger(lengthMs) && lengthMs > 0 ? lengthMs : undefined;
}
