// The commands that need the drawn graph. From another tab, they wait for it to be drawn.
import ChevronDown from 'lucide-solid/icons/chevron-down';
import ChevronUp from 'lucide-solid/icons/chevron-up';
import FileCode from 'lucide-solid/icons/file-code';
import Focus from 'lucide-solid/icons/focus';
import List from 'lucide-solid/icons/list';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Route from 'lucide-solid/icons/route';
import Maximize from 'lucide-solid/icons/scan';
import Waypoints from 'lucide-solid/icons/waypoints';
import X from 'lucide-solid/icons/x';
import { type Accessor, createSignal } from 'solid-js';
import { BOUND_HOPS, SCOPES, titleOf } from '../../workspace/topology/graph.ts';
import { waitingFor } from '../pointing/waiting-for.ts';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import type { Camera } from './camera.ts';
import type { GraphState } from './state.ts';

export const ZOOM_STEP = 1.3;

export const [shownGraph, setShownGraph] = createSignal<GraphState>();
/** Set once the canvas has been measured. */
export const [shownCamera, setShownCamera] = createSignal<Camera>();

const graphWith = (has: (state: GraphState) => unknown) => (): GraphState | undefined =>
  shownGraph() && has(shownGraph()!) ? shownGraph() : undefined;

const withGraph = waitingFor(shownGraph, 'There is no graph yet. Open a GraphML, or choose a field that names nodes.');
const withCamera = waitingFor(shownCamera, 'No graph is drawn. The Topology tab says why.');
const withNode = waitingFor(
  graphWith(({ selected }) => selected()),
  'Select a node of the graph first.',
);
const withLogged = waitingFor(
  graphWith(({ logged }) => logged()),
  'The selected node has no records in this view.',
);
const withPath = waitingFor(
  graphWith(({ path }) => path()),
  'Select a record that passes through the graph first.',
);

export function useGraphCommands(): Accessor<Omit<Command, 'group'>[]> {
  const workspace = useWorkspace();
  const { topology, view } = workspace;
  const scene = useAtom(topology.scene);
  const recordIndex = useAtom(topology.recordIndex);

  const selectOne = ({ visible, select }: GraphState): Promise<void> =>
    askWhich(
      'node',
      visible().nodes.map((node) => ({ title: titleOf(node), icon: Waypoints, run: () => select(node.id) })),
    );

  const goToStep = ({ path, stepTo }: GraphState): Promise<void> =>
    askWhich(
      'step',
      path()!.steps.map(({ node, text }, position) => ({
        title: `${path()!.before + position + 1}. ${node ?? 'no node'}`,
        hint: text.slice(0, 200),
        icon: Route,
        run: () => stepTo(position),
      })),
    );

  async function openSource({ selected }: GraphState): Promise<void> {
    const fqn = selected()!.className;
    if (!fqn) throw new Error('This node names no class, so it has no source to show.');
    const { file, line } = await workspace.source.read({ fqn });
    await workspace.source.show(file, line);
  }

  function ofNode(): Omit<Command, 'group'>[] {
    const { selected, scope: current, routeBound } = scene();
    const logged = shownGraph()?.logged();
    return [
      { title: 'Focus on the selected node’s scope', icon: Focus, keys: '.', run: withNode(({ focus }) => focus()) },
      {
        title: 'Step through the node’s first error or record',
        icon: Route,
        run: withLogged(({ stepThrough }) => stepThrough()),
      },
      ...(['records', 'warnings', 'errors'] as const)
        .filter((which) => logged?.[which] !== 0)
        .map((which) => ({
          title: `Show the node’s ${which}`,
          run: withLogged((state) => state.showRecords(state.selected()!, which === 'records' ? undefined : which)),
        })),
      ...SCOPES.filter((scope) => scope !== current).map((scope) => ({
        title: `Set the node’s scope to ${scope}`,
        run: () => topology.show({ scope }),
      })),
      ...(current === 'routes'
        ? [
            {
              title: routeBound ? 'Follow the routes to their ends' : `Stop the routes after ${BOUND_HOPS} hops`,
              run: () => topology.show({ routeBound: !routeBound }),
            },
          ]
        : []),
      { title: 'Open the node’s class in the Source tab', icon: FileCode, run: withNode(openSource) },
      { title: 'Clear the selected node', icon: X, run: () => topology.show({ selected: null }) },
    ].map((command) => ({ ...command, hint: selected ?? undefined, disabled: selected === null }));
  }

  const stepBy = (distance: number): Command['run'] => withPath(({ at, stepTo }) => stepTo(at() + distance));

  return () => [
    { title: 'Zoom in on the graph', icon: Plus, keys: '+', run: withCamera((camera) => camera.zoom(ZOOM_STEP)) },
    { title: 'Zoom out of the graph', icon: Minus, keys: '-', run: withCamera((camera) => camera.zoom(1 / ZOOM_STEP)) },
    { title: 'Fit the graph', icon: Maximize, keys: 'z', run: () => topology.fit() },
    { title: 'Select a node…', icon: Waypoints, run: withGraph(selectOne) },
    ...ofNode(),
    ...[
      { title: 'Next step of the path', icon: ChevronDown, keys: '>', run: stepBy(1) },
      { title: 'Previous step of the path', icon: ChevronUp, keys: '<', run: stepBy(-1) },
      { title: 'Go to a step of the path…', icon: Route, run: withPath(goToStep) },
      {
        title: 'Show the path’s record',
        icon: List,
        run: () => view.show({ tab: 'records', selected: recordIndex() }),
      },
      { title: 'Clear the path', icon: X, run: () => topology.show({ step: null }) },
    ].map((command) => ({ ...command, disabled: recordIndex() === null })),
  ];
}
