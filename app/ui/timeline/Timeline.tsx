import ChartColumn from 'lucide-solid/icons/chart-column';
import Clock from 'lucide-solid/icons/clock';
import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import Sparkles from 'lucide-solid/icons/sparkles';
import X from 'lucide-solid/icons/x';
import ZoomIn from 'lucide-solid/icons/zoom-in';
import ZoomOut from 'lucide-solid/icons/zoom-out';
import { createMemo, type JSX, Show, untrack } from 'solid-js';
import { type Level, LEVELS } from '../../log/record.ts';
import { askAbout } from '../assistant/ask-about.ts';
import { showComparison } from '../compare/against.ts';
import { askForRange } from '../reading/show-dialogs.tsx';
import { focusHistogram } from '../records/focus.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { useTouched } from '../state/touched.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { useElementSize } from '../widgets/element-size.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { bucketsOver } from '../../log/time/buckets.ts';
import type { Bars } from './bars.ts';
import { LevelLegend } from './LevelLegend.tsx';
import { useShownRange } from './shown-range.ts';
import { describeRange } from '../../log/time/clock-text.ts';
import { Histogram } from './Histogram.tsx';
import './timeline.css';

const NO_TIMES = 'No record of this log has a time. Define a format to say where it is.';
const BAR_PX = 6;
/** The gravest lie on the axis, where a few are easiest to see. */
const STACKING: (Level | null)[] = [...LEVELS.toReversed(), null];

/** The view's time range, and the matching records over it by level. */
export function Timeline(): JSX.Element {
  let root!: HTMLDivElement;
  const workspace = useWorkspace();
  const open = useLog();
  const range = useShownRange();
  const isTouched = useTouched('time');
  const { width } = useElementSize(() => root);
  const most = createMemo(() => Math.floor(width() / BAR_PX / 20) * 20);
  const hasTimes = createMemo(() => range() !== undefined);
  const { isZoomed } = open;

  // The range grows with the log, which is a reason to refresh but not to start over.
  const bars = createLogQuery(async (log, filter, options): Promise<Bars | undefined> => {
    if (!hasTimes() || most() === 0) return undefined;
    const buckets = bucketsOver(untrack(range)!, most(), open.zone);
    const { rows } = await log.histogram({ filter: filter(), by: 'level', ...buckets }, options);
    return {
      ...buckets,
      rows: STACKING.flatMap((level) =>
        rows.filter(({ value }) => value === level).map(({ counts }) => ({ level, counts })),
      ),
    };
  });

  const showAll = (): Promise<void> => workspace.view.narrow({ from: null, to: null });
  const explain = (): Promise<void> => showComparison(workspace.view, 'rest');
  const ask = (): void => askAbout({ kind: 'range', ...range()! });

  /** Towards the selected record, if it is in sight. */
  function zoomIn(): Promise<void> {
    const { fromMs, toMs } = range()!;
    const selectedMs = open.selected.value()?.timeMs ?? NaN;
    const centreMs = selectedMs >= fromMs && selectedMs <= toMs ? selectedMs : (fromMs + toMs) / 2;
    const reachMs = (toMs - fromMs) / 6;
    return workspace.view.narrow({ from: Math.floor(centreMs - reachMs), to: Math.ceil(centreMs + reachMs) });
  }

  function zoomOut(): Promise<void> {
    const { fromMs, toMs } = range()!;
    const { firstMs, lastMs } = open.state();
    const spanMs = Math.ceil(toMs - fromMs) || 1;
    return workspace.view.narrow({
      from: fromMs - spanMs > firstMs! ? fromMs - spanMs : null,
      to: toMs + spanMs < lastMs! ? toMs + spanMs : null,
    });
  }

  registerCommands(() => [
    {
      group: 'Filter',
      title: 'Set the time range…',
      icon: Clock,
      keys: 't',
      asks: true,
      disabled: !hasTimes(),
      whyNot: NO_TIMES,
      run: askForRange,
    },
    {
      group: 'Filter',
      title: 'Select in the histogram',
      icon: ChartColumn,
      keys: 'h',
      disabled: !bars.value(),
      whyNot: hasTimes() ? 'The histogram is not drawn yet.' : NO_TIMES,
      run: focusHistogram,
    },
    {
      group: 'Filter',
      title: 'Zoom in',
      icon: ZoomIn,
      keys: '=',
      disabled: !hasTimes(),
      whyNot: NO_TIMES,
      run: zoomIn,
    },
    {
      group: 'Filter',
      title: 'Zoom out',
      icon: ZoomOut,
      keys: '-',
      disabled: !hasTimes() || !isZoomed(),
      run: zoomOut,
    },
    { group: 'Filter', title: 'Show all time', icon: X, keys: '0', disabled: !isZoomed(), run: showAll },
    {
      group: 'Assistant',
      title: 'Ask about this time range',
      icon: Sparkles,
      disabled: !hasTimes() || !isZoomed(),
      run: ask,
    },
  ]);

  return (
    <div ref={root} class="timeline" data-spot="histogram" hidden={!hasTimes()}>
      <div class="timeline-head">
        <div class="timeline-range" data-zoomed={isZoomed()} data-touched={isTouched()}>
          <Button
            small
            variant="ghost"
            icon={Clock}
            class="figure"
            data-tip="Set the time range"
            data-keys="t"
            onClick={() => void askForRange()}
          >
            {range() && describeRange(range()!.fromMs, Math.ceil(range()!.toMs), open.zone)}
          </Button>
          <Show when={isZoomed()}>
            <IconButton small icon={ZoomOut} label="Zoom out" keys="-" onClick={() => void attempt(zoomOut)} />
            <IconButton small icon={X} label="Show all time" keys="0" onClick={() => void attempt(showAll)} />
          </Show>
        </div>
        <Show when={isZoomed()}>
          <Button
            small
            variant="ghost"
            icon={GitCompareArrows}
            aria-label="What sets it apart"
            data-tip="Compare this time with the rest"
            data-keys="w"
            onClick={() => void attempt(explain)}
          >
            <span class="when-wide">What sets it apart</span>
          </Button>
          <IconButton small icon={Sparkles} label="Ask about this time range" onClick={ask} />
        </Show>
        <LevelLegend rows={bars.value()?.rows ?? []} />
      </div>
      <div class="timeline-plot" data-pending={bars.pending()}>
        <Show when={bars.value()} fallback={<p class="side-note truncate">{bars.error()}</p>}>
          {(shown) => <Histogram bars={shown()} />}
        </Show>
      </div>
    </div>
  );
}
