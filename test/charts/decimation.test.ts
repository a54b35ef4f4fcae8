import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeAxis, valueAxis } from '../../app/workspace/charts/axes.ts';
import { decimate, extremes, toPoints } from '../../app/workspace/charts/points.ts';

const SEEDED = { seed: 7, numRuns: 150 };
const START_MS = Date.UTC(2026, 2, 1);
const timelines = fc
  .array(fc.tuple(fc.integer({ min: 0, max: 2000 }), fc.integer({ min: -1e6, max: 1e6 })), {
    minLength: 1,
    maxLength: 1500,
    size: 'max',
  })
  .map((pairs) =>
    toPoints({
      timesMs: Float64Array.from(pairs, ([offsetMs]) => START_MS + offsetMs),
      values: Float64Array.from(pairs, ([, value]) => value),
    }),
  );

test('thinning keeps, within a pixel of every point, one as high and one as low', () => {
  const views = fc.record({
    startMs: fc.integer({ min: -100, max: 1900 }),
    spanMs: fc.integer({ min: 1, max: 2500 }),
    columns: fc.integer({ min: 1, max: 40 }),
  });
  fc.assert(
    fc.property(timelines, views, (points, { startMs, spanMs, columns }) => {
      const { timesMs, values } = points;
      const [fromMs, toMs] = [START_MS + startMs, START_MS + startMs + spanMs];
      const isInView = (row: number) => timesMs[row]! >= fromMs && timesMs[row]! <= toMs;
      const rows = decimate(points, { fromMs, toMs, columns });
      expect(rows).toEqual([...new Set(rows)].toSorted((a, b) => a - b));
      expect(rows.length).toBeLessThanOrEqual(4 * (2 * columns + 2) + 2);
      const hidden = [...values.keys()].filter(isInView).filter((row) => {
        const near = rows.filter(
          (kept) => isInView(kept) && Math.abs(timesMs[kept]! - timesMs[row]!) <= spanMs / columns,
        );
        return (
          !near.some((kept) => values[kept]! >= values[row]!) || !near.some((kept) => values[kept]! <= values[row]!)
        );
      });
      expect(hidden).toEqual([]);
    }),
    SEEDED,
  );
});

test('the blocks give the extremes that a plain scan does', () => {
  fc.assert(
    fc.property(timelines, fc.nat(), fc.nat(), (points, start, length) => {
      const from = start % points.values.length;
      const to = from + 1 + (length % (points.values.length - from));
      const part = points.values.subarray(from, to);
      expect(extremes(points, from, to).map((row) => points.values[row])).toEqual([
        Math.min(...part),
        Math.max(...part),
      ]);
    }),
    SEEDED,
  );
});

test('a value axis holds its values, under labels that differ', () => {
  const value = fc
    .tuple(fc.integer({ min: -99_999, max: 99_999 }), fc.integer({ min: -12, max: 14 }))
    .map(([digits, power]) => digits * 10 ** power);
  fc.assert(
    fc.property(value, value, fc.boolean(), fc.integer({ min: 2, max: 6 }), (a, b, isFlat, intervals) => {
      const [least, greatest] = isFlat ? [a, a] : [Math.min(a, b), Math.max(a, b)];
      const { min, max, ticks } = valueAxis(least, greatest, intervals);
      const slack = (max - min) * 1e-9;
      expect(min - slack).toBeLessThanOrEqual(least);
      expect(max + slack).toBeGreaterThanOrEqual(greatest);
      expect(new Set(ticks.map(({ label }) => label)).size).toBe(intervals + 1);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test('time ticks stay on the zone’s midnights when its clocks change', () => {
  const range = { fromMs: Date.UTC(2026, 2, 27), toMs: Date.UTC(2026, 2, 31) };
  const { ticks } = timeAxis(range, 500, 'Europe/Berlin');
  expect(ticks.map(({ value, label }) => `${label} ${new Date(value).getUTCHours()}`)).toEqual([
    'Mar 28 23',
    'Mar 29 23',
    'Mar 30 22',
    'Mar 31 22',
  ]);
});
