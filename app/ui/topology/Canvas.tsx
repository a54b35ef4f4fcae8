import Maximize from 'lucide-solid/icons/scan';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import { createEffect, createMemo, createSelector, createUniqueId, For, type JSX, on, onCleanup, Show } from 'solid-js';
import type { Edge } from '../../workspace/topology/graph.ts';
import type { Layout } from '../../workspace/topology/layout.ts';
import { marksOf } from '../../workspace/topology/scene.ts';
import { takeIdleFocus } from '../pointing/idle-focus.ts';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { IconButton } from '../widgets/Button.tsx';
import { createCamera } from './camera.ts';
import { setShownCamera, ZOOM_STEP } from './graph-commands.ts';
import { NodeShape } from './NodeShape.tsx';
import type { GraphState } from './state.ts';

const PAN_PX = 80;

const DIRECTIONS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function Canvas(props: { state: GraphState; layout: Layout }): JSX.Element {
  let canvas!: HTMLDivElement;
  const { state } = props;
  const { topology } = useWorkspace();
  const prefix = createUniqueId();
  const layout = createMemo(() => props.layout);
  const camera = createCamera(() => canvas, layout);
  const nodes = createMemo(() => new Map(state.visible().nodes.map((node) => [node.id, node])));
  const ids = createMemo(() => [...layout().boxes.keys()].filter((id) => nodes().has(id)));
  const marks = createMemo(() => marksOf(state.path()));
  const step = createMemo(() => state.path()?.steps[state.at()]);
  const selectedId = createMemo(() => state.selected()?.id);
  const currentId = createMemo(() => step()?.node ?? undefined);
  const isSelected = createSelector(selectedId);
  const isCurrent = createSelector(currentId);
  const isDim = (id: string): boolean => state.reach()?.ids.has(id) === false;
  const isMeasured = createMemo(() => camera.width() > 0 && camera.height() > 0);

  function reveal(id: string | undefined): void {
    const box = id === undefined ? undefined : layout().boxes.get(id);
    if (box && isMeasured()) camera.reveal(box);
  }
  createEffect(on(layout, camera.fit));
  createEffect(on([currentId, isMeasured, layout], ([id]) => reveal(id)));
  createEffect(on([selectedId, isMeasured, layout], ([id]) => reveal(id)));
  createEffect(on(useAtom(topology.fits), camera.fit, { defer: true }));
  createEffect(() => isMeasured() && setShownCamera(camera));
  onCleanup(() => setShownCamera());

  const zoomIn = (): void => camera.zoom(ZOOM_STEP);
  const zoomOut = (): void => camera.zoom(1 / ZOOM_STEP);

  function onKeyDown(event: KeyboardEvent): void {
    const [direction, selected] = [DIRECTIONS[event.key], state.selected()];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction && event.shiftKey) camera.pan(-direction[0] * PAN_PX, -direction[1] * PAN_PX);
    else if (direction) state.select((selected ? nearest(layout(), selected.id, direction) : ids()[0]) ?? null);
    else if (event.key === 'Enter' && selected) state.showRecords(selected);
    else if (event.key === 'Escape' && selected) state.select(null);
    else return;
    event.preventDefault();
  }

  function onPointerDown(down: PointerEvent): void {
    const id = (down.target as Element).closest<SVGElement>('[data-node]')?.dataset.node ?? null;
    canvas.focus({ preventScroll: true });
    camera.drag(down, () => state.select(id));
  }

  const toneOf = (edge: Edge): string | undefined =>
    isDim(edge.from) || isDim(edge.to) ? 'dim' : marks().follows(edge) ? 'path' : state.reach() && 'near';
  const transform = (): string => `translate(${camera.place().x} ${camera.place().y}) scale(${camera.place().scale})`;

  return (
    <div class="graph-stage" data-spot="topology">
      <div
        ref={(element) => takeIdleFocus((canvas = element))}
        class="graph-canvas"
        role="listbox"
        tabindex="0"
        aria-label="Nodes of the graph"
        aria-activedescendant={selectedId() === undefined ? undefined : `${prefix}-${ids().indexOf(selectedId()!)}`}
        data-far={camera.place().scale < 0.25}
        on:pointerdown={onPointerDown}
        on:wheel={{ handleEvent: camera.onWheel, passive: false }}
        onDblClick={() => (state.selected() ? state.showRecords(state.selected()!) : camera.fit())}
        onKeyDown={onKeyDown}
      >
        <svg role="none" data-pans>
          <g transform={transform()}>
            <For each={layout().routes}>
              {(route) => (
                <g class="graph-edge" data-edge-tone={toneOf(route)}>
                  <path d={route.line} />
                  <path d={route.arrow} />
                </g>
              )}
            </For>
            <For each={ids()}>
              {(id, at) => (
                <Show when={nodes().get(id)}>
                  {(node) => (
                    <g
                      id={`${prefix}-${at()}`}
                      class="graph-node"
                      role="option"
                      aria-selected={isSelected(id)}
                      aria-current={isCurrent(id) ? 'step' : undefined}
                      data-node={id}
                      data-dim={isDim(id)}
                      data-on-path={marks().order.has(id)}
                      data-spot={`topology:node:${id}`}
                    >
                      <NodeShape
                        activity={state.activity()}
                        node={node()}
                        box={layout().boxes.get(id)!}
                        step={marks().order.get(id)}
                      />
                    </g>
                  )}
                </Show>
              )}
            </For>
          </g>
        </svg>
      </div>
      <div class="toolbar graph-foot">
        <p class="grow truncate">
          <Show when={state.scene().callout && step()}>
            {(now) => (
              <>
                <strong>{now().node}</strong> <span class="mono muted">{now().text.slice(0, 300)}</span>
              </>
            )}
          </Show>
        </p>
        <IconButton small icon={Minus} label="Zoom out" keys="-" onClick={zoomOut} />
        <IconButton small icon={Plus} label="Zoom in" keys="+" onClick={zoomIn} />
        <IconButton small icon={Maximize} label="Fit the graph" keys="z" onClick={camera.fit} />
      </div>
    </div>
  );
}

/** The node that an arrow key leads to, favouring those straight ahead. With none that way, the same one. */
function nearest({ boxes }: Layout, id: string, [dx, dy]: [number, number]): string {
  const from = boxes.get(id);
  let best = { id, cost: Infinity };
  for (const [other, box] of from ? boxes : []) {
    const x = box.x + box.width / 2 - from!.x - from!.width / 2;
    const y = box.y - from!.y;
    const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy + y * dx)];
    if (ahead > 1 && ahead + 3 * aside < best.cost) best = { id: other, cost: ahead + 3 * aside };
  }
  return best.id;
}
