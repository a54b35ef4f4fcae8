import type { Stats } from '../log.ts';

/** Values with how often each occurs; once, when there are no weights. */
interface Sample {
  values: Float64Array;
  weights: Uint32Array | undefined;
}

function swap({ values, weights }: Sample, a: number, b: number): void {
  const value = values[a]!;
  values[a] = values[b]!;
  values[b] = value;
  if (!weights) return;
  const weight = weights[a]!;
  weights[a] = weights[b]!;
  weights[b] = weight;
}

/** The values at these ranks, which count from 1 and ascend, among `[from, to)`. Each split serves all of them. */
function valuesAtRanks(sample: Sample, from: number, to: number, ranks: number[]): number[] {
  if (ranks.length === 0) return [];
  const { values, weights } = sample;
  const pivot = values[from + Math.floor(Math.random() * (to - from))]!;
  let [less, more, lessWeight, sameWeight] = [from, to, 0, 0];
  for (let at = from; at < more;) {
    const value = values[at]!;
    if (value > pivot) {
      swap(sample, at, --more);
    } else if (value < pivot) {
      lessWeight += weights ? weights[at]! : 1;
      swap(sample, at++, less++);
    } else {
      sameWeight += weights ? weights[at]! : 1;
      at++;
    }
  }
  const passed = lessWeight + sameWeight;
  return [
    ...valuesAtRanks(
      sample,
      from,
      less,
      ranks.filter((rank) => rank <= lessWeight),
    ),
    ...ranks.filter((rank) => rank > lessWeight && rank <= passed).map(() => pivot),
    ...valuesAtRanks(
      sample,
      more,
      to,
      ranks.filter((rank) => rank > passed).map((rank) => rank - passed),
    ),
  ];
}

/** Figures of finite numbers, each counted as often as its weight says. Both arrays are reordered. */
export function statsOf(values: Float64Array, weights?: Uint32Array): Stats {
  let [count, sum, lost, min, max] = [0, 0, 0, Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    const value = values[at]!;
    const weight = weights ? weights[at]! : 1;
    // What rounding drops is added back, so that the sum does not depend on the order.
    const term = value * weight;
    const total = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? sum - total + term : term - total + sum;
    sum = total;
    count += weight;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  if (count === 0) return { count, sum, min: null, max: null, mean: null, p50: null, p90: null, p99: null };
  if (Number.isFinite(lost)) sum += lost;
  const ranks = [50, 90, 99].map((percent) => Math.ceil((percent * count) / 100));
  const [p50 = null, p90 = null, p99 = null] = valuesAtRanks({ values, weights }, 0, values.length, ranks);
  return { count, sum, min, max, mean: sum / count, p50, p90, p99 };
}
