import type { TimeRange } from '../../log/time/buckets.ts';
import { describeRange, wallClock } from '../../log/time/clock-text.ts';
import { escaped } from '../reports/document.ts';
import { type Colour, onPaper } from '../reports/palette.ts';
import { windowOf } from './chart.ts';
import type { ChartData, LineData } from './load.ts';
import { layOut, type Scene, type Trace } from './scene.ts';
import { at, circleAt, keysOf, penOf, type Shape, shapesOver, shapesUnder } from './shapes.ts';

const ROW_PX = 18;
const MARGIN_PX = 8;
/** No font can be measured here, so text is given room by a generous average. */
const CHAR_PX = 6;

export interface SvgOptions {
  width?: number;
  /** Of the plot. The legend and the notes add to it. */
  height?: number;
  /** For a chart that is not pinned: the time to cover, instead of the whole log. */
  range?: TimeRange;
}

/** A chart as a self-contained picture of paths and text, with its legend, notes and problems beneath it. */
export function chartSvg(data: ChartData, { width = 760, height = 260, range = data.extent }: SvgOptions = {}): string {
  const scene = layOut(data, { ...windowOf(data.chart, range), width, height });
  const { box } = scene;
  const footer = footerOf(scene, width, height);
  const clip = `M${at(box.left, box.top - 3)}H${box.right}V${box.bottom + 3}H${box.left}z`;
  const clipId = `plot-${box.left}-${box.right}-${box.bottom}`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${footer.bottom}" viewBox="0 0 ${width} ${footer.bottom}" role="img" aria-label="${escaped(data.chart.name)}" font-family="Inter, Roboto, Helvetica, Arial, sans-serif" font-size="11">`,
    `<defs><clipPath id="${clipId}"><path d="${clip}"/></clipPath></defs>`,
    `<rect width="${width}" height="${footer.bottom}" fill="${onPaper('surface')}"/>`,
    ...axesOf(scene),
    ...shapesUnder(scene).map(draw),
    `<g clip-path="url(#${clipId})">${scene.lines.map((line) => draw(lineShape(line, scene))).join('')}</g>`,
    ...shapesOver(scene).map(draw),
    ...scene.notes.map(({ number, x }) => pin(number, x, box.top - 14)),
    ...footer.parts,
    '</svg>',
  ].join('\n');
}

function axesOf(scene: Scene): string[] {
  const { box, time, left, right } = scene;
  const grid = [
    ...((left ?? right)?.ticks ?? []).map(({ value }) => `M${at(box.left, scene.y(value, !left))}H${box.right}`),
    ...time.ticks.map(({ value }) => `M${at(scene.x(value), box.bottom)}v4`),
  ];
  return [
    draw({ path: grid.join(''), stroke: 'border' }),
    ...time.ticks.map(({ value, label }) => write(label, scene.x(value), box.bottom + 18, 'text-faint', 'middle')),
    ...(left?.ticks ?? []).map(({ value, label }) =>
      write(label, box.left - 8, scene.y(value) + 4, 'text-faint', 'end'),
    ),
    ...(right?.ticks ?? []).map(({ value, label }) =>
      write(label, box.right + 8, scene.y(value, true) + 4, 'text-faint'),
    ),
  ];
}

function lineShape({ source, dots }: Trace<LineData>, { data, box }: Scene): Shape {
  const pen = penOf(source);
  const { style } = data.chart;
  if (style === 'points' || dots.length === 1) {
    return { path: dots.map(({ x, y }) => circleAt(x, y, 1.5)).join(''), fill: pen.stroke };
  }
  const steps = dots.map(({ x, y }, position) => {
    if (position === 0) return `M${at(x, y)}`;
    return style === 'step' ? `H${x.toFixed(1)}V${y.toFixed(1)}` : `L${at(x, y)}`;
  });
  return { path: steps.join(''), ...pen, width: dots.length > box.right - box.left ? 0.8 : 1.5 };
}

function footerOf({ data, time, notes }: Scene, width: number, top: number): { parts: string[]; bottom: number } {
  const parts: string[] = [];
  const room = Math.floor((width - 2 * MARGIN_PX - 22) / CHAR_PX);
  let [x, y] = [MARGIN_PX, top + ROW_PX - 4];
  for (const { label, sample, source } of keysOf(data)) {
    const text = shortened(label, room - 13) + ('rightAxis' in source && source.rightAxis ? ' (right axis)' : '');
    const keyPx = 34 + text.length * CHAR_PX;
    if (x > MARGIN_PX && x + keyPx > width) [x, y] = [MARGIN_PX, y + ROW_PX];
    parts.push(`<g transform="translate(${at(x + 8, y - 4)})">${draw(sample)}</g>`, write(text, x + 22, y, 'text'));
    x += keyPx;
  }
  const paragraph = (text: string, left: number, ink: Colour): void => {
    const rows = text.match(new RegExp(String.raw`\S.{0,${room - 1}}(?=\s|$)|\S{${room}}`, 'gu')) ?? [''];
    for (const row of rows) parts.push(write(row, left, (y += ROW_PX), ink));
  };
  for (const { note, number } of notes) {
    parts.push(pin(number, MARGIN_PX + 8, y + ROW_PX - 4));
    paragraph(`${wallClock(note.at, data.zone).time.slice(0, 8)} · ${note.text}`, MARGIN_PX + 22, 'text');
  }
  for (const { part, message } of data.problems) paragraph(`${part}: ${message}`, MARGIN_PX, 'danger');
  paragraph(`${describeRange(time.min, time.max, data.zone)} · ${data.zone}`, MARGIN_PX, 'text-faint');
  return { parts, bottom: y + MARGIN_PX };
}

function pin(number: number, x: number, y: number): string {
  return draw({ path: circleAt(x, y, 7.5), fill: 'text' }) + write(String(number), x, y + 4, 'surface', 'middle');
}

function draw(shape: Shape): string {
  if ('text' in shape) {
    const { text, x, y, fill, anchor } = shape;
    const halo = `<g stroke="${onPaper('surface')}" stroke-width="3">${write(text, x, y, 'surface', anchor)}</g>`;
    return halo + write(text, x, y, fill, anchor);
  }
  const { path, fill, stroke, width = 1, dash = [], opacity } = shape;
  if (path === '') return '';
  const attributes = [
    `fill="${fill ? onPaper(fill) : 'none'}"`,
    opacity !== undefined && `fill-opacity="${opacity}"`,
    stroke && `stroke="${onPaper(stroke)}" stroke-width="${width}" stroke-linejoin="round"`,
    dash.length > 0 && `stroke-dasharray="${dash.join(' ')}"`,
  ];
  return `<path d="${path}" ${attributes.filter(Boolean).join(' ')}/>`;
}

function write(text: string, x: number, y: number, ink: Colour, anchor = 'start'): string {
  return `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" fill="${onPaper(ink)}" text-anchor="${anchor}">${escaped(text)}</text>`;
}

function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}
