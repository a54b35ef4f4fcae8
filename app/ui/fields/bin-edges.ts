const ROUND_FACTORS = [1, 2, 5];
const MOST_BINS = 16;
/** A largest value this many times the median is a long tail, which equal bins would draw as one bar. */
const LONG_TAIL = 20;

const tidy = (value: number): number => Number(value.toPrecision(15));

function roundNumbers(from: number, to: number): number[] {
  const [first, last] = [Math.floor(Math.log10(from)), Math.ceil(Math.log10(to))];
  return Array.from({ length: last - first + 1 }, (_, at) =>
    ROUND_FACTORS.map((factor) => Number(`${factor}e${first + at}`)),
  ).flat();
}

/** Round, rising numbers. Bin `i` runs from edge `i` up to, but not including, the next; together they hold every value. */
export function binEdges(min: number, median: number, max: number): number[] {
  if (min >= 0 && median > 0 && max > LONG_TAIL * median) {
    const round = roundNumbers(Math.max(min, median / 10), max * 2);
    const inner = round.filter((edge) => edge > min && edge <= max);
    const stride = Math.ceil(inner.length / (MOST_BINS - 1));
    return [
      round.findLast((edge) => edge <= min) ?? 0,
      ...inner.filter((_, at) => at % stride === 0),
      round.find((edge) => edge > max)!,
    ];
  }
  const least = Math.max((max - min) / MOST_BINS, Math.abs(max) * 1e-12) || 1;
  const step = roundNumbers(least, least * 10).find((size) => size >= least)!;
  const first = Math.floor(min / step) - 1;
  const edges = Array.from({ length: MOST_BINS + 4 }, (_, at) => tidy((first + at) * step));
  return edges.slice(
    edges.findLastIndex((edge) => edge <= min),
    edges.findIndex((edge) => edge > max) + 1,
  );
}
