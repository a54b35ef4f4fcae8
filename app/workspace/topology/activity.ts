import type { Filter } from '../../log/filter/filter.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { FieldValue } from '../../log/record.ts';
import { type Graph, nodesByName } from './graph.ts';
import { AUDIT_NODES } from './naming.ts';

export const EVERY_GROUP = 2 ** 31 - 1;

/** What one node logged. In an audit log, a record counts for each node in it. */
export interface NodeActivity {
  /** What the log calls the node. */
  name: string;
  records: number;
  /** Fatal ones too. */
  errors: number;
  warnings: number;
  firstIndex: number;
  firstErrorIndex?: number;
}

export interface Activity {
  /** Matching records. */
  total: number;
  /** By id, for the nodes that logged. */
  nodes: Map<string, NodeActivity>;
  /** Names that logged and that the graph lacks, busiest first. */
  strangers: string[];
}

/** The nodes that a value of the node field names. */
export function namesIn(value: FieldValue | undefined, nodeField: string): string[] {
  if (value === null || value === undefined || value === '') return [];
  return nodeField === AUDIT_NODES && /^\[".*"\]$/s.test(String(value))
    ? (JSON.parse(String(value)) as string[])
    : [String(value)];
}

export async function loadActivity(
  log: Log,
  { graph, nodeField }: { graph: Graph; nodeField?: string },
  filter: Filter,
  options: QueryOptions,
): Promise<Activity> {
  if (nodeField === undefined) return { total: await log.count({ filter }, options), nodes: new Map(), strangers: [] };
  const by = nodeField === AUDIT_NODES ? [nodeField, 'level', 'event'] : [nodeField, 'level'];
  const { total, groups } = await log.group({ filter, by, limit: EVERY_GROUP }, options);
  const known = nodesByName(graph);
  const nodes = new Map<string, NodeActivity>();
  const strangers = new Set<string>();

  for (const { values, count, firstIndex } of groups) {
    const [named, level, event] = values;
    const names = namesIn(named, nodeField);
    if (known.get(String(event))?.kind === 'event') names.push(String(event));
    for (const name of names) {
      const id = known.get(name)?.id;
      if (id === undefined) {
        strangers.add(name);
        continue;
      }
      const activity = nodes.get(id) ?? { name, records: 0, errors: 0, warnings: 0, firstIndex };
      nodes.set(id, activity);
      activity.records += count;
      activity.firstIndex = Math.min(activity.firstIndex, firstIndex);
      if (level === 'warn') activity.warnings += count;
      if (level !== 'error' && level !== 'fatal') continue;
      activity.errors += count;
      activity.firstErrorIndex = Math.min(activity.firstErrorIndex ?? firstIndex, firstIndex);
    }
  }
  return { total, nodes, strangers: [...strangers] };
}
