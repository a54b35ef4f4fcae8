// Guesses a graph from a log that comes with none.
import { EVERYTHING, type Filter } from '../../log/filter/filter.ts';
import { type Column, type Log, type QueryOptions, ValueKind } from '../../log/log.ts';
import { inSteps, type Pace, pacer } from '../../log/pace.ts';
import { EVERY_GROUP, namesIn } from './activity.ts';
import { type Edge, type Graph, type GraphNode, toGraph } from './graph.ts';
import { AUDIT_NODES, isId } from './naming.ts';

const MAX_NODES = 5000;
/** Edges come from this many records at most, which bounds the memory that their ids take. */
const EDGE_RECORDS = 2_000_000;
const SPAN_FIELD = /(?:^|[._])(?<!parent.)span[._-]?id$|^@sp$/i;
const PARENT_FIELD = /(?:^|[._])parent[._-]?(?:span[._-]?)?id$|^@ps$/i;
const NONE = -1;

export interface Inferred {
  graph: Graph;
  /** How it was arrived at, for whoever must judge how far to trust it. */
  basis: string;
}

export async function inferGraph(
  log: Log,
  nodeField: string,
  traceFields: string[],
  options: QueryOptions,
): Promise<Inferred> {
  if (nodeField === AUDIT_NODES) return inferFromCycles(log, options);
  const { groups, groupCount } = await log.group({ filter: EVERYTHING, by: [nodeField], limit: MAX_NODES }, options);
  if (groupCount > MAX_NODES) {
    throw new Error(
      `${nodeField} has ${groupCount} values, and a graph can have ${MAX_NODES} nodes. Use another field.`,
    );
  }
  // In order of appearance, so that the picture stays put as a followed log grows.
  const nodes = groups
    .toSorted((a, b) => a.firstIndex - b.firstIndex)
    .flatMap(({ values }) => namesIn(values[0], nodeField))
    .map((id): GraphNode => ({ id, kind: 'node' }));
  const opening = `Inferred from the log: a node for each ${nodeField}`;
  if (traceFields.length === 0) {
    return {
      graph: toGraph(nodes, []),
      basis: `${opening}. No record has a trace or request id, so there are no edges.`,
    };
  }

  const names = (await log.fields(options)).map(({ name }) => name);
  const spanFields = [SPAN_FIELD, PARENT_FIELD].flatMap((pattern) => names.find((name) => pattern.test(name)) ?? []);
  const isCut = log.state.get().records > EDGE_RECORDS;
  const filter: Filter = isCut ? { kind: 'indexes', first: 0, last: EDGE_RECORDS - 1 } : EVERYTHING;
  const pace = pacer(options.signal);
  const read = async (fields: string[]): Promise<Column[]> =>
    (await log.columns({ filter, fields: [nodeField, ...fields] }, options)).columns;

  const calls = spanFields.length === 2 ? await edgesOfSpans(await read(spanFields), pace) : [];
  const edges = calls.length > 0 ? calls : await edgesOfTraces(await read(traceFields), pace);
  const rule =
    calls.length > 0
      ? 'from a span to its child'
      : `to each node from the one that logged just before it joined a ${traceFields[0]}. That shows order, not who called whom`;
  const extent = isCut ? ` Edges are from the first ${EDGE_RECORDS / 1e6} million records.` : '';
  return { graph: toGraph(nodes, edges), basis: `${opening}, and an edge ${rule}.${extent}` };
}

async function inferFromCycles(log: Log, options: QueryOptions): Promise<Inferred> {
  const { groups } = await log.group({ filter: EVERYTHING, by: ['event', AUDIT_NODES], limit: EVERY_GROUP }, options);
  const nodes: GraphNode[] = [];
  const edges: Edge[] = [];
  for (const { values } of groups) {
    const cycle = [
      ...namesIn(values[0], 'event').map((id): GraphNode => ({ id, kind: 'event' })),
      ...namesIn(values[1], AUDIT_NODES).map((id): GraphNode => ({ id, kind: 'node' })),
    ];
    cycle.forEach((node, at) => {
      nodes.push(node);
      if (at > 0) edges.push({ from: cycle[at - 1]!.id, to: node.id });
    });
  }
  const basis =
    'Inferred from the log: an edge joins nodes that logged one after the other. That shows order, not wiring.';
  return { graph: toGraph(nodes, edges), basis };
}

