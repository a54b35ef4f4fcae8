import { expect, test } from 'vitest';
import { Cache } from '../../app/log/file/cache.ts';

const segments = [{}, {}, {}, {}];
const held = (cache: Cache, key: string) => segments.map((segment) => cache.get(segment, key) !== undefined);

test('a column that outgrows the budget displaces the others, and keeps its first segments', () => {
  const cache = new Cache(25_000);
  for (const segment of segments) cache.set(segment, 'small', 1, 1000);
  for (const segment of segments) cache.set(segment, 'large', 1, 10_000);
  expect(held(cache, 'small')).toEqual([false, false, false, false]);
  expect(held(cache, 'large')).toEqual([true, true, false, false]);
});
