// The commands that need the drawn graph. From another tab, they wait for it to be drawn.
import ChevronDown from 'lucide-solid/icons/chevron-down';
import ChevronUp from 'lucide-solid/icons/chevron-up';
import Focus from 'lucide-solid/icons/focus';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Route from 'lucide-solid/icons/route';
import Maximize from 'lucide-solid/icons/scan';
import Waypoints from 'lucide-solid/icons/waypoints';
import X from 'lucide-solid/icons/x';
import { type Accessor, createSignal } from 'solid-js';
import { SCOPES, titleOf } from '../../workspace/topology/graph.ts';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import type { Camera } from './camera.ts';
import type { GraphState } from './state.ts';

export const ZOOM_STEP = 1.3;
const LONGEST_WAIT_MS = 30_000;

export const [shownGraph, setShownGraph] = createSignal<GraphState>();
/** Set once the canvas has been measured. */
export const [shownCamera, setShownCamera] = createSignal<Camera>();

function waitingFor<Part>(part: Accessor<Part | undefined>, missing: string) {
  return (act: (part: Part) => unknown) => async (): Promise<unknown> => {
    if (!part()) {
      const { settle } = await import('../pointing/waiting.ts');
      await settle({ quietMs: 900, limitMs: LONGEST_WAIT_MS, until: part });
    }
    const found = part();
    if (!found) throw new Error(missing);
    return act(found);
  };
}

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
  const { topology } = useWorkspace();
  const scene = useAtom(topology.scene);
  const recordIndex = useAtom(topology.recordIndex);

  const selectOne = ({ visible, select }: GraphState): Promise<void> =>
    askWhich(
      'node',
      visible().nodes.map((node) => ({ title: titleOf(node), icon: Waypoints, run: () => select(node.id) })),
    );

  function ofNode(): Omit<Command, 'group'>[] {
    const { selected, scope: current } = scene();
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
      { title: 'Clear the path', icon: X, run: () => topology.show({ step: null }) },
    ].map((command) => ({ ...command, disabled: recordIndex() === null })),
  ];
}