/** Each row's value as a position in `texts`, or `NONE`. */
interface Coded {
  codes: Int32Array;
  texts: string[];
}

/** Gives equal values one code across the columns, of which each row takes the first that it has. */
async function encode(columns: Column[], accepts: (text: string) => boolean, pace: Pace): Promise<Coded> {
  const codes = new Int32Array(columns[0]!.kinds.length).fill(NONE);
  const dictionary = new Map<string, number>();
  function codeOf(text: string): number {
    if (!accepts(text)) return NONE;
    return dictionary.get(text) ?? dictionary.set(text, dictionary.size).size - 1;
  }
  for (const { kinds, values, texts } of columns) {
    const ofText = new Int32Array(texts.length);
    await inSteps(texts.length, pace, (from, to) => {
      for (let at = from; at < to; at++) ofText[at] = codeOf(texts[at]!);
    });
    await inSteps(codes.length, pace, (from, to) => {
      for (let row = from; row < to; row++) {
        if (codes[row] !== NONE) continue;
        if (kinds[row] === ValueKind.text) codes[row] = ofText[values[row]!]!;
        else if (kinds[row] === ValueKind.number) codes[row] = codeOf(String(values[row]));
      }
    });
  }
  return { codes, texts: [...dictionary.keys()] };
}

/** Edges between coded nodes. */
function edgeSet({ texts }: Coded): { add(from: number, to: number): void; list(): Edge[] } {
  const pairs = new Set<number>();
  return {
    add(from, to) {
      if (from !== to) pairs.add(from * texts.length + to);
    },
    list: () =>
      [...pairs].map((pair) => ({ from: texts[Math.floor(pair / texts.length)]!, to: texts[pair % texts.length]! })),
  };
}

async function edgesOfSpans([nodeColumn, spanColumn, parentColumn]: Column[], pace: Pace): Promise<Edge[]> {
  const nodes = await encode([nodeColumn!], Boolean, pace);
  const spans = await encode([spanColumn!], isId, pace);
  const parents = await encode([parentColumn!], isId, pace);
  const owners = new Map<string | undefined, number>();
  const edges = edgeSet(nodes);
  await inSteps(nodes.codes.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      if (spans.codes[row] !== NONE && nodes.codes[row] !== NONE)
        owners.set(spans.texts[spans.codes[row]!], nodes.codes[row]!);
    }
  });
  await inSteps(nodes.codes.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      if (parents.codes[row] === NONE || nodes.codes[row] === NONE) continue;
      const caller = owners.get(parents.texts[parents.codes[row]!]);
      if (caller !== undefined) edges.add(caller, nodes.codes[row]!);
    }
  });
  return edges.list();
}

async function edgesOfTraces([nodeColumn, ...traceColumns]: Column[], pace: Pace): Promise<Edge[]> {
  const nodes = await encode([nodeColumn!], Boolean, pace);
  const traces = await encode(traceColumns, isId, pace);
  const rows = nodes.codes.length;
  // Each trace becomes a linked list of its rows.
  const firstRow = new Int32Array(traces.texts.length).fill(NONE);
  const nextRow = new Int32Array(rows);
  for (let row = rows - 1; row >= 0; row--) {
    const trace = traces.codes[row]!;
    if (trace === NONE || nodes.codes[row] === NONE) continue;
    nextRow[row] = firstRow[trace]!;
    firstRow[trace] = row;
  }
  const lastTraceOf = new Int32Array(nodes.texts.length).fill(NONE);
  const edges = edgeSet(nodes);
  await inSteps(firstRow.length, pace, (from, to) => {
    for (let trace = from; trace < to; trace++) {
      for (let row = firstRow[trace]!, previous = NONE; row !== NONE; row = nextRow[row]!) {
        const node = nodes.codes[row]!;
        if (previous !== NONE && lastTraceOf[node] !== trace) edges.add(previous, node);
        lastTraceOf[node] = trace;
        previous = node;
      }
    }
  });
  return edges.list();
}
