import type { Log, QueryOptions } from '../../log/log.ts';
import { requireFields } from '../../log/require-fields.ts';
import type { Graph } from './graph.ts';
import { inferGraph } from './infer.ts';
import { nodeFieldOf, traceFieldsOf } from './naming.ts';

/** A graph, and how the open log's records map onto it. */
export interface Model {
  graph: Graph;
  /** The GraphML file's name. Absent for an inferred graph. */
  file?: string;
  /** How an inferred graph was arrived at. */
  basis?: string;
  /** The field that names a record's node, if the log has one. */
  nodeField?: string;
  traceFields: string[];
}

export async function loadModel(
  log: Log | undefined,
  declared: { graph: Graph; file: string } | null,
  chosenField: string | undefined,
  options: QueryOptions,
): Promise<Model> {
  if (!log && declared) return { ...declared, traceFields: [] };
  if (!log) throw new Error('No log or GraphML is open. Open one first.');
  const traceFields = traceFieldsOf(await log.fields(options));
  if (chosenField !== undefined) await requireFields(log, [chosenField], options);
  const nodeField = chosenField ?? (await nodeFieldOf(log, declared?.graph ?? null, options));
  if (declared) return { ...declared, nodeField, traceFields };
  if (nodeField === undefined) {
    throw new Error(
      'No GraphML is open, and no field of this log seems to name a service or a component. Open a GraphML file, or say by which field to make nodes.',
    );
  }
  return { ...(await inferGraph(log, nodeField, traceFields, options)), nodeField, traceFields };
}
