import { readRange, type ByteSource } from '../bytes.ts';
import { LINE_FEED } from '../time/ascii.ts';
import { DAY_MS, HOUR_MS } from '../time/calendar.ts';
import type { TimeReader, TimeSettings } from '../time/time-reader.ts';
import { spread, type SampleLine } from './sample.ts';

const WINDOW_BYTES = 8 * 1024;

/** `slackMs` is how far past the last record `TimeReader` lets a time fall; `windows`, how many places are looked at. */
const CYCLES = {
  year: { periodMs: 365 * DAY_MS, slackMs: 31 * DAY_MS, windows: 24 },
  date: { periodMs: DAY_MS, slackMs: HOUR_MS, windows: 256 },
};

export interface Probe {
  /** Set to the file's last record, and used by `timeOf`. */
  times: TimeReader;
  recordsOf: (bytes: Uint8Array, whole: boolean) => SampleLine[];
  timeOf: (record: SampleLine) => number;
}

/**
 * Walks back through a file whose times have no year or no date, so that each falls near those that follow it. A jump
 * counts only once time has gone on from there: a clock that was wrong for a moment, as at a boot, moves nothing else.
 */
export async function findShifts(
  source: ByteSource,
  size: number,
  missing: keyof typeof CYCLES,
  lastMs: number,
  probe: Probe,
): Promise<NonNullable<TimeSettings['shifts']>> {
  const { periodMs, slackMs, windows } = CYCLES[missing];
  // What is appended later comes after the last record.
  const shifts: [number, number][] = [[size, periodMs - 2 * slackMs]];
  let [shiftMs, runStartMs, laterMs] = [0, lastMs, lastMs];
  for (const { start, end } of spread(size, windows, WINDOW_BYTES).reverse()) {
    const window = await readRange(source, start, end);
    const bytes = window.subarray(start === 0 ? 0 : window.indexOf(LINE_FEED) + 1);
    for (const record of probe.recordsOf(bytes, end === size).reverse()) {
      const timeMs = probe.timeOf(record);
      if (Number.isNaN(timeMs)) continue;
      if (Math.abs(timeMs - laterMs) > periodMs / 4) runStartMs = timeMs;
      laterMs = timeMs;
      const wantedMs = timeMs + periodMs / 3 - (lastMs + slackMs);
      if (runStartMs - timeMs < periodMs / 48 || wantedMs > shiftMs - periodMs / 24) continue;
      shifts.push([start + record.bytes.byteOffset - window.byteOffset, shiftMs]);
      probe.times.shift((shiftMs = wantedMs));
    }
  }
  shifts.push([0, shiftMs]);
  return shifts.reverse();
}
