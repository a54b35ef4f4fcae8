import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Kernels } from '../../app/log/kernels/kernels.ts';
import { packPlaces, packTimes, unpackPlaces, unpackTimes } from '../../app/log/scan/packing.ts';

const kernels = new Kernels();
const step = fc.oneof(fc.nat(130), fc.constantFrom(127, 128, 32_767, 32_768, 5_000_000));

test('places come back as they were', () => {
  const records = fc.array(fc.tuple(step, step), { maxLength: 40 });
  fc.assert(
    fc.property(records, (steps) => {
      kernels.release();
      let at = 9_000_000;
      const places = steps.flat().map((each) => (at += each));
      const [starts, ends] = [0, 1].map((side) => Uint32Array.from(places.filter((_, place) => place % 2 === side)));
      const unpacked = [new Uint32Array(steps.length), new Uint32Array(steps.length)] as const;
      unpackPlaces(packPlaces(kernels, starts!, ends!), ...unpacked);
      expect(unpacked).toEqual([starts, ends]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('times come back exactly, and are called rising only if they are', () => {
  const change = fc.oneof(
    { weight: 20, arbitrary: step },
    fc.constantFrom(-1, -128, -129, -32_769, 0.001, 3e9, -2e12, NaN),
  );
  fc.assert(
    fc.property(fc.constantFrom(0, 1e-7, 1_772_323_200_018), fc.array(change), (firstMs, changes) => {
      kernels.release();
      let lastMs = firstMs;
      const timesMs = Float64Array.from(changes, (each) => (Number.isNaN(each) ? NaN : (lastMs += each)));
      const packed = packTimes(kernels, timesMs);
      expect(unpackTimes(packed, new Float64Array(timesMs.length))).toEqual(timesMs);
      expect(packed.rising && !timesMs.every((timeMs, row) => timeMs >= (timesMs[row - 1] ?? timeMs))).toBe(false);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
