import type { Activity } from './activity.ts';
import { whyExcluded } from './coverage.ts';
import type { Graph, GraphNode } from './graph.ts';
import { layOut } from './layout.ts';
import type { Path } from './path.ts';
import { marksOf, type Orientation } from './scene.ts';

const COLOURS = {
  text: '#182024',
  faint: '#5d6a71',
  line: '#a9b3b9',
  accent: '#08726d',
  marked: '#e4f4f2',
  danger: '#bf2430',
};

export interface Picture {
  graph: Graph;
  orientation: Orientation;
  activity?: Activity;
  path?: Path;
}

/** XML can hold no control character and no half of a surrogate pair, even escaped. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ').replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function captionOf(node: GraphNode, activity: Activity | undefined): string {
  const logged = activity?.nodes.get(node.id);
  if (!logged) return whyExcluded(node) ?? (activity ? 'silent' : '');
  const errors = logged.errors > 0 ? `, ${logged.errors} error${logged.errors === 1 ? '' : 's'}` : '';
  return `${logged.records}${errors || ` record${logged.records === 1 ? '' : 's'}`}`;
}

/** The graph on white, in shapes and text alone: no style sheet, marker, script or link. */
export function graphSvg({ graph, orientation, activity, path }: Picture): string {
  const { width, height, boxes, routes } = layOut(graph, orientation);
  const { order, follows } = marksOf(path);
  const edges = routes.map((route) => {
    const [colour, thickness] = follows(route) ? [COLOURS.accent, 2] : [COLOURS.line, 1];
    return `<path d="${route.line}" fill="none" stroke="${colour}" stroke-width="${thickness}"/><path d="${route.arrow}" fill="${colour}"/>`;
  });
  const nodes = graph.nodes.map((node) => {
    const box = boxes.get(node.id)!;
    const step = order.get(node.id);
    const logged = activity?.nodes.get(node.id);
    const text = (x: number, y: number, size: number, colour: string, words: string): string =>
      `<text x="${box.x + x}" y="${box.y + y}" font-size="${size}" fill="${colour}" text-anchor="middle">${escaped(words)}</text>`;
    const paint = step ? `fill="${COLOURS.marked}" stroke="${COLOURS.accent}"` : `fill="#fff" stroke="${COLOURS.line}"`;
    const dashes = activity && !logged && !whyExcluded(node) ? ' stroke-dasharray="4 3"' : '';
    const radius = node.kind === 'event' || node.kind === 'service' ? box.height / 2 : 8;
    return [
      `<rect x="${box.x}" y="${box.y}" width="${box.width}" height="${box.height}" rx="${radius}" ${paint}${dashes}/>`,
      text(box.width / 2, 20, 13, COLOURS.text, box.title),
      text(box.width / 2, 36, 11, logged?.errors ? COLOURS.danger : COLOURS.faint, captionOf(node, activity)),
      step ? `<circle cx="${box.x + 3}" cy="${box.y + 3}" r="9" fill="${COLOURS.accent}"/>` : '',
      step ? text(3, 6.5, 10, '#fff', String(step)) : '',
    ].join('');
  });
  const size = `width="${width}" height="${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" font-family="sans-serif"><rect ${size} fill="#fff"/>${edges.join('')}${nodes.join('')}</svg>`;
}
