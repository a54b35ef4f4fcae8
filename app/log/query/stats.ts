import type { Stats } from '../log.ts';
import { scratch } from '../scratch.ts';

/** Values with how often each occurs; once, when there are no weights. */
interface Sample {
  values: Float64Array;
  weights: Uint32Array | undefined;
}

const MAX_BINS = 4096;

const [binsRoom, totalsRoom] = [scratch(Uint16Array), scratch(Float64Array)];

function rangeOf(values: Float64Array): [min: number, max: number] {
  let [min, max] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    if (values[at]! < min) min = values[at]!;
    if (values[at]! > max) max = values[at]!;
  }
  return [min, max];
}

/** Puts the values in bins of equal width, of which the lowest is in the first and the highest in the last. */
function fillBins(
  { values, weights }: Sample,
  min: number,
  max: number,
  bins: Uint16Array,
  totals: Float64Array,
): void {
  const scale = Number.isFinite(max - min) ? 1 : 0.5;
  const [low, width, lastBin] = [min * scale, max * scale - min * scale, totals.length - 1];
  for (let at = 0; at < values.length; at++) {
    const bin = (bins[at] = (((values[at]! * scale - low) / width) * lastBin) | 0);
    totals[bin]! += weights ? weights[at]! : 1;
  }
}

function contentsOf({ values, weights }: Sample, bins: Uint16Array, bin: number, mostValues: number): Sample {
  const room = Math.min(mostValues, values.length);
  const [kept, keptWeights] = [new Float64Array(room), weights && new Uint32Array(room)];
  let count = 0;
  for (let at = 0; at < bins.length; at++) {
    if (bins[at] !== bin) continue;
    if (keptWeights) keptWeights[count] = weights![at]!;
    kept[count++] = values[at]!;
  }
  return { values: kept.subarray(0, count), weights: keptWeights };
}

/**
 * The values at these ranks, which count from 1 and ascend. It looks again only in the bins that hold them, and unlike a
 * partition has no branch that a processor would guess wrongly.
 */
function valuesAtRanks(sample: Sample, ranks: number[], [min, max] = rangeOf(sample.values)): number[] {
  if (min === max) return ranks.map(() => min);
  const bins = binsRoom(sample.values.length);
  const totals = totalsRoom(Math.min(MAX_BINS, bins.length * 4)).fill(0);
  fillBins(sample, min, max, bins, totals);
  const closer: [Sample, number[]][] = [];
  for (let bin = 0, passed = 0, next = 0; next < ranks.length; passed += totals[bin++]!) {
    const within: number[] = [];
    while (ranks[next]! <= passed + totals[bin]!) within.push(ranks[next++]! - passed);
    if (within.length > 0) closer.push([contentsOf(sample, bins, bin, totals[bin]!), within]);
  }
  return closer.flatMap(([part, within]) => valuesAtRanks(part, within));
}

/** Figures of finite numbers, each counted as often as its weight says. */
export function statsOf(values: Float64Array, weights?: Uint32Array): Stats {
  let [count, sum, lost] = [0, 0, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    const weight = weights ? weights[at]! : 1;
    // What rounding drops is added back, so that the sum does not depend on the order.
    const term = value * weight;
    const total = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? sum - total + term : term - total + sum;
    sum = total;
    count += weight;
  }
  if (count === 0) return { count, sum, min: null, max: null, mean: null, p50: null, p90: null, p99: null };
  if (Number.isFinite(lost)) sum += lost;
  const [min, max] = rangeOf(values);
  const ranks = [50, 90, 99].map((percent) => Math.ceil((percent * count) / 100));
  const [p50 = null, p90 = null, p99 = null] = valuesAtRanks({ values, weights }, ranks, [min, max]);
  return { count, sum, min, max, mean: sum / count, p50, p90, p99 };
}
