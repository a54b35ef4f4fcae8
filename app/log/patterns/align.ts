import type { Filter } from '../filter/filter.ts';
import type { Pattern } from '../log.ts';
import { clusterShapes, type Template } from './cluster.ts';

/** From the ids of one log's patterns to the patterns that it shares with other logs. */
export type Alignment = Map<string, Template>;

/** Matches up the patterns that were mined from several logs, each by itself. */
export async function alignPatterns(lists: Pattern[][], signal?: AbortSignal): Promise<Alignment[]> {
  const templates = lists.flat().map(({ template }) => template);
  const shared = await clusterShapes(templates, signal);
  return lists.map((list) => new Map(list.map(({ id, template }) => [id, shared.get(template)!])));
}

/** The records of one log that have a shared pattern. */
export function patternFilter(alignment: Alignment, sharedId: string): Filter {
  const own = [...alignment].filter(([, { id }]) => id === sharedId);
  return { kind: 'or', filters: own.map(([value]) => ({ kind: 'equals', field: 'pattern', value })) };
}
