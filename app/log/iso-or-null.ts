import { isoTime } from './time/time-text.ts';

export function isoOrNull(timeMs: number | null): string | null {
  return timeMs === null || Number.isNaN(timeMs) ? null : isoTime(timeMs);
}
