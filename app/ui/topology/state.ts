import { type Accessor, createMemo } from 'solid-js';
import type { Activity } from '../../workspace/topology/activity.ts';
import type { Graph, GraphNode, Reach } from '../../workspace/topology/graph.ts';
import type { Model } from '../../workspace/topology/model.ts';
import { termForNode } from '../../workspace/topology/naming.ts';
import type { Path } from '../../workspace/topology/path.ts';
import {
  focusOnSelection,
  type Scene,
  selectedReach,
  selectNode,
  stepAt,
  stepTo,
  visibleGraph,
} from '../../workspace/topology/scene.ts';
import { isSame } from '../../workspace/view.ts';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { attempt } from '../widgets/Toasts.tsx';

/** A loaded graph as the tab's parts see it, with what a person can do to it. */
export interface GraphState {
  model: Accessor<Model>;
  scene: Accessor<Scene>;
  visible: Accessor<Graph>;
  /** Under the view's filter. */
  activity: Accessor<Activity | undefined>;
  path: Accessor<Path | undefined>;
  /** The current step's position in the path. */
  at: Accessor<number>;
  selected: Accessor<GraphNode | undefined>;
  /** What the selected node logged. */
  logged: Accessor<ReturnType<Activity['nodes']['get']>>;
  reach: Accessor<Reach | undefined>;
  /** Why the counts or the path are missing. */
  problem: Accessor<string | undefined>;
  change(this: void, change: Partial<Scene>): void;
  select(this: void, id: string | null): void;
  focus(this: void): void;
  stepTo(this: void, position: number): void;
  /** Marks the path of the selected node's first error, or else of its first record. */
  stepThrough(this: void): void;
  showRecords(this: void, node: GraphNode, which?: 'errors' | 'warnings'): void;
}

export function createGraphState(model: Accessor<Model>): GraphState {
  const { topology } = useWorkspace();
  const scene = useAtom(topology.scene);
  const recordIndex = useAtom(topology.recordIndex);
  const visible = createMemo(() => visibleGraph(model().graph, scene()), undefined, { equals: isSame });
  const activity = createLogQuery((_, filter, options) =>
    model().nodeField === undefined ? undefined : topology.activity(model(), filter(), { ...options, partial: false }),
  );
  const path = createLogQuery((_log, _filter, options) => {
    const index = recordIndex();
    return index === null ? undefined : topology.path(model(), index, options);
  });
  // While the next record's path loads, the last one serves if the record is on it.
  const shownPath = createMemo(() => {
    const [loaded, index] = [path.value(), recordIndex()];
    return loaded && index !== null && loaded.steps.some((step) => step.recordIndex === index)
      ? { ...loaded, recordIndex: index }
      : undefined;
  });
  const selectedNode = createMemo(() => visible().nodes.find(({ id }) => id === scene().selected));
  const selectedLogged = createMemo(() => selectedNode() && activity.value()?.nodes.get(selectedNode()!.id));
  const change: GraphState['change'] = (next) => void topology.show(next);
  const rearrange = ({ selected, focus, scaffolding }: Scene): void => change({ selected, focus, scaffolding });

  return {
    model,
    scene,
    visible,
    change,
    activity: activity.value,
    path: shownPath,
    at: createMemo(() => (shownPath() ? stepAt(shownPath()!, scene().step) : 0)),
    selected: selectedNode,
    logged: selectedLogged,
    reach: createMemo(() => selectedReach(visible(), scene())),
    problem: () => activity.error() ?? path.error(),
    select: (id) => (id === null ? change({ selected: null }) : rearrange(selectNode(model().graph, scene(), id))),
    focus: () => void attempt(() => rearrange(focusOnSelection(model().graph, scene()))),
    stepTo: (position) =>
      void (shownPath() && topology.show({ step: stepTo(shownPath()!, position) }, { replace: true })),
    stepThrough() {
      const { firstErrorIndex, firstIndex } = selectedLogged()!;
      change({ step: { recordIndex: firstErrorIndex ?? firstIndex, at: -1 }, selected: null });
    },
    showRecords(node, which) {
      const logged = activity.value()?.nodes.get(node.id);
      if (!logged) return;
      const terms = [termForNode(node, logged.name, model().nodeField!)];
      if (which) terms.push(which === 'errors' ? 'level>=error' : 'level:warn');
      const first = which ? (which === 'errors' ? logged.firstErrorIndex : undefined) : logged.firstIndex;
      void attempt(() => topology.showRecords(terms.join(' '), first));
    },
  };
}
