import fc from 'fast-check';
import { expect, test } from 'vitest';
import { statsOf } from '../../app/log/query/stats.ts';

test('percentiles are those of the sorted values, at any magnitude', () => {
  const value = fc.oneof(fc.integer({ min: 1, max: 9 }), fc.double({ noNaN: true, noDefaultInfinity: true }));
  const weighted = fc.array(fc.tuple(value, fc.integer({ min: 1, max: 5 })), { minLength: 1, size: 'large' });
  fc.assert(
    fc.property(weighted, (pairs) => {
      const sorted = Float64Array.from(pairs.flatMap(([each, times]) => Array<number>(times).fill(each + 0))).sort();
      const [p50, p90, p99] = [50, 90, 99].map((percent) => sorted[Math.ceil((percent * sorted.length) / 100) - 1]);
      const [values, weights] = [
        Float64Array.from(pairs, ([each]) => each + 0),
        Uint32Array.from(pairs, ([, times]) => times),
      ];
      expect(statsOf(values, weights)).toMatchObject({ p50, p90, p99, min: sorted[0], max: sorted.at(-1) });
      expect(statsOf(sorted.toReversed())).toMatchObject({ p50, p90, p99 });
    }),
    { seed: 1, numRuns: 300 },
  );
});
