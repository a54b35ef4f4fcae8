import { bucketsOver, type TimeRange } from '../../log/time/buckets.ts';
import { DAY_MS } from '../../log/time/calendar.ts';
import { timeOfDay, wallClock } from '../../log/time/clock-text.ts';
import { zoneOf } from '../../log/time/zone.ts';

export interface Axis {
  min: number;
  max: number;
  ticks: { value: number; label: string }[];
}

const TIME_TICK_PX = 96;
const STEPS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 25, 30];

/** Ticks at round times of the zone. Midnight shows its date. */
export function timeAxis(range: TimeRange, widthPx: number, zone: string): Axis {
  const { fromMs, bucketMs, buckets } = bucketsOver(range, widthPx / TIME_TICK_PX, zone);
  const clocks = zoneOf(zone);
  const firstWallMs = fromMs + clocks.offsetMs(range.fromMs);
  const ticks = Array.from({ length: buckets + 1 }, (_, at) => {
    // Long steps follow the zone's clocks through a change of offset; short ones show a repeated hour twice.
    const value = bucketMs > DAY_MS / 24 ? clocks.toUtc(firstWallMs + at * bucketMs) : fromMs + at * bucketMs;
    const clock = wallClock(value, zone);
    if (range.toMs - range.fromMs > 300 * DAY_MS) return { value, label: clock.date };
    return {
      value,
      label: bucketMs >= DAY_MS || clock.time === '00:00:00.000' ? clock.day : timeOfDay(clock, bucketMs),
    };
  });
  return {
    min: range.fromMs,
    max: range.toMs,
    ticks: ticks.filter(({ value }) => value >= range.fromMs && value <= range.toMs),
  };
}

/** Exactly this many round intervals, so that two axes share their grid. It takes in zero when that costs little. */
export function valueAxis(least: number, greatest: number, intervals: number): Axis {
  const isFlat = greatest - least <= Math.abs(greatest) * 1e-12;
  const reach = isFlat ? Infinity : greatest - least;
  const low = least > 0 && least <= reach ? 0 : least;
  const high = greatest < 0 && -greatest <= reach ? 0 : greatest;
  const unit = 10 ** Math.floor(Math.log10((high - low || 1) / intervals));
  const startOf = (step: number): number => Math.floor(low / step) * step;
  const step =
    STEPS.filter((factor) => unit > 1 || Number.isInteger(factor))
      .map((factor) => factor * unit)
      .find((tried) => tried >= (high - low || 1) / intervals && startOf(tried) + intervals * tried >= high) ??
    100 * unit;
  const values = Array.from({ length: intervals + 1 }, (_, at) => (Math.floor(low / step) + at) * step);
  const size = Math.max(-values[0]!, values[intervals]!);
  const isCompact = size >= 10_000 && size < 1e15 && step / size >= 0.001;
  return {
    min: values[0]!,
    max: values[intervals]!,
    ticks: values.map((value) => ({ value, label: isCompact ? compact.format(value) : formatValue(value, 14) })),
  };
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 6 });
const plain = new Intl.NumberFormat('en-US', { maximumFractionDigits: 20 });

/** Rounds only the fraction, so that a large value stays exact. */
export function formatValue(value: number, digits = 6): string {
  const size = Math.abs(value);
  const rounded = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)) + 0;
  return size > 0 && (size < 1e-5 || size >= 1e15)
    ? Number(value.toPrecision(6)).toExponential()
    : plain.format(rounded || 0);
}
