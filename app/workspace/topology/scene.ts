// What of a graph is shown, as plain data, and what follows from it.
import * as z from 'zod';
import { type Edge, type Graph, type Reach, reachOf, SCOPES, subgraph } from './graph.ts';
import type { Path } from './path.ts';

export const ORIENTATIONS = ['top_down', 'left_right'] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

export const focusSchema = z.object({ name: z.string(), nodes: z.array(z.string()), rationale: z.string().optional() });
export type Focus = z.infer<typeof focusSchema>;

const sceneShape = z.object({
  selected: z.string().nullable().catch(null),
  scope: z.enum(SCOPES).catch('neighbours'),
  routeBound: z.boolean().catch(true),
  /** Each lies within the one before. The last is what is shown. */
  focus: z.array(focusSchema).catch([]),
  orientation: z.enum(ORIENTATIONS).catch('top_down'),
  scaffolding: z.boolean().catch(false),
  /** Show the node's source beside the graph. */
  source: z.boolean().catch(false),
  /** Follow the view's selected record, rather than stay on that of `step`. */
  sync: z.boolean().catch(true),
  /** Show what the current step logged, under the graph. */
  callout: z.boolean().catch(true),
  step: z.object({ recordIndex: z.int(), at: z.int() }).nullable().catch(null),
  /** The field that names nodes, in place of the one that would be guessed. */
  by: z.string().optional().catch(undefined),
});
export type Scene = z.infer<typeof sceneShape>;
export const sceneSchema = sceneShape.catch(() => sceneShape.parse({}));

export function visibleGraph(graph: Graph, { focus, scaffolding }: Pick<Scene, 'focus' | 'scaffolding'>): Graph {
  const focused = focus.length > 0 ? new Set(focus.at(-1)!.nodes) : undefined;
  return subgraph(graph, (node) => (scaffolding || !node.scaffolding) && (focused?.has(node.id) ?? true));
}

/** The selected node's scope. Undefined when no visible node is selected. */
export function selectedReach(visible: Graph, { selected, scope, routeBound }: Scene): Reach | undefined {
  const node = visible.nodes.find(({ id }) => id === selected);
  return node && reachOf(visible, node.id, scope, routeBound);
}

/** The scene with only the selected node's scope left in it. */
export function focusOnSelection(graph: Graph, scene: Scene): Scene {
  const visible = visibleGraph(graph, scene);
  const reach = selectedReach(visible, scene);
  if (!reach) throw new Error('A focus keeps the scope of the selected node. Select a node first.');
  const name = scene.scope === 'node' ? scene.selected! : `${scene.scope} of ${scene.selected}`;
  return { ...scene, focus: [...scene.focus, { name, nodes: [...reach.ids] }] };
}

/** The scene with a node selected, out of any focus that hides it. */
export function selectNode(graph: Graph, scene: Scene, id: string): Scene {
  const hiding = scene.focus.findIndex(({ nodes }) => !nodes.includes(id));
  return {
    ...scene,
    selected: id,
    focus: hiding < 0 ? scene.focus : scene.focus.slice(0, hiding),
    scaffolding: scene.scaffolding || graph.nodes.some((node) => node.id === id && node.scaffolding === true),
  };
}

/** The position in `path.steps` of the current step. */
export function stepAt({ steps, recordIndex }: Path, step: Scene['step']): number {
  if (step && steps[step.at]?.recordIndex === recordIndex && step.recordIndex === recordIndex) return step.at;
  return Math.max(
    0,
    steps.findIndex((each) => each.recordIndex === recordIndex),
  );
}

/** The step at a position in `path.steps`, or at the nearer end. */
export function stepTo({ steps }: Path, position: number): Scene['step'] {
  const at = Math.max(0, Math.min(steps.length - 1, position));
  return { recordIndex: steps[at]!.recordIndex, at };
}

export interface Marks {
  /** For each node on the path, the number of its first step, from 1. */
  order: Map<string, number>;
  /** Whether an edge joins two nodes of the path. */
  follows: (edge: Edge) => boolean;
}

export function marksOf(path: Path | undefined): Marks {
  const order = new Map<string, number>();
  path?.steps.forEach(({ node }, at) => node !== null && !order.has(node) && order.set(node, path.before + at + 1));
  return { order, follows: ({ from, to }) => order.has(from) && order.has(to) };
}
