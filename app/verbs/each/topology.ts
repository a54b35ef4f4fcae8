import { requireNode } from '../../workspace/topology/graph.ts';
import { focusOnSelection, type Scene, selectNode, stepAt, stepTo } from '../../workspace/topology/scene.ts';
import type { Model } from '../../workspace/topology/model.ts';
import type { Topology } from '../../workspace/topology/topology.ts';
import { topologyInput, type TopologyInput } from '../topology/input.ts';
import { describeScene } from '../topology/result.ts';
import { defineVerb, type VerbContext } from '../verb.ts';

export const topology = defineVerb({
  name: 'topology',
  description:
    'Show the graph of services or nodes (from GraphML, else inferred from trace ids). Returns edges and each node’s record and error counts under the view’s filter. Omitted settings are kept.',
  input: topologyInput,
  effect: () => 'view',
  async run(input, context) {
    const { workspace, query } = context;
    const was = workspace.topology.scene.get();
    const by = input.by === undefined ? was.by : (input.by ?? undefined);
    const model = await workspace.topology.load(by, query);
    const { step: _, ...change } = arrange({ ...was, by }, input, model, workspace.topology);
    const step = await stepFor(input, model, context);
    await workspace.topology.show({ ...change, ...step });
    const { saveFocusAs: name, rationale } = input;
    if (name !== undefined) await workspace.topology.saveFocus(model.graph, { name, rationale });
    if (input.fit) workspace.topology.fit();
    return describeScene(model, input, context);
  },
});

/** Leaves any focus first, then selects, then focuses, so that one call can move from one focus to another. */
function arrange(was: Scene, input: TopologyInput, { graph }: Model, { focuses }: Topology): Scene {
  const { select, focus, pop, showAll } = input;
  let scene: Scene = {
    ...was,
    scope: input.scope ?? was.scope,
    routeBound: input.routeBound ?? was.routeBound,
    orientation: input.orientation ?? was.orientation,
    scaffolding: input.scaffolding ?? was.scaffolding,
    source: input.source ?? was.source,
    sync: input.sync ?? was.sync,
    callout: input.callout ?? was.callout,
  };
  if (showAll || pop === 'all' || focus === false) scene.focus = [];
  else if (pop) scene.focus = scene.focus.slice(0, -1);
  if (typeof focus === 'string') scene.focus = [focuses.require(focus)];
  if (showAll || select === null) scene.selected = null;
  if (typeof select === 'string') scene = selectNode(graph, scene, requireNode(graph, select).id);
  return focus === true ? focusOnSelection(graph, scene) : scene;
}

async function stepFor(
  { recordIndex, step }: TopologyInput,
  model: Model,
  { workspace: { topology: shown }, query }: VerbContext,
): Promise<Partial<Scene>> {
  if (recordIndex === undefined && step === undefined) return {};
  const index = recordIndex ?? shown.recordIndex.get();
  if (index === null) throw new Error('No record is selected to step through. Give recordIndex too.');
  const path = await shown.path(model, index, query);
  const from = stepAt(path, recordIndex === undefined ? shown.scene.get().step : null);
  return { step: stepTo(path, from + (step ?? 0)) };
}
