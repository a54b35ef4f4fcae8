// Which fields of a log name a node, and which tie the records of one request together.
import { EVERYTHING, type Filter } from '../../log/filter/filter.ts';
import { termFor } from '../../log/filter/write.ts';
import type { FieldInfo, Log, QueryOptions } from '../../log/log.ts';
import type { FieldValue } from '../../log/record.ts';
import { type Graph, type GraphNode, nodesByName } from './graph.ts';

/** An audit record's list of the nodes that logged in it. */
export const AUDIT_NODES = 'nodeLogs';

/** From the widest reach to the narrowest. */
export const ID_FIELDS = [
  /(?:^|[._/-])trace(?:[._-]?id)?$|^@tr$/i,
  /(?:correlation|grouping)[._-]?id$/i,
  /(?:request|req|transaction|txn|operation)[._-]?id$|^(?:req|rid|request)$/i,
];
/** Best first. */
const NODE_FIELDS = [
  /(?:^|[._])(?:service|svc)(?:[._-]?name)?$/i,
  /(?:^|[._])(?:app|application|program|container|unit|syslog_identifier)(?:[._-]?name)?$/i,
  /(?:^|[._])(?:component|module|subsystem|node|process)(?:[._-]?name)?$|^name$/i,
  /^file$/,
  /(?:^|[._])(?:logger|sourcecontext|category|target|source)(?:[._-]?name)?$/i,
  /(?:^|[._])(?:host|pod)(?:[._-]?name)?$/i,
];
const TRIED_FIELDS = 5;

export const isId = (value: FieldValue | undefined): boolean =>
  (typeof value === 'string' || typeof value === 'number') && /[^\s0-]/.test(String(value));

function ranked(fields: FieldInfo[], patterns: RegExp[]): FieldInfo[] {
  const commonFirst = fields.toSorted((a, b) => b.share - a.share);
  return patterns.flatMap((pattern) => commonFirst.filter(({ name }) => pattern.test(name)));
}

/** The fields that hold the widest kind of id. Merged files may each spell it their own way. */
export function traceFieldsOf(fields: FieldInfo[]): string[] {
  const usable = fields.filter(({ examples }) => examples.some(isId));
  const widest = ID_FIELDS.find((pattern) => usable.some(({ name }) => pattern.test(name)));
  return ranked(usable, widest ? [widest] : []).map(({ name }) => name);
}

/** The field that most likely names a record's node: with a declared graph, the one that names most of its nodes. */
export async function nodeFieldOf(log: Log, graph: Graph | null, options: QueryOptions): Promise<string | undefined> {
  const { format, files } = log.state.get();
  if (format === 'fluxtion' || files.some((file) => file.format === 'fluxtion')) return AUDIT_NODES;
  const fields = (await log.fields(options)).filter(({ name }) => name !== 'file');
  if (files.length > 1) fields.push({ name: 'file', type: 'string', share: 1, distinct: files.length, examples: [] });
  const likely = ranked(fields, NODE_FIELDS).filter(({ type }) => type === 'string');
  const fallback = (likely.find(({ distinct }) => distinct > 1) ?? likely[0])?.name;
  if (!graph) return fallback;

  const known = nodesByName(graph);
  const isKnown = (value: FieldValue | undefined): boolean => known.has(String(value));
  const candidates = new Set([...fields.filter(({ examples }) => examples.some(isKnown)), ...likely]);
  let best = { name: fallback, named: 0 };
  for (const { name } of [...candidates].slice(0, TRIED_FIELDS)) {
    const { groups } = await log.group({ filter: EVERYTHING, by: [name], limit: 10_000 }, options);
    const named = groups.filter(({ values }) => isKnown(values[0])).length;
    if (named > best.named) best = { name, named };
  }
  return best.name;
}

export function anyEquals(fields: string[], value: string): Filter {
  return { kind: 'or', filters: fields.map((field) => ({ kind: 'equals', field, value })) };
}

/** The term of the filter language for a node's records. `name` is what the log calls it. */
export function termForNode(node: GraphNode, name: string, nodeField: string): string {
  if (nodeField !== AUDIT_NODES) return termFor(nodeField, name);
  if (node.kind === 'event') return termFor('event', name);
  return `${AUDIT_NODES}:/${JSON.stringify(name).replace(/\W/g, '\\$&')}/`;
}
