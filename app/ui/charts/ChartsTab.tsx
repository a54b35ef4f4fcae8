import ClockAlert from 'lucide-solid/icons/clock-exclamation-point';
import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, Show } from 'solid-js';
import type { TimeRange } from '../../log/time/buckets.ts';
import { type Chart, windowOf } from '../../workspace/charts/chart.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { useShownRange } from '../timeline/shown-range.ts';
import { EmptyState } from '../widgets/States.tsx';
import { ChartCard } from './ChartCard.tsx';
import { ChartsToolbar } from './ChartsToolbar.tsx';
import type { Cursor } from './cursor.ts';
import { NoCharts } from './NoCharts.tsx';
import { createViewport, type Viewport } from './viewport.ts';
import './charts.css';

/** One gesture is one step of back and forward. */
const GESTURE_MS = 300;

export function ChartsTab(): JSX.Element {
  const range = useShownRange();
  const { state } = useLog();
  return (
    <Show
      when={range()}
      fallback={
        <EmptyState
          icon={ClockAlert}
          title={state().phase === 'loading' ? 'No record has a time yet' : 'No record has a time'}
          text="A chart plots values over time. If this log does have times, choose or define its format in the log’s menu."
        />
      }
    >
      {(shown) => <Charts whole={windowOf({}, shown())} />}
    </Show>
  );
}

function Charts(props: { whole: TimeRange }): JSX.Element {
  const { charts } = useWorkspace();
  const open = useAtom(charts.open);
  const current = useAtom(charts.current);
  const [cursor, setCursor] = createSignal<Cursor>();
  const shared = createSharedViewport(() => props.whole);
  const hasRightAxis = createMemo(() =>
    open().some(({ lines, external, guides }) => [...lines, ...external, ...guides].some(({ rightAxis }) => rightAxis)),
  );

  return (
    <div class="charts" data-spot="graph">
      <ChartsToolbar viewport={shared} />
      <Show when={open().length > 0} fallback={<NoCharts />}>
        <div class="chart-list">
          <For each={open().map(({ name }) => name)}>
            {(name) => {
              const chart = createMemo<Chart>(
                (last) => open().find((each) => each.name === name) ?? last,
                charts.shelf.require(name),
              );
              return (
                <ChartCard
                  chart={chart()}
                  isCurrent={current()?.name === name}
                  whole={props.whole}
                  shared={shared}
                  cursor={cursor()}
                  onCursor={setCursor}
                  rightGutter={hasRightAxis()}
                />
              );
            }}
          </For>
        </div>
      </Show>
    </div>
  );
}

/** It moves at once, and tells the view when a gesture has ended. */
function createSharedViewport(whole: () => TimeRange): Viewport {
  const { charts } = useWorkspace();
  const kept = useAtom(charts.zoom);
  const [zoom, setZoom] = createSignal(kept());
  let timer: ReturnType<typeof setTimeout> | undefined;

  function keep(): void {
    clearTimeout(timer);
    timer = undefined;
    void charts.zoomTo(zoom());
  }

  createEffect(on(kept, (range) => timer === undefined && setZoom(range)));
  onCleanup(() => timer !== undefined && queueMicrotask(keep));
  return createViewport(whole, zoom, (range) => {
    setZoom(range);
    clearTimeout(timer);
    timer = setTimeout(keep, GESTURE_MS);
  });
}
