import { parseAge, parseMoment, periodEndMs } from '../log/filter/moment.ts';
import { JUST_MS } from '../log/filter/term.ts';
import type { Log } from '../log/log.ts';

/**
 * An inclusive bound in epoch milliseconds, from a time or an age as someone wrote it. As an end, a date takes in its
 * whole day and `10:15` its whole minute.
 */
export async function timeBound(
  written: string | number | null | undefined,
  log: Log,
  zone: string,
  side: 'start' | 'end',
): Promise<number | null> {
  if (typeof written !== 'string') return written ?? null;
  // The log's own times say which day a time without a year is on.
  if (!/\d{4}/.test(written)) await log.ready;
  const startMs = parseMoment(written.trim(), { ...log.state.get(), zone, nowMs: Date.now() });
  if (startMs === null) {
    throw new Error(`"${written}" is not a time. Write one such as 2026-03-01T10:15, or an age such as 15m.`);
  }
  const isAge = parseAge(written.trim()) !== null;
  return side === 'start' || isAge ? startMs : Math.max(startMs, periodEndMs(written, startMs, zone) - JUST_MS);
}
