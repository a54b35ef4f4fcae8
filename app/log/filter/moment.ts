import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/calendar.ts';
import { parseTime } from '../time/time-text.ts';
import { zoneOf } from '../time/zone.ts';

/** What a typed time is read against. */
export interface Clock {
  zone: string;
  nowMs: number;
  /** The log's own times, which say what day a time with no date is on. */
  firstMs?: number | null;
  lastMs?: number | null;
}

const UNIT_MS = { ms: 1, s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS };
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|[smhdw])/gy;

/** `250ms`, `15m` or `1h30m` in milliseconds; null for anything else. */
export function parseDuration(text: string): number | null {
  let totalMs = 0;
  let length = 0;
  for (const [part, amount, unit] of text.matchAll(DURATION_PART)) {
    totalMs += Number(amount) * UNIT_MS[unit as keyof typeof UNIT_MS];
    length += part.length;
  }
  return length > 0 && length === text.length ? totalMs : null;
}

/** `15m`, `-15m`, `now-15m` or `now` as milliseconds before now; null for anything else. */
export function parseAge(text: string): number | null {
  return text === 'now' ? 0 : parseDuration(text.replace(/^(?:now)?-/, ''));
}

/** A time, or an age counted back from now, in epoch milliseconds; null for anything else. */
export function parseMoment(text: string, { zone, nowMs, firstMs, lastMs }: Clock): number | null {
  const ageMs = parseAge(text);
  if (ageMs !== null) return nowMs - ageMs;
  // The 24 hours that a time of day can fall in are centred on a log that is shorter than a day.
  const slackMs = Math.max(0, DAY_MS - ((lastMs ?? 0) - (firstMs ?? 0))) / 2;
  return parseTime(text, zone, typeof lastMs === 'number' ? lastMs + slackMs : nowMs);
}

/** Where the period that a written time names ends: a date is a whole day, and `10:15` a whole minute. */
export function periodEndMs(text: string, startMs: number, zoneName: string): number {
  const [clock, seconds, fraction] = /\d:\d\d(:\d\d(?:[.,](\d+))?)?/.exec(text) ?? [];
  if (fraction) return startMs + Math.max(0.001, 10 ** (3 - fraction.length));
  if (clock) return startMs + (seconds ? 1000 : MINUTE_MS);
  if (/^[\d.]+$/.test(text) && text.length > 10) return startMs + 1;
  if (/^\d{9,10}$/.test(text)) return startMs + 1000;
  const zone = zoneOf(zoneName);
  return zone.toUtc(startMs + zone.offsetMs(startMs) + DAY_MS);
}
