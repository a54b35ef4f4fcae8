import FolderOpen from 'lucide-solid/icons/folder-open';
import Waypoints from 'lucide-solid/icons/waypoints';
import { createMemo, For, type JSX, Match, onCleanup, Show, Suspense, Switch } from 'solid-js';
import type { Model } from '../../workspace/topology/model.ts';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { useElementSize } from '../widgets/element-size.ts';
import { counted } from '../widgets/figures.ts';
import { lazyNamed } from '../widgets/lazy-named.ts';
import { Pane } from '../widgets/Pane.tsx';
import { EmptyState, ErrorNotice, ErrorState, LoadingState, Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { askNodeField, pickGraphml } from './actions.ts';
import { Canvas } from './Canvas.tsx';
import { useOfferedGraph } from './commands.ts';
import { setShownGraph } from './graph-commands.ts';
import { layOutAside } from './lay-out.ts';
import { NodeCard } from './NodeCard.tsx';
import { Overview } from './Overview.tsx';
import { createGraphState } from './state.ts';
import { Steps } from './Steps.tsx';
import { Toolbar } from './Toolbar.tsx';
import './topology.css';

const MAX_DRAWN = { nodes: 2000, edges: 6000 };

/** With less width, the graph takes all of it and the cards go below, with the source beside them. */
const NARROW_PX = 680;

const BESIDE = { name: 'graph-side', edge: 'left', size: 264, min: 220, max: 560 } as const;
const BELOW = { name: 'graph-below', edge: 'top', size: 170, min: 60, max: 560 } as const;
const BELOW_WITH_SOURCE = { ...BELOW, name: 'graph-below-source', size: 220 } as const;

const NodeSource = lazyNamed(() => import('./NodeSource.tsx'), 'NodeSource');

export function TopologyTab(): JSX.Element {
  const workspace = useWorkspace();
  const { topology } = workspace;
  const changed = useAtom(topology.graphml.changed);
  const scene = useAtom(topology.scene);
  const by = createMemo(() => scene().by);
  const offered = useOfferedGraph();
  const isChosen = useAtom(topology.graphml.isChosen);
  const model = createLogQuery((_log, _filter, options) =>
    changed() ? topology.load(by(), { ...options, partial: false }) : undefined,
  );
  const isUnreadable = (): boolean => isChosen() && !offered();

  return (
    <>
      <Show when={offered()}>
        {(path) => (
          <div class="graph-notice">
            <Notice
              actions={
                <Button small onClick={() => void attempt(() => topology.graphml.open(path()))}>
                  Open it
                </Button>
              }
            >
              The project names <code>{path()}</code> as its graph, which is outside its folder.
            </Notice>
          </div>
        )}
      </Show>
      <Switch>
        <Match when={model.value()}>{(loaded) => <GraphView model={loaded()} />}</Match>
        <Match when={model.error()}>
          <EmptyState
            icon={Waypoints}
            tone={isUnreadable() ? 'danger' : undefined}
            title={isUnreadable() ? 'The graph could not be read' : 'No graph to show'}
            text={model.error()}
          >
            <Button variant="primary" icon={FolderOpen} onClick={() => void attempt(() => pickGraphml(workspace))}>
              Open GraphML
            </Button>
            <Show
              when={isUnreadable()}
              fallback={<Button onClick={() => void attempt(() => askNodeField(workspace))}>Choose a field</Button>}
            >
              <Button onClick={() => void attempt(() => topology.graphml.close())}>Close the graph</Button>
            </Show>
          </EmptyState>
        </Match>
        <Match when>
          <LoadingState text="Building the graph" share={model.progress()} />
        </Match>
      </Switch>
    </>
  );
}

function GraphView(props: { model: Model }): JSX.Element {
  let element!: HTMLDivElement;
  const { width } = useElementSize(() => element);
  const isNarrow = createMemo(() => width() > 0 && width() < NARROW_PX);
  const state = createGraphState(() => props.model);
  setShownGraph(state);
  onCleanup(() => setShownGraph());
  const orientation = createMemo(() => state.scene().orientation);
  const size = (): { nodes: number; edges: number } => ({
    nodes: state.visible().nodes.length,
    edges: state.visible().edges.length,
  });
  const isTooLarge = (): boolean => size().nodes > MAX_DRAWN.nodes || size().edges > MAX_DRAWN.edges;
  const layout = createQuery(({ signal }) =>
    isTooLarge() ? undefined : layOutAside(state.visible(), orientation(), signal),
  );

  const hasSource = createMemo(() => state.scene().source);
  const source = (): JSX.Element => (
    <Suspense>
      <NodeSource state={state} />
    </Suspense>
  );

  return (
    <>
      <Toolbar state={state} />
      <div ref={element} class="graph" data-narrow={isNarrow()}>
        <div class="graph-main" aria-busy={layout.pending()}>
          <Switch>
            <Match when={isTooLarge()}>
              <EmptyState
                icon={Waypoints}
                title={`${counted(size().nodes, 'node')} and ${counted(size().edges, 'edge')} are too many to draw`}
                text={`The limit is ${counted(MAX_DRAWN.nodes, 'node')} and ${counted(MAX_DRAWN.edges, 'edge')}. Select a node in the list and focus on it.`}
              />
            </Match>
            <Match when={size().nodes === 0}>
              <EmptyState icon={Waypoints} title="No node to show" text="They are scaffolding, or outside this focus.">
                <Button onClick={() => state.change({ focus: [], scaffolding: true })}>Show them all</Button>
              </EmptyState>
            </Match>
            <Match when={layout.error()}>
              <ErrorState title="The graph could not be laid out" text={layout.error()} />
            </Match>
            <Match when={layout.value()}>{(laidOut) => <Canvas state={state} layout={laidOut()} />}</Match>
            <Match when>
              <LoadingState text={`Laying out ${counted(size().nodes, 'node')}`} />
            </Match>
          </Switch>
          <Show when={hasSource() && !isNarrow()}>
            <Pane
              name="node-source"
              label="Source of the node"
              class="graph-source"
              edge="top"
              size={230}
              min={100}
              max={900}
            >
              {source()}
            </Pane>
          </Show>
        </div>
        <For each={[isNarrow() ? (hasSource() ? BELOW_WITH_SOURCE : BELOW) : BESIDE]}>
          {(place) => (
            <Pane label="About the graph" class="graph-side" {...place}>
              <div class="graph-cards">
                <ErrorNotice text={state.problem()} />
                <Show when={state.selected()}>{(node) => <NodeCard state={state} node={node()} />}</Show>
                <Show when={state.path()}>{(path) => <Steps state={state} path={path()} />}</Show>
                <Overview state={state} />
              </div>
              <Show when={place === BELOW_WITH_SOURCE}>
                <section class="graph-source-beside" aria-label="Source of the node">
                  {source()}
                </section>
              </Show>
            </Pane>
          )}
        </For>
      </div>
    </>
  );
}
