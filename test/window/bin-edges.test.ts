import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binEdges } from '../../app/ui/fields/bin-edges.ts';

test('a few rising bins hold every value', () => {
  const value = fc.oneof(
    fc.integer({ min: -5, max: 100_000 }),
    fc.double({ min: -1e18, max: 1e18, noNaN: true }).map((n) => Number(n.toFixed(9))),
  );
  fc.assert(
    fc.property(value, value, value, (...three) => {
      const [min, median, max] = three.sort((a, b) => a - b);
      const edges = binEdges(min, median, max);
      expect(edges[0]).toBeLessThanOrEqual(min);
      expect(edges.at(-1)).toBeGreaterThan(max);
      expect(edges.length).toBeLessThanOrEqual(19);
      expect(edges.every((edge, at) => at === 0 || edge > edges[at - 1])).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('a long tail gets bins that widen', () => {
  expect(binEdges(3, 20, 700)).toEqual([2, 5, 10, 20, 50, 100, 200, 500, 1000]);
});
