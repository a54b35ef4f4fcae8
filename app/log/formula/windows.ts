import { inSteps, type Pace } from '../pace.ts';
import type { Aggregate } from './formula.ts';

// Each function here overwrites the values that it is given with its results.

/** The sample `samples` back, or the change since it. */
export async function lag(values: Float64Array, samples: number, asChange: boolean, pace: Pace): Promise<void> {
  const ring = new Float64Array(samples).fill(NaN);
  let oldest = 0;
  await inSteps(values.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      const value = values[row]!;
      if (!Number.isFinite(value)) {
        values[row] = NaN;
        continue;
      }
      values[row] = asChange ? value - ring[oldest]! : ring[oldest]!;
      ring[oldest] = value;
      if (++oldest === samples) oldest = 0;
    }
  });
}

export async function countWindow(
  values: Float64Array,
  aggregate: Aggregate,
  samples: number,
  pace: Pace,
): Promise<void> {
  const queue = new SampleQueue(aggregate, values.length);
  await inSteps(values.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      if (Number.isFinite(values[row])) queue.push(values[row]!);
      if (queue.end - queue.start > samples) queue.start++;
      values[row] = queue.end - queue.start === samples ? queue.result() : NaN;
    }
  });
}

/** Goes through the rows in order of time, so that a record logged out of order falls in the right windows. */
export async function timeWindow(
  values: Float64Array,
  timesMs: Float64Array,
  aggregate: Aggregate | 'rate',
  spanMs: number,
  pace: Pace,
): Promise<void> {
  const order = timeOrder(timesMs);
  const queue = new SampleQueue(aggregate === 'rate' ? 'sum' : aggregate, values.length);
  const sampledMs = new Float64Array(values.length);
  await inSteps(values.length, pace, (from, to) => {
    for (let i = from; i < to; i++) {
      const row = order ? order[i]! : i;
      const nowMs = timesMs[row]!;
      if (Number.isFinite(values[row])) {
        sampledMs[queue.end] = nowMs;
        queue.push(values[row]!);
      }
      while (queue.start < queue.end && sampledMs[queue.start]! <= nowMs - spanMs) queue.start++;
      const { start, end, samples } = queue;
      if (start === end) values[row] = NaN;
      else if (aggregate !== 'rate') values[row] = queue.result();
      else {
        const elapsedMs = sampledMs[end - 1]! - sampledMs[start]!;
        values[row] = elapsedMs > 0 ? ((samples[end - 1]! - samples[start]!) * spanMs) / elapsedMs : NaN;
      }
    }
  });
}

/** The rows from earliest to latest, ties as they were; undefined when they are in that order already. */
export function timeOrder(timesMs: Float64Array): number[] | undefined {
  let sorted = 1;
  while (sorted < timesMs.length && timesMs[sorted - 1]! <= timesMs[sorted]!) sorted++;
  if (sorted >= timesMs.length) return undefined;
  return Array.from(timesMs.keys()).sort((a, b) => timesMs[a]! - timesMs[b]!);
}

/**
 * The aggregate of `samples[start, end)`, as both ends move up, in constant time on average. Nothing is ever subtracted,
 * so a huge sample leaves no rounding error behind when it goes.
 */
class SampleQueue {
  readonly samples: Float64Array;
  start = 0;
  end = 0;
  private readonly aggregate: Aggregate;
  private readonly nothing: number;
  /** `older[i]` covers the samples from `i` up to `middle`, and `newer` those from `middle` on. */
  private readonly older: Float64Array;
  private middle = 0;
  private newer = NaN;

  constructor(aggregate: Aggregate, capacity: number) {
    this.aggregate = aggregate;
    this.samples = new Float64Array(capacity);
    this.older = new Float64Array(capacity);
    this.nothing = aggregate === 'rollingMin' ? Infinity : aggregate === 'rollingMax' ? -Infinity : 0;
  }

  push(sample: number): void {
    this.samples[this.end++] = sample;
    this.newer = this.combine(this.newer, sample);
  }

  result(): number {
    if (this.start >= this.middle) {
      let tail = this.nothing;
      for (let i = this.end - 1; i >= this.start; i--) this.older[i] = tail = this.combine(this.samples[i]!, tail);
      this.middle = this.end;
      this.newer = this.nothing;
    }
    const whole = this.combine(this.older[this.start]!, this.newer);
    return this.aggregate === 'mean' ? whole / (this.end - this.start) : whole;
  }

  private combine(a: number, b: number): number {
    if (this.aggregate === 'rollingMin') return Math.min(a, b);
    return this.aggregate === 'rollingMax' ? Math.max(a, b) : a + b;
  }
}
