import type { Stats } from '../log.ts';
import { inSteps, pacer } from '../pace.ts';
import { statsOf } from '../query/stats.ts';
import type { Series } from './series.ts';

export interface Point {
  index: number;
  timeMs: number;
  value: number;
}

export interface SeriesStats extends Stats {
  /** The first point with the least and with the greatest value, and the two ends in log order. Null with no points. */
  lowest: Point | null;
  highest: Point | null;
  first: Point | null;
  last: Point | null;
}

export interface Crossings {
  /** How many there are, those past the limit included. */
  count: number;
  points: Point[];
}

export interface Bucket {
  startMs: number;
  count: number;
  min: number;
  max: number;
  mean: number;
}

function pointAt({ indexes, timesMs, values }: Series, row: number): Point | null {
  return row >= 0 && row < values.length ? { index: indexes[row]!, timeMs: timesMs[row]!, value: values[row]! } : null;
}

export function seriesStats(series: Series): SeriesStats {
  const { values } = series;
  const stats = statsOf(values);
  return {
    ...stats,
    lowest: pointAt(series, values.indexOf(stats.min ?? NaN)),
    highest: pointAt(series, values.indexOf(stats.max ?? NaN)),
    first: pointAt(series, 0),
    last: pointAt(series, values.length - 1),
  };
}

/** The points at which a series goes strictly past a threshold. Its first point can be one. */
export function crossings(series: Series, side: 'above' | 'below', threshold: number, limit: number): Crossings {
  const { values } = series;
  const found: Crossings = { count: 0, points: [] };
  const sign = side === 'above' ? 1 : -1;
  let wasPast = false;
  for (let row = 0; row < values.length; row++) {
    const isPast = sign * values[row]! > sign * threshold;
    if (isPast && !wasPast && found.count++ < limit) found.points.push(pointAt(series, row)!);
    wasPast = isPast;
  }
  return found;
}

/** Figures for each stretch of time that has points, earliest first. Stretches are aligned to UTC. */
export async function buckets({ timesMs, values }: Series, bucketMs: number, signal?: AbortSignal): Promise<Bucket[]> {
  const tallies = new Map<number, Omit<Bucket, 'mean'> & { sum: number }>();
  await inSteps(values.length, pacer(signal), (from, to) => {
    for (let row = from; row < to;) {
      const startMs = Math.floor(timesMs[row]! / bucketMs) * bucketMs;
      const tally = tallies.get(startMs) ?? { startMs, count: 0, min: Infinity, max: -Infinity, sum: 0 };
      tallies.set(startMs, tally);
      do {
        const value = values[row++]!;
        tally.count++;
        tally.sum += value;
        tally.min = Math.min(tally.min, value);
        tally.max = Math.max(tally.max, value);
      } while (row < to && timesMs[row]! >= startMs && timesMs[row]! < startMs + bucketMs);
    }
  });
  const ordered = [...tallies.values()].sort((a, b) => a.startMs - b.startMs);
  return ordered.map(({ sum, ...bucket }) => ({ ...bucket, mean: sum / bucket.count }));
}
