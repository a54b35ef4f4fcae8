import { Graph as Dagre, layout, type Point } from '@dagrejs/dagre';
import { type Edge, type Graph, titleOf } from './graph.ts';
import type { Orientation } from './scene.ts';

const NODE_HEIGHT = 46;
const TITLE_CHARS = 30;
const ARROW_LENGTH = 7;
/** Past this many nodes, a looser layout is worth the time that it saves. */
const LARGE_GRAPH = 300;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
  /** The node's title, cut to fit. */
  title: string;
}

export interface Route extends Edge {
  /** SVG path data. */
  line: string;
  arrow: string;
}

export interface Layout {
  width: number;
  height: number;
  boxes: Map<string, Box>;
  routes: Route[];
}

/** Takes seconds on a large graph, so a window calls it in a worker. */
export function layOut({ nodes, edges }: Graph, orientation: Orientation): Layout {
  const dagre = new Dagre();
  const isLarge = nodes.length > LARGE_GRAPH;
  const isUpright = orientation === 'top_down';
  dagre.setGraph({
    rankdir: isUpright ? 'TB' : 'LR',
    ranker: isLarge ? 'tight-tree' : 'network-simplex',
    nodesep: 18,
    ranksep: 42,
    marginx: 12,
    marginy: 12,
  });
  // The library keeps nodes as an object's keys, where an id such as `__proto__` would not be safe.
  const keys = new Map(nodes.map(({ id }, at) => [id, `n${at}`]));
  const placed = (id: string): Placed => dagre.node(keys.get(id)!) as Placed;
  const titles = nodes.map((node) => cut(titleOf(node)));
  titles.forEach((title, at) => dagre.setNode(`n${at}`, { width: widthFor(title), height: NODE_HEIGHT }));
  const links = edges.filter(({ from, to }) => from !== to);
  for (const { from, to } of links) dagre.setEdge(keys.get(from)!, keys.get(to)!, {});
  if (links.length > 0) placeInRanks(dagre);
  else placeInRows(nodes.map(({ id }) => placed(id)));

  const boxes = nodes.map(({ id }, at): [string, Box] => {
    const { x, y, width, height } = placed(id);
    return [id, { x: x - width / 2, y: y - height / 2, width, height, title: titles[at]! }];
  });
  const lines = edges.map(({ from, to }) => {
    if (from === to) return loopOf(placed(from));
    const bends = (dagre.edge(keys.get(from)!, keys.get(to)!) as { points: Point[] }).points.slice(1, -1);
    return [portOf(placed(from), bends[0]!, isUpright), ...bends, portOf(placed(to), bends.at(-1)!, isUpright)];
  });
  const corners = [...boxes.map(([, box]) => ({ x: box.x + box.width, y: box.y + box.height })), ...lines.flat()];
  return {
    width: corners.reduce((most, { x }) => Math.max(most, x), 0) + 12,
    height: corners.reduce((most, { y }) => Math.max(most, y), 0) + 12,
    boxes: new Map(boxes),
    routes: edges.map(({ from, to }, at) => ({ from, to, ...routeThrough(lines[at]!) })),
  };
}

type Placed = Omit<Box, 'title'>;

function placeInRanks(dagre: Parameters<typeof layout>[0]): void {
  try {
    layout(dagre);
  } catch (cause) {
    // The library recurses along edges, so a route of many hundreds of nodes can exhaust the stack.
    throw new Error('Its routes are too long or too tangled. Select a node and focus on it.', { cause });
  }
}

/** With no edges there are no ranks, and one long row would be unreadable. */
function placeInRows(nodes: Placed[]): void {
  const columns = Math.ceil(Math.sqrt(nodes.length));
  const widest = nodes.reduce((most, { width }) => Math.max(most, width), 0);
  nodes.forEach((node, at) => {
    node.x = 12 + widest / 2 + (at % columns) * (widest + 22);
    node.y = 12 + NODE_HEIGHT / 2 + Math.floor(at / columns) * (NODE_HEIGHT + 22);
  });
}

/** Where an edge meets a node: on the side that faces the next rank, so that it never passes behind a neighbour. */
function portOf({ x, y, width, height }: Placed, bend: Point, isUpright: boolean): Point {
  const lean = (offset: number, most: number): number => Math.max(-most, Math.min(most, offset / 4));
  return isUpright
    ? { x: x + lean(bend.x - x, width / 2 - height / 2), y: y + (Math.sign(bend.y - y) * height) / 2 }
    : { x: x + (Math.sign(bend.x - x) * width) / 2, y: y + lean(bend.y - y, height / 5) };
}

/** An edge from a node to itself, within the gap beside it. */
function loopOf({ x, y, width }: Placed): Point[] {
  const side = x + width / 2;
  return [
    { x: side, y: y - 9 },
    { x: side + 15, y: y - 9 },
    { x: side + 15, y: y + 9 },
    { x: side, y: y + 9 },
  ];
}

function cut(title: string): string {
  const characters = Array.from(title);
  if (characters.length <= TITLE_CHARS) return title;
  return `${characters.slice(0, 10).join('')}…${characters.slice(11 - TITLE_CHARS).join('')}`;
}

/** There is no font to measure with, so this allows for wide letters. */
function widthFor(title: string): number {
  const wide = title.match(/[A-Zmw\u{2e80}-\u{10ffff}]/gu)?.length ?? 0;
  return Math.max(128, Math.round(title.length * 7.2 + wide * 4 + 28));
}

const written = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** A line that rounds each bend, and an arrowhead at its end. */
function routeThrough(points: Point[]): Pick<Route, 'line' | 'arrow'> {
  const [tip, last] = [points.at(-1)!, points.at(-2)!];
  const angle = Math.atan2(tip.y - last.y, tip.x - last.x);
  const behind = (turn: number, length: number): Point => ({
    x: tip.x - length * Math.cos(angle + turn),
    y: tip.y - length * Math.sin(angle + turn),
  });
  const curves = points
    .slice(1, -1)
    .map(
      (bend, at) =>
        `L${written(between(points[at]!, bend))}Q${written(bend)} ${written(between(bend, points[at + 2]!))}`,
    );
  return {
    line: `M${written(points[0]!)}${curves.join('')}L${written(behind(0, ARROW_LENGTH - 2))}`,
    arrow: `M${written(tip)}L${written(behind(0.45, ARROW_LENGTH))}L${written(behind(-0.45, ARROW_LENGTH))}Z`,
  };
}
