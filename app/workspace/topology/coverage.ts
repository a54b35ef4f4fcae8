import type { Filter } from '../../log/filter/filter.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import { type Activity, EVERY_GROUP } from './activity.ts';
import type { Graph, GraphNode } from './graph.ts';

export interface Coverage {
  /** Nodes that are able to log. */
  declared: number;
  covered: number;
  /** Null when no node is able to log. */
  ratio: number | null;
  neverLogged: GraphNode[];
  excluded: { node: GraphNode; reason: string }[];
}

/** A record that changed how much a node logs, or with a null `sourceId` how much all do. */
export interface LevelAnnotation {
  sourceId: string | null;
  level: string;
  recordIndex: number;
}

/** Why nothing is expected of a node in the log. Undefined for one that is able to log. */
export function whyExcluded({ kind, silent, scaffolding }: GraphNode): string | undefined {
  if (scaffolding) return 'scaffolding';
  if (kind === 'event') return 'event';
  if (kind === 'service') return 'exported service';
  return silent ? 'cannot log' : undefined;
}

/** Whether a node is able to log and has not. */
export function isQuiet(node: GraphNode, activity: Activity | undefined): boolean {
  return activity?.nodes.has(node.id) === false && !whyExcluded(node);
}

export function coverageOf(graph: Graph, activity: Activity): Coverage {
  const own = graph.nodes.filter(({ scaffolding }) => !scaffolding);
  const able = own.filter((node) => whyExcluded(node) === undefined);
  const neverLogged = able.filter(({ id }) => !activity.nodes.has(id));
  const covered = able.length - neverLogged.length;
  return {
    declared: able.length,
    covered,
    ratio: able.length === 0 ? null : covered / able.length,
    neverLogged,
    excluded: own.flatMap((node) => {
      const reason = whyExcluded(node);
      return reason === undefined ? [] : { node, reason };
    }),
  };
}

/** Whether the graph seems to be of this log: at least half of the names that log are in it. */
export function fitsLog({ nodes, strangers }: Activity): boolean {
  return nodes.size > 0 && nodes.size >= strangers.length;
}

/** From the whole log, since a level that was set earlier still holds in any later part. */
export async function loadLevelAnnotations(log: Log, options: QueryOptions): Promise<LevelAnnotation[]> {
  const filter: Filter = { kind: 'equals', field: 'event', value: 'EventLogControlEvent' };
  const { groups } = await log.group({ filter, by: ['message'], limit: EVERY_GROUP }, options);
  return groups
    .flatMap(({ values: [message], firstIndex }) => {
      const level = /\blevel=(\w+)/.exec(String(message))?.[1];
      const sourceId = /\bsourceId=['"]?([^\s,'"})\]]+)/.exec(String(message))?.[1] ?? 'null';
      if (level === undefined || level === 'null') return [];
      return { sourceId: sourceId === 'null' ? null : sourceId, level, recordIndex: firstIndex };
    })
    .toSorted((a, b) => a.recordIndex - b.recordIndex);
}
