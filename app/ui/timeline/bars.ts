import type { Level } from '../../log/record.ts';
import type { Buckets } from '../../log/time/buckets.ts';
import { DAY_MS } from '../../log/time/calendar.ts';
import { timeOfDay, wallClock } from '../../log/time/clock-text.ts';

export const HEIGHT_PX = 64;
/** One error among a million records still shows. */
const LEAST_BAR_PX = 1.5;
/** A log of one instant has one bar, which would otherwise fill the plot. */
const WIDEST_BAR_PX = 48;

export interface Bars extends Buckets {
  /** From the axis up. */
  rows: { level: Level | null; counts: Uint32Array }[];
}

export function tickText(timeMs: number, stepMs: number, zone: string): string {
  const clock = wallClock(timeMs, zone);
  if (stepMs > 28 * DAY_MS) return clock.date;
  return stepMs >= DAY_MS || clock.time === '00:00:00.000' ? clock.day : timeOfDay(clock, stepMs);
}

export function stackedPaths(
  { rows, buckets }: Bars,
  stepPx: number,
  peak: number,
): { level: Level | null; outline: string }[] {
  const tops = new Float64Array(buckets).fill(HEIGHT_PX);
  const scale = (HEIGHT_PX - 14) / peak;
  return rows.map(({ level, counts }) => {
    let outline = '';
    counts.forEach((count, at) => {
      if (count === 0) return;
      const height = Math.max(LEAST_BAR_PX, count * scale);
      const left = Math.round(at * stepPx);
      const right = Math.min(left + WIDEST_BAR_PX, Math.round((at + 1) * stepPx) - 1);
      tops[at]! -= height;
      outline += `M${left} ${tops[at]}H${right}v${height}H${left}z`;
    });
    return { level, outline };
  });
}
