import { TimeReader } from './time-reader.ts';

/**
 * A time that a person typed, in epoch milliseconds: any spelling that a log may use, a date alone, or an epoch number.
 * A missing year or date is the latest that is not after `nowMs`. Null when the text is not wholly a time, or when
 * its day and month could be either way round.
 */
export function parseTime(text: string, zone: string, nowMs = Date.now()): number | null {
  const bytes = new TextEncoder().encode(text.trim().replace(/^\d\d?:\d\d$/, '$&:00'));
  const readings = (['mdy', 'dmy'] as const).flatMap((dateOrder) => {
    const reader = new TimeReader({ zone, modifiedMs: nowMs, dateOrder });
    const timeMs = reader.readValue(bytes, 0, bytes.length);
    return Number.isNaN(timeMs) || reader.end !== bytes.length ? [] : [timeMs];
  });
  return new Set(readings).size === 1 ? readings[0]! : null;
}

/** ISO 8601 in UTC, with milliseconds, or microseconds when there are any. */
export function isoTime(timeMs: number): string {
  const wholeMs = Math.floor(timeMs);
  const micros = Math.min(999, Math.round((timeMs - wholeMs) * 1000));
  const text = new Date(wholeMs).toISOString();
  return micros === 0 ? text : `${text.slice(0, -1)}${String(micros).padStart(3, '0')}Z`;
}
