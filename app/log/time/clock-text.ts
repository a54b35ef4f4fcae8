import { DAY_MS, MINUTE_MS } from './calendar.ts';
import { zoneOf } from './zone.ts';
import type { LogRecord } from '../record.ts';

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export interface WallClock {
  /** `2026-03-01` */
  date: string;
  /** `Mar 1` */
  day: string;
  /** `10:02:11.482` */
  time: string;
}

/** What a zone's clocks showed at an instant. */
export function wallClock(timeMs: number, zone: string): WallClock {
  const wall = new Date(Math.floor(timeMs) + zoneOf(zone).offsetMs(timeMs));
  const [date = '', time = ''] = wall.toISOString().slice(0, -1).split('T');
  return { date, time, day: `${MONTHS[wall.getUTCMonth()]} ${wall.getUTCDate()}` };
}

/** A record's time of day, with every digit that was logged. */
export function recordClock({ timeMs, time }: Pick<LogRecord, 'timeMs' | 'time'>, zone: string): WallClock | undefined {
  if (timeMs === null) return undefined;
  const clock = wallClock(timeMs, zone);
  return { ...clock, time: clock.time.slice(0, 8) + (/\.\d+/.exec(time ?? clock.time)?.[0] ?? '') };
}

/** A time of day, as exact as a step of this length calls for. */
export function timeOfDay({ time }: WallClock, stepMs: number): string {
  return time.slice(0, stepMs >= MINUTE_MS ? 5 : stepMs >= 1000 ? 8 : undefined);
}

export function describeRange(fromMs: number, toMs: number, zone: string): string {
  const [from, to] = [wallClock(fromMs, zone), wallClock(toMs, zone)];
  if (toMs - fromMs > 60 * DAY_MS) return `${from.date} – ${to.date}`;
  const stepMs = (toMs - fromMs) / 10;
  return `${from.day}, ${timeOfDay(from, stepMs)} – ${from.date === to.date ? '' : `${to.day}, `}${timeOfDay(to, stepMs)}`;
}
