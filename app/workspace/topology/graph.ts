import { nearestName } from '../../log/filter/mistake.ts';

export type NodeKind = 'node' | 'handler' | 'event' | 'service' | 'unknown';

export interface GraphNode {
  id: string;
  kind: NodeKind;
  /** What plain GraphML calls it. A log may name it by this or by its id. */
  label?: string;
  className?: string;
  /** Part of the framework rather than of the application. */
  scaffolding?: boolean;
  /** It is declared unable to log. */
  silent?: boolean;
}

export interface Edge {
  from: string;
  to: string;
}

/** Directed, with no repeated or dangling edge. */
export interface Graph {
  nodes: GraphNode[];
  edges: Edge[];
}

export const SCOPES = ['node', 'neighbours', 'routes', 'all'] as const;
export type NodeScope = (typeof SCOPES)[number];

export const BOUND_HOPS = 3;
const LARGE_GRAPH = 40;

export const titleOf = ({ id, label }: GraphNode): string => label ?? id;

/** Whether it sets the others off from outside. */
export const isTrigger = ({ kind }: GraphNode): boolean => kind === 'event' || kind === 'service';

export function toGraph(nodes: GraphNode[], edges: Edge[]): Graph {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const whole = edges.filter(({ from, to }) => byId.has(from) && byId.has(to));
  const distinct = new Map(whole.map((edge) => [JSON.stringify([edge.from, edge.to]), edge]));
  return { nodes: [...byId.values()], edges: [...distinct.values()] };
}

/** The graph's nodes by each name that a log may use for them. An id wins over another node's label. */
export function nodesByName({ nodes }: Graph): Map<string, GraphNode> {
  return new Map([
    ...nodes.map((node) => [titleOf(node), node] as const),
    ...nodes.map((node) => [node.id, node] as const),
  ]);
}

export function requireNode(graph: Graph, name: string): GraphNode {
  const byName = nodesByName(graph);
  const node = byName.get(name);
  if (node) return node;
  const nearest = nearestName(name, [...byName.keys()]);
  const some = graph.nodes.slice(0, 12).map(titleOf).join(', ');
  throw new Error(`There is no node "${name}". ${nearest ? `Did you mean "${nearest}"?` : `The first are ${some}.`}`);
}

export function subgraph({ nodes, edges }: Graph, keep: (node: GraphNode) => boolean): Graph {
  const kept = nodes.filter(keep);
  const ids = new Set(kept.map(({ id }) => id));
  return { nodes: kept, edges: edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}

/** A node and all that lie within so many hops upstream or downstream of it. */
function within({ edges }: Graph, id: string, hops: number): Set<string> {
  const reach = (near: keyof Edge, far: keyof Edge): string[] => {
    const next = new Map<string, string[]>();
    for (const edge of edges) if (!next.get(edge[near])?.push(edge[far])) next.set(edge[near], [edge[far]]);
    const distances = new Map([[id, 0]]);
    for (const [at, distance] of distances) {
      if (distance === hops) break;
      for (const other of next.get(at) ?? []) if (!distances.has(other)) distances.set(other, distance + 1);
    }
    return [...distances.keys()];
  };
  return new Set([...reach('from', 'to'), ...reach('to', 'from')]);
}

export interface Reach {
  ids: Set<string>;
  /** The routes would have covered over half of a large graph, so they stop after `BOUND_HOPS`. */
  bounded: boolean;
}

export function reachOf(graph: Graph, id: string, scope: NodeScope, routeBound: boolean): Reach {
  if (scope === 'all') return { ids: new Set(graph.nodes.map((node) => node.id)), bounded: false };
  const ids = within(graph, id, { node: 0, neighbours: 1, routes: Infinity }[scope]);
  const { length } = graph.nodes;
  if (scope !== 'routes' || !routeBound || length < LARGE_GRAPH || ids.size <= length / 2)
    return { ids, bounded: false };
  const near = within(graph, id, BOUND_HOPS);
  return { ids: near, bounded: near.size < ids.size };
}
