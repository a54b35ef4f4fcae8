import { EVERYTHING } from '../../log/filter/filter.ts';
import type { Activity } from '../../workspace/topology/activity.ts';
import { fitsLog } from '../../workspace/topology/coverage.ts';
import { BOUND_HOPS, type Graph, type GraphNode, subgraph } from '../../workspace/topology/graph.ts';
import type { Model } from '../../workspace/topology/model.ts';
import { termForNode } from '../../workspace/topology/naming.ts';
import { selectedReach, stepAt, visibleGraph } from '../../workspace/topology/scene.ts';
import { shownBy } from '../inputs.ts';
import { shortened } from '../outputs.ts';
import { type Result, type VerbContext, withinBudget } from '../verb.ts';
import type { TopologyInput } from './input.ts';

const LISTED_STRANGERS = 20;
const STEP_CHARS = 200;

/** The nodes, unless the call only stepped, and the steps when it named a record. */
export async function describeScene(model: Model, input: TopologyInput, context: VerbContext): Promise<Result> {
  const { topology, logs, view } = context.workspace;
  const scene = topology.scene.get();
  const visible = visibleGraph(model.graph, scene);
  const reach = selectedReach(visible, scene);
  const isStepping = (input.recordIndex !== undefined || input.step !== undefined) && !input.select && !input.focus;
  const filter = logs.current.get() && (await shownBy(view.current.get().scope, context));
  const activity = filter && !isStepping ? await topology.activity(model, filter, context.query) : undefined;
  const selected = visible.nodes.find(({ id }) => id === scene.selected);
  const name = selected && (activity?.nodes.get(selected.id)?.name ?? selected.id);
  const listed = reach ? subgraph(visible, ({ id }) => reach.ids.has(id)) : visible;
  return {
    graphml: model.file,
    inferred: isStepping ? undefined : model.basis,
    by: model.nodeField,
    selected: selected?.id ?? null,
    where: selected && name && model.nodeField ? termForNode(selected, name, model.nodeField) : undefined,
    scope: scene.scope,
    bounded: reach?.bounded ? `Routes stop after ${BOUND_HOPS} hops. routeBound: false follows all.` : undefined,
    focus: scene.focus.map((focus) => focus.name),
    visibleNodes: visible.nodes.length,
    totalNodes: model.graph.nodes.length,
    ...(isStepping ? {} : describeNodes(listed, activity, context.budgetChars / 3)),
    ...(await describePath(model, input.recordIndex !== undefined, context)),
  };
}

function describeNodes({ nodes, edges }: Graph, activity: Activity | undefined, budgetChars: number): Result {
  const targets = new Map(nodes.map(({ id }) => [id, [] as string[]]));
  for (const { from, to } of edges) targets.get(from)!.push(to);
  const errorsOf = ({ id }: GraphNode): number => activity?.nodes.get(id)?.errors ?? 0;
  const all = nodes
    .toSorted((a, b) => errorsOf(b) - errorsOf(a))
    .map(({ id, label, kind, className }) => {
      const { records = 0, errors, warnings, firstErrorIndex } = activity?.nodes.get(id) ?? {};
      return {
        id,
        label,
        kind: kind === 'node' ? undefined : kind,
        class: className,
        records: activity && records,
        errors: errors || undefined,
        warnings: warnings || undefined,
        firstError: firstErrorIndex === undefined ? undefined : { recordIndex: firstErrorIndex },
        to: targets.get(id)!.length > 0 ? targets.get(id) : undefined,
      };
    });
  const listed = withinBudget(all, budgetChars);
  const left = all.length - listed.length;
  return { nodes: listed, moreNodes: left > 0 ? `${left} more. Select a node to list its scope.` : undefined };
}

async function describePath(model: Model, withSteps: boolean, context: VerbContext): Promise<Result> {
  const { topology, flags } = context.workspace;
  const recordIndex = topology.recordIndex.get();
  if (recordIndex === null) return {};
  const path = await topology.path(model, recordIndex, context.query);
  const at = stepAt(path, topology.scene.get().step);
  const steps = path.steps.map(({ level, text, ...step }) => ({
    ...step,
    level: level ?? undefined,
    text: shortened(text, STEP_CHARS),
  }));
  const listed = withinBudget(steps, context.budgetChars / 3);
  const flag = flags.all.get().find((each) => each.recordIndex === recordIndex);
  return {
    recordIndex,
    position: path.before + at + 1,
    of: path.before + steps.length + path.after,
    currentNode: path.steps[at]!.node,
    logged: shortened(path.steps[at]!.text, 5 * STEP_CHARS),
    finding: flag?.note || undefined,
    ...(withSteps && { steps: listed, note: path.note }),
    moreSteps: withSteps && listed.length < steps.length ? `Only ${listed.length} are listed. Use step.` : undefined,
  };
}

export function describeStrangers({ strangers }: Activity): Result {
  return {
    loggedButNotInTopology: strangers.slice(0, LISTED_STRANGERS),
    moreLoggedButNotInTopology: strangers.length > LISTED_STRANGERS ? strangers.length - LISTED_STRANGERS : undefined,
  };
}

/** The GraphML that has just been opened, and whether it is of the open log. */
export async function describeGraphml({ workspace: { topology, logs }, query }: VerbContext): Promise<Result> {
  const model = await topology.load(topology.scene.get().by, query);
  const { nodes, edges } = model.graph;
  const size = { graphml: model.file, nodes: nodes.length, edges: edges.length };
  if (!logs.current.get()) return { ...size, appliesToOpenLog: null };
  const activity = await topology.activity(model, EVERYTHING, query);
  return { ...size, appliesToOpenLog: fitsLog(activity), ...describeStrangers(activity) };
}

/** The section of `context`. */
export async function topologySection({ workspace: { topology } }: VerbContext): Promise<Result | undefined> {
  const named = await topology.graphml.named();
  const { selected, focus } = topology.scene.get();
  const saved = topology.focuses.all.get().map(({ name }) => name);
  if (!named && selected === null && saved.length === 0) return undefined;
  return {
    graphml: named?.state === 'granted' ? named.written : undefined,
    offered: named?.state === 'offered' ? `${named.written} is outside the project. Open it to use it.` : undefined,
    warning: named?.state === 'failed' ? named.problem : undefined,
    selected: selected ?? undefined,
    focus: focus.at(-1)?.name,
    savedFocuses: saved.length > 0 ? saved : undefined,
  };
}
