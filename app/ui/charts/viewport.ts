import { type Accessor, createMemo } from 'solid-js';
import type { TimeRange } from '../../log/time/buckets.ts';
import { isSame } from '../../workspace/view.ts';

const SHORTEST_MS = 2;

/** The stretch of time on show, which never leaves the whole that it is a part of. */
export interface Viewport {
  range: Accessor<TimeRange>;
  isZoomed: Accessor<boolean>;
  /** Undefined shows the whole. */
  show(range: TimeRange | undefined): void;
  /** By a share of the range; later when it is positive. */
  pan(share: number): void;
  /** Multiplies the range's length, keeping this time, or the middle, where it is. */
  scale(factor: number, aboutMs?: number): void;
  /** Pans to a time that is out of sight. */
  reveal(timeMs: number): void;
}

export function createViewport(
  whole: Accessor<TimeRange>,
  zoom: Accessor<TimeRange | undefined>,
  setZoom: (range: TimeRange | undefined) => void,
): Viewport {
  const range = createMemo(() => within(zoom() ?? whole(), whole()), whole(), { equals: isSame });
  const spanMs = (): number => range().toMs - range().fromMs;

  function show(wanted: TimeRange | undefined): void {
    // Showing all of it is no zoom, so that the chart grows with a followed log.
    const isPart = wanted && wanted.toMs - wanted.fromMs < whole().toMs - whole().fromMs;
    setZoom(isPart ? within(wanted, whole()) : undefined);
  }

  function pan(share: number): void {
    if (zoom()) show({ fromMs: range().fromMs + share * spanMs(), toMs: range().toMs + share * spanMs() });
  }

  return {
    range,
    isZoomed: () => zoom() !== undefined,
    show,
    pan,
    scale(factor, aboutMs = range().fromMs + spanMs() / 2) {
      const { fromMs, toMs } = range();
      if (factor < 1 && spanMs() <= SHORTEST_MS) return;
      show({ fromMs: aboutMs + (fromMs - aboutMs) * factor, toMs: aboutMs + (toMs - aboutMs) * factor });
    },
    reveal(timeMs) {
      if (timeMs < range().fromMs || timeMs > range().toMs) pan((timeMs - range().fromMs) / spanMs() - 0.5);
    },
  };
}

function within(range: TimeRange, whole: TimeRange): TimeRange {
  const spanMs = Math.max(SHORTEST_MS, range.toMs - range.fromMs);
  if (spanMs >= whole.toMs - whole.fromMs) return whole;
  const fromMs = Math.min(Math.max(range.fromMs, whole.fromMs), whole.toMs - spanMs);
  return { fromMs, toMs: fromMs + spanMs };
}
