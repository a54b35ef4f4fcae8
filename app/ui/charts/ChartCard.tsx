import Ellipsis from 'lucide-solid/icons/ellipsis';
import Pencil from 'lucide-solid/icons/pencil';
import Pin from 'lucide-solid/icons/pin';
import ZoomOut from 'lucide-solid/icons/zoom-out';
import { createEffect, createMemo, createSignal, For, Index, type JSX, on, onCleanup, onMount, Show } from 'solid-js';
import type { TimeRange } from '../../log/time/buckets.ts';
import { describeRange, wallClock } from '../../log/time/clock-text.ts';
import { type Chart, type Style, windowOf } from '../../workspace/charts/chart.ts';
import { isSame } from '../../workspace/view.ts';
import { ShelfItems } from '../shelf/ShelfItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { IconButton } from '../widgets/Button.tsx';
import { Segmented } from '../widgets/Field.tsx';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { addNote, openRecordAt } from './chart-actions.ts';
import { ChartView } from './ChartView.tsx';
import { chartCommands, isPinned } from './commands.ts';
import { editChart, STYLE_CHOICES } from './editor/ChartEditor.tsx';
import type { Place, PlotProps } from './Plot.tsx';
import { createViewport, type Viewport } from './viewport.ts';

interface ChartCardProps extends Pick<PlotProps, 'cursor' | 'onCursor' | 'rightGutter'> {
  chart: Chart;
  isCurrent: boolean;
  /** The view's time, and the zoom that the charts share. A pinned chart has its own. */
  whole: TimeRange;
  shared: Viewport;
}

export function ChartCard(props: ChartCardProps): JSX.Element {
  let element!: HTMLElement;
  const workspace = useWorkspace();
  const { charts } = workspace;
  const { zone } = useLog();
  const [ownZoom, setOwnZoom] = createSignal<TimeRange>();
  const pinned = createViewport(() => windowOf(props.chart, props.whole), ownZoom, setOwnZoom);
  const viewport = (): Viewport => (isPinned(props.chart) ? pinned : props.shared);

  const isCurrent = createMemo(() => props.isCurrent);
  const pin = createMemo(() => [props.chart.from, props.chart.to], [], { equals: isSame });

  const edit = (): void => void editChart(props.chart);
  const open = (place: Place): void => void attempt(() => openRecordAt(workspace, place));
  const note = (place: Place): void => void attempt(() => addNote(workspace, props.chart.name, place));
  const restyle = (style: Style): void => void attempt(() => charts.save({ ...props.chart, style }));

  createEffect(on(pin, () => setOwnZoom()));
  const reveal = (): void => element.scrollIntoView({ block: 'nearest' });
  onMount(() => isCurrent() && reveal());
  onCleanup(charts.lastShown.listen(({ name }) => name === props.chart.name && reveal()));

  return (
    <section
      ref={element}
      class="chart"
      aria-label={props.chart.name}
      data-spot={`graph:${props.chart.name}`}
      onFocusIn={() => isCurrent() || void charts.choose(props.chart.name)}
    >
      <header class="row">
        <h2 class="truncate">{props.chart.name}</h2>
        <Show when={isPinned(props.chart)}>
          <span class="badge" data-tip="Pinned: it keeps this time whatever the view shows">
            <Pin />
            {describeRange(pinned.range().fromMs, pinned.range().toMs, zone)}
          </span>
          <Show when={pinned.isZoomed()}>
            <IconButton small icon={ZoomOut} label="Show all of its time" onClick={() => setOwnZoom()} />
          </Show>
        </Show>
        <div class="row chart-controls">
          <Segmented
            label={`Style of ${props.chart.name}`}
            value={props.chart.style}
            options={STYLE_CHOICES}
            onChange={restyle}
          />
          <IconButton small icon={Pencil} label={`Edit ${props.chart.name}`} onClick={edit} />
          <Menu small icon={Ellipsis} label={`More for ${props.chart.name}`} placement="bottom-end">
            <For each={chartCommands(workspace, props.chart, () => viewport().range())}>
              {({ title, icon, disabled, run }) => (
                <MenuItem icon={icon} disabled={disabled} onSelect={run}>
                  {title}
                </MenuItem>
              )}
            </For>
            <MenuSeparator />
            <ShelfItems shelf={charts.shelf} name={props.chart.name} />
          </Menu>
        </div>
      </header>
      <Show when={props.chart.explanation}>
        <p class="chart-text muted">{props.chart.explanation}</p>
      </Show>
      <ChartView
        chart={props.chart}
        viewport={viewport()}
        cursor={props.cursor}
        onCursor={props.onCursor}
        rightGutter={props.rightGutter}
        isCurrent={isCurrent()}
        spot={`graph:${props.chart.name}`}
        onOpen={open}
        onNote={note}
        onEdit={edit}
      />
      <Show when={props.chart.notes.length > 0}>
        <ol class="chart-notes" aria-label="Notes">
          <Index each={props.chart.notes}>
            {(each, position) => (
              <li>
                <button
                  type="button"
                  onClick={() => open(each())}
                  onPointerEnter={() => props.onCursor({ timeMs: each().at })}
                  onPointerLeave={() => props.onCursor(undefined)}
                >
                  <span class="note-pin">{position + 1}</span>
                  <span class="faint figure">{wallClock(each().at, zone).time.slice(0, 8)}</span>
                  <span class="grow">{each().text}</span>
                </button>
              </li>
            )}
          </Index>
        </ol>
      </Show>
      <Show when={props.chart.rationale}>
        <p class="chart-text faint">Why this chart: {props.chart.rationale}</p>
      </Show>
    </section>
  );
}
