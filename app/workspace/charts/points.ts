import { timeOrder } from '../../log/formula/windows.ts';

/** Rows per block. A frame then reads the blocks in view and a few rows at each pixel's edge, not every point. */
const BLOCK = 128;

/** A series in time order. Points that are not from the log have no `indexes`. */
export interface Timeline {
  timesMs: Float64Array;
  values: Float64Array;
  indexes?: Uint32Array;
}

/** A timeline that can be thinned quickly: it knows the rows of each block's least and greatest value. */
export interface Points extends Timeline {
  lows: Uint32Array;
  highs: Uint32Array;
}

/** The same arrays when they are in order already. Points of one instant keep their order. */
export function inTimeOrder(timeline: Timeline): Timeline {
  const { timesMs, values, indexes } = timeline;
  const order = timeOrder(timesMs);
  if (!order) return { timesMs, values, indexes };
  return {
    timesMs: timesMs.map((_, at) => timesMs[order[at]!]!),
    values: values.map((_, at) => values[order[at]!]!),
    indexes: indexes?.map((_, at) => indexes[order[at]!]!),
  };
}

export function toPoints(timeline: Timeline): Points {
  const ordered = inTimeOrder(timeline);
  const { values } = ordered;
  const lows = new Uint32Array(Math.floor(values.length / BLOCK));
  const highs = new Uint32Array(lows.length);
  for (let block = 0; block < lows.length; block++) {
    let low = block * BLOCK;
    let high = low;
    for (let row = low + 1, end = low + BLOCK; row < end; row++) {
      if (values[row]! < values[low]!) low = row;
      if (values[row]! > values[high]!) high = row;
    }
    lows[block] = low;
    highs[block] = high;
  }
  return { ...ordered, lows, highs };
}

/** How many of these ascending times come before this one, or with `inclusive`, do not come after it. */
export function countBefore(timesMs: ArrayLike<number>, timeMs: number, inclusive = false): number {
  let [low, high] = [0, timesMs.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (inclusive ? timesMs[middle]! <= timeMs : timesMs[middle]! < timeMs) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The rows of the least and the greatest value in `[from, to)`, which must not be empty. */
export function extremes({ values, lows, highs }: Points, from: number, to: number): [low: number, high: number] {
  let [low, high] = [from, from];
  for (let row = from; row < to;) {
    const isWholeBlock = row % BLOCK === 0 && row + BLOCK <= to;
    const least = isWholeBlock ? lows[row / BLOCK]! : row;
    const greatest = isWholeBlock ? highs[row / BLOCK]! : row;
    if (values[least]! < values[low]!) low = least;
    if (values[greatest]! > values[high]!) high = greatest;
    row += isWholeBlock ? BLOCK : 1;
  }
  return [low, high];
}

export interface Thinning {
  fromMs: number;
  toMs: number;
  /** How many pixels wide the stretch is drawn. */
  columns: number;
  /** How many evenly spaced points a column keeps besides its extremes and its last. */
  samples?: number;
}

/**
 * The ascending rows to draw: each column's first, least, greatest and last point, so that no spike is lost, and the
 * neighbour on each side, so that a line runs to the edge. Columns are fixed in time, so panning does not shimmer.
 */
export function decimate(points: Points, { fromMs, toMs, columns, samples = 1 }: Thinning): number[] {
  const { timesMs } = points;
  const columnMs = (toMs - fromMs) / columns;
  const start = countBefore(timesMs, fromMs);
  const end = countBefore(timesMs, toMs, true);
  const rows = start > 0 ? [start - 1] : [];
  for (let from = start; from < end;) {
    const edgeMs = (Math.floor(timesMs[from]! / columnMs) + 1) * columnMs;
    const next = edgeMs > timesMs[from]! ? countBefore(timesMs, edgeMs) : countBefore(timesMs, timesMs[from]!, true);
    const to = Math.min(end, next);
    const kept = [...extremes(points, from, to), to - 1];
    for (let sample = 0; sample < samples; sample++) kept.push(from + Math.floor(((to - from) * sample) / samples));
    for (const row of kept.sort((a, b) => a - b)) if (row !== rows.at(-1)) rows.push(row);
    from = to;
  }
  if (end < timesMs.length) rows.push(end);
  return rows;
}
