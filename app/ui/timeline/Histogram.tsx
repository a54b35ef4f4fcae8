import Flag from 'lucide-solid/icons/flag';
import { createEffect, createMemo, createSignal, For, Index, type JSX, on, Show } from 'solid-js';
import { allOf } from '../../log/filter/filter.ts';
import type { Level } from '../../log/record.ts';
import { HISTOGRAM_ID } from '../records/focus.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { useElementSize } from '../widgets/element-size.ts';
import { formatCompact, formatCount, formatDuration } from '../widgets/figures.ts';
import { followPointer } from '../widgets/follow-pointer.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { bucketsOver, rangeOf } from '../../log/time/buckets.ts';
import { describeRange } from '../../log/time/clock-text.ts';
import { type Bars, HEIGHT_PX, stackedPaths, tickText } from './bars.ts';

const LEAST_DRAG_PX = 4;
const TICK_PX = 100;
const KEY_DISTANCES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

/** A drag zooms, and a click goes to the first record of a bar. The arrows, with Shift, and Enter do the same. */
export function Histogram(props: { bars: Bars }): JSX.Element {
  let plot!: HTMLDivElement;
  const workspace = useWorkspace();
  const { log, zone, shown, selected } = useLog();
  const flags = useAtom(workspace.flags.all);
  const { width } = useElementSize(() => plot);
  const [pointed, setPointed] = createSignal<[number, number]>();
  const [isDragging, setDragging] = createSignal(false);
  /** Where the keyboard's stretch began and where it has got to. */
  const [keyed, setKeyed] = createSignal<{ anchor: number; at: number }>();

  const stepPx = (): number => width() / props.bars.buckets;
  const xOf = (timeMs: number): number => ((timeMs - props.bars.fromMs) / props.bars.bucketMs) * stepPx();
  const isInside = (timeMs: number | null | undefined): timeMs is number =>
    typeof timeMs === 'number' && xOf(timeMs) >= 0 && xOf(timeMs) <= width();
  const within = (bucket: number): number => Math.max(0, Math.min(props.bars.buckets - 1, bucket));
  const bucketAt = ({ clientX }: PointerEvent): number =>
    within(Math.floor((clientX - plot.getBoundingClientRect().left) / stepPx()));
  const peak = createMemo(() =>
    Math.max(
      0,
      ...Array.from({ length: props.bars.buckets }, (_, at) =>
        props.bars.rows.reduce((sum, { counts }) => sum + counts[at]!, 0),
      ),
    ),
  );
  const paths = createMemo(() => stackedPaths(props.bars, stepPx(), peak()));

  const ticks = createMemo(() => {
    const { fromMs, bucketMs, buckets } = bucketsOver(
      rangeOf(props.bars, 0, props.bars.buckets - 1),
      width() / TICK_PX,
      zone,
    );
    return Array.from({ length: buckets }, (_, at) => fromMs + at * bucketMs)
      .filter((timeMs) => xOf(timeMs) >= 0 && xOf(timeMs) < width() - TICK_PX * 0.6)
      .map((timeMs) => ({ x: xOf(timeMs), text: tickText(timeMs, bucketMs, zone) }));
  });

  async function goTo(bucket: number): Promise<void> {
    const filter = allOf(shown().filter, { kind: 'during', ...rangeOf(props.bars, bucket, bucket) });
    const [first] = (
      await log.page({ filter, offset: 0, limit: 1, maxTextBytes: 1 }, { partial: true, mask: shown().mask })
    ).records;
    if (first) await workspace.view.show({ selected: first.index, tab: 'records' });
  }

  function zoomTo([first, last]: [number, number]): Promise<void> {
    const { fromMs, toMs } = rangeOf(props.bars, first, last);
    return workspace.view.narrow({ from: fromMs, to: toMs });
  }

  function point(anchor: number, at: number): void {
    setKeyed({ anchor, at });
    setPointed([Math.min(anchor, at), Math.max(anchor, at)]);
    setDragging(anchor !== at);
  }

  function stopPointing(): void {
    setKeyed();
    setPointed();
    setDragging(false);
  }

  // What is pointed at is a range of bars, which means nothing once they are cut differently.
  createEffect(
    on(
      createMemo(() => `${props.bars.fromMs} ${props.bars.bucketMs}`),
      stopPointing,
      { defer: true },
    ),
  );

  /** The keyboard starts at the selected record, else at the first error. */
  function startPointing(): void {
    const timeMs = selected.value()?.timeMs;
    const errors = props.bars.rows.find(({ level }) => level === 'error')?.counts;
    const wanted = isInside(timeMs) ? Math.floor(xOf(timeMs) / stepPx()) : (errors?.findIndex(Boolean) ?? 0);
    point(within(wanted), within(wanted));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const distance = KEY_DISTANCES[event.key];
    if (distance === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    const from = keyed();
    if (!from) return startPointing();
    if (distance !== undefined) {
      const at = within(from.at + distance);
      return point(event.shiftKey ? from.anchor : at, at);
    }
    const span = pointed()!;
    stopPointing();
    void attempt(() => (from.anchor === from.at ? goTo(from.at) : zoomTo(span)));
  }

  function drag(down: PointerEvent): void {
    const start = bucketAt(down);
    const between = (event: PointerEvent): [number, number] => [
      Math.min(start, bucketAt(event)),
      Math.max(start, bucketAt(event)),
    ];
    followPointer(
      down,
      (move) => {
        setDragging(true);
        setPointed(between(move));
      },
      (up) => {
        stopPointing();
        if (!up) return;
        void attempt(() => (Math.abs(up.clientX - down.clientX) < LEAST_DRAG_PX ? goTo(start) : zoomTo(between(up))));
      },
    );
  }

  return (
    <div
      ref={plot}
      class="histogram"
      role="img"
      id={HISTOGRAM_ID}
      tabindex="0"
      onFocus={startPointing}
      onBlur={stopPointing}
      onKeyDown={onKeyDown}
      aria-label={`Records over time by level, up to ${formatCount(peak())} in ${formatDuration(props.bars.bucketMs)}`}
      on:pointerdown={drag}
      on:pointermove={(event) => isDragging() || keyed() || setPointed([bucketAt(event), bucketAt(event)])}
      on:pointerleave={() => keyed() || setPointed()}
    >
      <svg width="100%" height={HEIGHT_PX}>
        <Index each={paths()}>{(path) => <path d={path().outline} data-level={path().level ?? 'none'} />}</Index>
      </svg>
      <span class="histogram-scale">
        {peak() > 0 && `${formatCompact(peak())} per ${formatDuration(props.bars.bucketMs).replace(/^1 /, '')}`}
      </span>
      <Index each={ticks()}>
        {(tick) => (
          <span class="histogram-tick" style={{ left: `${tick().x}px` }}>
            {tick().text}
          </span>
        )}
      </Index>
      <For each={flags().filter(({ record }) => isInside(record.timeMs))}>
        {({ record }) => <Flag class="histogram-flag" style={{ left: `${xOf(record.timeMs!)}px` }} />}
      </For>
      <Show when={isInside(selected.value()?.timeMs)}>
        <div class="histogram-cursor" style={{ left: `${xOf(selected.value()!.timeMs!)}px` }} />
      </Show>
      <Show when={pointed()}>
        {(span) => (
          <div
            class="histogram-span"
            data-dragging={isDragging()}
            data-late={span()[1] > props.bars.buckets / 2}
            style={{ left: `${span()[0] * stepPx()}px`, width: `${(span()[1] - span()[0] + 1) * stepPx()}px` }}
          >
            <Readout bars={props.bars} first={span()[0]} last={span()[1]} byKeys={Boolean(keyed())} />
          </div>
        )}
      </Show>
    </div>
  );
}

function Readout(props: { bars: Bars; first: number; last: number; byKeys: boolean }): JSX.Element {
  const { zone } = useLog();
  const range = (): ReturnType<typeof rangeOf> => rangeOf(props.bars, props.first, props.last);
  const counts = (): { level: Level | null; count: number }[] =>
    props.bars.rows
      .map((row) => ({
        level: row.level,
        count: row.counts.subarray(props.first, props.last + 1).reduce((sum, count) => sum + count, 0),
      }))
      .filter(({ count }) => count > 0);
  return (
    <div class="histogram-readout">
      <strong class="figure">{describeRange(range().fromMs, Math.ceil(range().toMs), zone)}</strong>
      <Index each={counts()}>
        {(row) => (
          <p data-level={row().level ?? 'none'}>
            <span class="grow">{row().level ?? 'no level'}</span>
            <span class="figure">{formatCount(row().count)}</span>
          </p>
        )}
      </Index>
      <span class="faint">{props.byKeys ? 'Shift and an arrow to select, Enter to zoom' : 'Drag to zoom'}</span>
    </div>
  );
}
