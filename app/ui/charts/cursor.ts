import type { LineData, MarkerData } from '../../workspace/charts/load.ts';
import { countBefore, extremes } from '../../workspace/charts/points.ts';
import type { Scene } from '../../workspace/charts/scene.ts';

const REACH_PX = 24;
/** A mark lies on its line, and should win over it. */
const MARK_BONUS_PX = 6;

type Source = LineData | MarkerData;

/** The time that all charts point at, and the point there, when one chart's line or marker was picked. */
export interface Cursor {
  timeMs: number;
  picked?: { source: Source; row: number };
}

export function cursorOn(source: Source, row: number): Cursor {
  return { timeMs: source.points.timesMs[row]!, picked: { source, row } };
}

/** Snaps to the nearest drawn point within reach, so that the tip of a spike is easy to hit. */
export function cursorNear(scene: Scene, x: number, y: number): Cursor {
  let nearest: Cursor = { timeMs: scene.timeAt(x) };
  let leastPx = REACH_PX;
  for (const { source, dots } of [...scene.lines, ...scene.markers]) {
    for (const dot of dots) {
      if (Math.abs(dot.x - x) > REACH_PX || dot.timeMs < scene.time.min || dot.timeMs > scene.time.max) continue;
      const distancePx = Math.hypot(dot.x - x, dot.y - y) - ('axis' in source ? MARK_BONUS_PX : 0);
      if (distancePx < leastPx) [nearest, leastPx] = [cursorOn(source, dot.row), distancePx];
    }
  }
  return nearest;
}

export function sourcesOf({ data }: Scene): Source[] {
  return [...data.lines, ...data.markers].filter(({ points }) => points.values.length > 0);
}

/** Where a key moves the cursor, if it is one that does. */
export function cursorAfter(key: string, scene: Scene, cursor: Cursor | undefined): Cursor | undefined {
  const sources = sourcesOf(scene);
  const position = cursor?.picked ? sources.indexOf(cursor.picked.source) : -1;
  const turn = position === -1 ? 0 : key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
  const source = sources.at((Math.max(0, position) + turn) % sources.length);
  if (!source) return undefined;
  const { timesMs } = source.points;
  const { min, max } = scene.time;
  const [from, to] = [countBefore(timesMs, min), countBefore(timesMs, max, true)];
  const on = (row: number): Cursor => cursorOn(source, Math.min(Math.max(row, 0), timesMs.length - 1));
  const timeMs = cursor?.timeMs ?? min;
  const row = position !== -1 && turn === 0 ? cursor?.picked?.row : undefined;
  // Among dense points a step is a few pixels, and among sparse ones the next point.
  const stepMs = (max - min) / 200;

  if (key === 'Home') return on(from);
  if (key === 'End') return on(to - 1);
  if (key === 'PageUp' || key === 'PageDown')
    return from < to ? on(extremes(source.points, from, to)[key === 'PageUp' ? 1 : 0]) : undefined;
  if (!key.startsWith('Arrow')) return undefined;
  if (row === undefined || key === 'ArrowUp' || key === 'ArrowDown') return on(countBefore(timesMs, timeMs));
  if (key === 'ArrowRight') return on(Math.max(row + 1, countBefore(timesMs, timeMs + stepMs) - 1));
  return on(Math.min(row - 1, countBefore(timesMs, timeMs - stepMs)));
}
