// A chart laid out for one stretch of time at one size. The window and the SVG differ only in how they paint it.
import type { TimeRange } from '../../log/time/buckets.ts';
import { type Axis, timeAxis, valueAxis } from './axes.ts';
import type { Note } from './chart.ts';
import type { ChartData, LineData, MarkerData } from './load.ts';
import { countBefore, decimate, type Points } from './points.ts';

const TOP_PX = 26;
const BOTTOM_PX = 26;
const GUTTER_PX = 54;
const EDGE_PX = 20;
const DIGIT_PX = 6.6;
const INTERVAL_PX = 48;
const MARK_PX = 10;
/** Extremes alone would draw a cloud of points as its two edges. */
const CLOUD_SAMPLES = 6;

export interface Layout extends TimeRange {
  width: number;
  height: number;
  /** Keep room for a right axis, so that stacked charts line up. */
  rightGutter?: boolean;
}

/** A drawn point: its row among the source's points, and its place. */
export interface Dot {
  row: number;
  timeMs: number;
  value: number;
  x: number;
  y: number;
}

export interface Trace<Source> {
  source: Source;
  dots: Dot[];
}

export interface Scene {
  data: ChartData;
  /** The area inside the axes. */
  box: { left: number; top: number; right: number; bottom: number };
  time: Axis;
  /** Absent when nothing is drawn against it. */
  left?: Axis;
  right?: Axis;
  lines: Trace<LineData>[];
  markers: Trace<MarkerData>[];
  /** Those in view. `y` is where a note touches its line. */
  notes: { note: Note; number: number; x: number; y?: number }[];
  x(timeMs: number): number;
  y(value: number, onRight?: boolean): number;
  timeAt(x: number): number;
}

export function layOut(data: ChartData, layout: Layout): Scene {
  const { chart } = data;
  const { fromMs, toMs, width, height } = layout;
  const isCloud = chart.style === 'points';
  const thin = <Source extends { points: Points }>(source: Source, columnPx: number, samples = 1): Trace<Source> => {
    const { timesMs, values } = source.points;
    const rows = decimate(source.points, { fromMs, toMs, columns: width / columnPx, samples });
    return { source, dots: rows.map((row) => ({ row, timeMs: timesMs[row]!, value: values[row]!, x: 0, y: 0 })) };
  };
  const inView = <Source>({ source, dots }: Trace<Source>): Trace<Source> => ({
    source,
    dots: dots.filter(({ timeMs }) => timeMs >= fromMs && timeMs <= toMs),
  });
  const lines = data.lines.map((line) => (isCloud ? inView(thin(line, 2, CLOUD_SAMPLES)) : thin(line, 1)));
  const markers = data.markers.map((marker) => inView(thin(marker, MARK_PX)));

  const intervals = Math.min(6, Math.max(2, Math.round((height - TOP_PX - BOTTOM_PX) / INTERVAL_PX)));
  const [left, right] = [false, true].map((onRight) => {
    const placed = [
      ...lines.filter(({ source }) => source.rightAxis === onRight).map(({ dots }) => dots),
      ...markers.filter(({ source }) => source.axis === (onRight ? 'right' : 'left')).map(({ dots }) => dots),
      ...chart.guides.filter(({ rightAxis = false }) => rightAxis === onRight).map((guide) => [guide]),
    ];
    return placed.length > 0 ? axisOver(placed, intervals) : undefined;
  });

  const box = {
    left: gutterOf(left),
    right: width - (right || layout.rightGutter ? gutterOf(right) : EDGE_PX),
    top: TOP_PX,
    bottom: height - BOTTOM_PX,
  };
  const pxPerMs = (box.right - box.left) / (toMs - fromMs);
  const x: Scene['x'] = (timeMs) => box.left + (timeMs - fromMs) * pxPerMs;
  const y: Scene['y'] = (value, onRight) => {
    const { min = 0, max = 1 } = (onRight ? right : left) ?? {};
    return box.bottom - ((value - min) / (max - min)) * (box.bottom - box.top);
  };
  const place = (dots: Dot[], axis: MarkerData['axis']): void => {
    for (const dot of dots) {
      dot.x = x(dot.timeMs);
      dot.y = axis === 'time' ? box.bottom : y(dot.value, axis === 'right');
    }
  };
  for (const { source, dots } of lines) place(dots, source.rightAxis ? 'right' : 'left');
  for (const { source, dots } of markers) place(dots, source.axis);

  const notes = chart.notes.flatMap((note, position) => {
    if (note.at < fromMs || note.at > toMs) return [];
    const line = data.lines.find(({ label }) => label === note.series);
    const value = line && valueAt(line.points, note.at);
    return {
      note,
      number: position + 1,
      x: x(note.at),
      y: value === undefined ? undefined : y(value, line?.rightAxis),
    };
  });
  const time = timeAxis(layout, box.right - box.left, data.zone);
  return {
    data,
    box,
    time,
    left,
    right,
    lines,
    markers,
    notes,
    x,
    y,
    timeAt: (px) => fromMs + (px - box.left) / pxPerMs,
  };
}

/** The last value at or before a time. */
export function valueAt({ timesMs, values }: Points, timeMs: number): number | undefined {
  return values[countBefore(timesMs, timeMs, true) - 1];
}

function axisOver(groups: { value: number }[][], intervals: number): Axis {
  let [least, greatest] = [Infinity, -Infinity];
  for (const group of groups) {
    for (const { value } of group) {
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
  }
  return least <= greatest ? valueAxis(least, greatest, intervals) : valueAxis(0, 0, intervals);
}

function gutterOf(axis: Axis | undefined): number {
  return Math.max(GUTTER_PX, ...(axis?.ticks ?? []).map(({ label }) => Math.ceil(label.length * DIGIT_PX) + 14));
}
