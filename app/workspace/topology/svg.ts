import { escaped } from '../reports/document.ts';
import { type Colour, onPaper } from '../reports/palette.ts';
import type { Activity } from './activity.ts';
import { captionOf } from './caption.ts';
import { isQuiet } from './coverage.ts';
import { type Graph, isTrigger } from './graph.ts';
import { layOut } from './layout.ts';
import type { Path } from './path.ts';
import { marksOf, type Orientation } from './scene.ts';

const ALARMS = { error: 'danger', warn: 'warning' } as const;

export interface Picture {
  graph: Graph;
  orientation: Orientation;
  activity?: Activity;
  path?: Path;
}

/** The graph on white, in shapes and text alone: no style sheet, marker, script or link. */
export function graphSvg({ graph, orientation, activity, path }: Picture): string {
  const { width, height, boxes, routes } = layOut(graph, orientation);
  const { order, follows } = marksOf(path);
  const edges = routes.map((route) => {
    const [colour, thickness] = follows(route) ? [onPaper('accent'), 2] : [onPaper('fill-none'), 1];
    return `<path d="${route.line}" fill="none" stroke="${colour}" stroke-width="${thickness}"/><path d="${route.arrow}" fill="${colour}"/>`;
  });
  const nodes = graph.nodes.map((node) => {
    const box = boxes.get(node.id)!;
    const step = order.get(node.id);
    const { text: caption, alarm } = captionOf(node, activity);
    const text = (x: number, y: number, size: number, colour: Colour, words: string): string =>
      `<text x="${box.x + x}" y="${box.y + y}" font-size="${size}" fill="${onPaper(colour)}" text-anchor="middle">${escaped(words)}</text>`;
    const paint = `fill="${onPaper(step ? 'accent-soft' : 'surface')}" stroke="${onPaper(step ? 'accent' : 'fill-none')}"`;
    const dashes = isQuiet(node, activity) ? ' stroke-dasharray="4 3"' : '';
    const radius = isTrigger(node) ? box.height / 2 : 8;
    return [
      `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" rx="${radius}" ${paint}${dashes}/>`,
      text(box.width / 2, 20, 13, 'text', box.title),
      text(box.width / 2, 36, 11, alarm ? ALARMS[alarm.level] : 'text-faint', caption + (alarm?.text ?? '')),
      step ? `<circle cx="${box.x + 3}" cy="${box.y + 3}" r="9" fill="${onPaper('accent')}"/>` : '',
      step ? text(3, 6.5, 10, 'surface', String(step)) : '',
    ].join('');
  });
  const size = `width="${width}" height="${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" font-family="Inter, Roboto, Helvetica, Arial, sans-serif"><rect ${size} fill="${onPaper('surface')}"/>${edges.join('')}${nodes.join('')}</svg>`;
}
