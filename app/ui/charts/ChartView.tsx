import {
  createEffect,
  createMemo,
  createSignal,
  Index,
  type JSX,
  Match,
  onCleanup,
  Show,
  splitProps,
  Switch,
} from 'solid-js';
import type { Chart } from '../../workspace/charts/chart.ts';
import type { ChartData } from '../../workspace/charts/load.ts';
import { isSame } from '../../workspace/view.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { ErrorState, LoadingState, Notice } from '../widgets/States.tsx';
import { GROUP } from './commands.ts';
import { type DrawnChart, setDrawnChart } from './drawn-commands.ts';
import { loadOrRecall } from './kept-data.ts';
import { Legend } from './Legend.tsx';
import { Plot, type PlotProps } from './Plot.tsx';

interface ChartViewProps extends Omit<PlotProps, 'data'> {
  chart: Chart;
  /** Offered beside a part that failed. */
  onEdit?: () => void;
  /** Shown in place of the error when every part has failed. */
  failed?: JSX.Element;
}

/** A chart over the view's records: its plot, its legend and what could not be drawn. */
export function ChartView(props: ChartViewProps): JSX.Element {
  let element!: HTMLDivElement;
  const [, plotProps] = splitProps(props, ['chart', 'onEdit', 'failed']);
  const { charts } = useWorkspace();
  const { shown } = useLog();
  const refreshes = useAtom(charts.refreshes);
  const [hidden, setHidden] = createSignal<string[]>([]);
  // Time bounds only move the window, so a mean or a step is right from its first pixel.
  const filter = createMemo(() => shown().anyTime, shown().anyTime, { equals: isSame });
  const evaluated = createMemo(() => props.chart, props.chart, {
    equals: (a, b) => isSame(partsWithData(a), partsWithData(b)),
  });
  const query = createLogQuery((log, _, options) => {
    refreshes();
    return loadOrRecall(charts, log, evaluated(), filter(), options);
  });
  const data = createMemo(() => {
    const loaded = query.value();
    return loaded && !hasOnlyFailures(loaded) ? { ...loaded, chart: props.chart } : undefined;
  });
  const toggle = (label: string): void =>
    void setHidden((labels) =>
      labels.includes(label) ? labels.filter((other) => other !== label) : [...labels, label],
    );

  createEffect(() => {
    if (!props.isCurrent || !data()) return;
    const surface = (): HTMLElement | null => element.querySelector('.plot-surface');
    const own: DrawnChart = {
      data: data()!,
      viewport: props.viewport,
      onCursor: props.onCursor,
      hidden,
      toggle,
      surface,
    };
    setDrawnChart(own);
    onCleanup(() => setDrawnChart((drawn) => (drawn === own ? undefined : drawn)));
  });

  registerCommands(() =>
    query.pending() && !data()
      ? [{ group: GROUP, title: 'Cancel reading the chart', hint: props.chart.name, run: () => query.cancel() }]
      : [],
  );

  const undrawn = (): JSX.Element => (
    <div class="plot">
      <Switch
        fallback={
          <LoadingState text="Reading the values" share={query.progress()}>
            <Button small onClick={() => query.cancel()}>
              Cancel
            </Button>
          </LoadingState>
        }
      >
        <Match when={query.error()}>
          <ErrorState title="This chart could not be drawn" text={query.error()}>
            <Button onClick={() => charts.refresh()}>Try again</Button>
          </ErrorState>
        </Match>
        <Match when={!data() && query.value()}>
          {(loaded) =>
            props.failed ?? (
              <ErrorState title="This chart could not be drawn" text={describeFailures(loaded())}>
                <Show when={props.onEdit}>
                  <Button onClick={() => props.onEdit?.()}>Edit</Button>
                </Show>
              </ErrorState>
            )
          }
        </Match>
      </Switch>
    </div>
  );

  return (
    <div ref={element} class="chart-view" aria-busy={query.pending()}>
      <Show when={data()} fallback={undrawn()}>
        {(loaded) => {
          const visible = createMemo(() => ({
            ...loaded(),
            lines: loaded().lines.filter(({ label }) => !hidden().includes(label)),
          }));
          return (
            <>
              <Index each={loaded().problems}>
                {(problem) => (
                  <Notice
                    tone={problem().failed ? 'danger' : 'warning'}
                    actions={
                      <Show when={problem().failed && props.onEdit}>
                        <Button small onClick={() => props.onEdit?.()}>
                          Edit
                        </Button>
                      </Show>
                    }
                  >
                    <strong>{problem().part}</strong> · {problem().message}
                  </Notice>
                )}
              </Index>
              <Plot {...plotProps} data={visible()} />
              <Legend
                data={loaded()}
                range={props.viewport.range()}
                cursor={props.cursor}
                hidden={hidden()}
                onToggle={toggle}
                spot={props.spot}
              />
            </>
          );
        }}
      </Show>
    </div>
  );
}

function hasOnlyFailures({ lines, bands, markers, problems }: ChartData): boolean {
  return problems.length > 0 && lines.length + bands.length + markers.length === 0;
}

/** On a log with other fields every part fails alike, so one reason stands for all. */
function describeFailures({ problems: [first, ...others] }: ChartData): string {
  const rest = others.length > 0 ? `\n${counted(others.length, 'other part')} failed too.` : '';
  return `${first!.part} · ${first!.message}${rest}`;
}

function partsWithData({ lines, external, bands, markers }: Chart): unknown[] {
  return [lines, external, bands, markers];
}
