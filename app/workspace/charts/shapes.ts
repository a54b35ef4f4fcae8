// What is drawn besides lines and axes, as SVG paths, which a canvas can paint too.
import type { Colour } from '../reports/palette.ts';
import type { Glyph } from './chart.ts';
import type { BandData, ChartData, LineData } from './load.ts';
import { countBefore } from './points.ts';
import type { Scene } from './scene.ts';

type Hue = `series-${1 | 2 | 3 | 4 | 5 | 6}`;

interface Path {
  path: string;
  fill?: Colour;
  stroke?: Colour;
  width?: number;
  dash?: number[];
  opacity?: number;
}

export type Shape =
  | Path
  /** It has a halo, so that it can be read over a line. */
  | { text: string; x: number; y: number; anchor: 'start' | 'end'; fill: Colour };

/** An entry of the legend. Its sample is drawn around the origin, 16 wide. */
export interface Key {
  label: string;
  sample: Path;
  source: ChartData['lines' | 'bands' | 'markers'][number];
}

const HUES = 6;
const BAND_INKS = ['fill-warn', 'fill-error', 'fill-info'] as const;
const BAND_OPACITY = 0.17;
const DASHES = [[], [6, 3], [2, 2]];
const GLYPH_PATHS: Record<Glyph, string> = {
  circle: 'm-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0z',
  triangleUp: 'm0 -5.5l5.5 10h-11z',
  triangleDown: 'm0 5.5l5.5 -10h-11z',
  square: 'm-4 -4h8v8h-8z',
  diamond: 'm0 -6l6 6l-6 6l-6 -6z',
  x: 'm0 -2l3.5 -3.5l2 2l-3.5 3.5l3.5 3.5l-2 2l-3.5 -3.5l-3.5 3.5l-2 -2l3.5 -3.5l-3.5 -3.5l2 -2z',
};

const hue = (position: number): Hue => `series-${(position % HUES) + 1}` as Hue;
export const at = (x: number, y: number): string => `${Number(x.toFixed(1))} ${Number(y.toFixed(1))}`;
export const circleAt = (x: number, y: number, radius: number): string =>
  `M${at(x - radius, y)}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/** Once the colours are used up, lines differ by their dashes. */
export function penOf({ colour }: LineData): { stroke: Colour; dash: number[] } {
  return { stroke: hue(colour), dash: DASHES[Math.floor(colour / HUES) % DASHES.length]! };
}

const bandInk = (position: number): Colour => BAND_INKS[position % BAND_INKS.length]!;
const markerInk = ({ chart }: ChartData, position: number): Colour =>
  hue(chart.lines.length + chart.external.length + position);

export function keysOf(data: ChartData): Key[] {
  const key = (source: Key['source'], sample: Path): Key => ({ label: source.label, source, sample });
  return [
    ...data.lines.map((line) => key(line, { path: 'M-7 0h14', ...penOf(line), width: 2.5 })),
    ...data.markers.map((marker, position) =>
      key(marker, { path: `M0 0${GLYPH_PATHS[marker.glyph ?? 'circle']}`, fill: markerInk(data, position) }),
    ),
    ...data.bands.map((band, position) =>
      key(band, { path: 'M-7 -5h14v10h-14z', fill: bandInk(position), opacity: 0.45 }),
    ),
  ];
}

export function shapesUnder(scene: Scene): Shape[] {
  return scene.data.bands.map((band, position) => ({
    path: bandPath(band, scene),
    fill: bandInk(position),
    opacity: BAND_OPACITY,
  }));
}

/** Spans less than a pixel apart are drawn as one, and none is thinner than a pixel. */
function bandPath({ startsMs, endsMs }: BandData, scene: Scene): string {
  const { box, time } = scene;
  let path = '';
  for (let span = countBefore(endsMs, time.min); span < startsMs.length && startsMs[span]! <= time.max; span++) {
    const left = Math.max(box.left, scene.x(startsMs[span]!));
    const reach = scene.timeAt(Math.floor(scene.x(endsMs[span]!)) + 1);
    span = Math.max(span, countBefore(startsMs, reach) - 1);
    const right = Math.max(left + 1, Math.min(box.right, scene.x(endsMs[span]!)));
    path += `M${at(left, box.top)}L${at(right, box.top)}V${box.bottom}H${left.toFixed(1)}z`;
  }
  return path;
}

export function shapesOver(scene: Scene): Shape[] {
  const { box, data } = scene;
  const guides = data.chart.guides.flatMap(({ value, label, rightAxis }): Shape[] => {
    const y = Math.round(scene.y(value, rightAxis)) + 0.5;
    const rule: Shape = { path: `M${at(box.left, y)}H${box.right}`, stroke: 'text-faint', dash: [5, 4] };
    if (!label) return [rule];
    const [x, anchor] = rightAxis ? [box.right - 6, 'end' as const] : [box.left + 6, 'start' as const];
    return [rule, { text: label, x, y: y - 6, anchor, fill: 'text-faint' }];
  });
  const notes = scene.notes.flatMap(({ x, y }): Shape[] => [
    {
      path: `M${at(Math.round(x) + 0.5, box.top - 6)}V${(y ?? box.bottom).toFixed(1)}`,
      stroke: 'text-faint',
      dash: [2, 3],
    },
    ...(y === undefined ? [] : [{ path: circleAt(x, y, 3.5), fill: 'surface', stroke: 'text', width: 1.5 } as const]),
  ]);
  const marks = scene.markers.map(({ source, dots }, position): Shape => ({
    path: dots.map(({ x, y }) => `M${at(x, y)}${GLYPH_PATHS[source.glyph ?? 'circle']}`).join(''),
    fill: markerInk(data, position),
    stroke: 'surface',
  }));
  return [...guides, ...notes, ...marks];
}
