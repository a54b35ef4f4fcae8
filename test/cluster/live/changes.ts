import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../../app/log/filter/filter.ts';
import type { Node } from '../opensearch.ts';
import { at, countWhere, filterOf, heard, openCluster } from '../support.ts';

const PATIENTLY = { timeout: 60_000 };
const numbered = (...offsets: number[]) =>
  offsets.map((n) => ({ time: at(n), level: 'info', message: `event ${n}`, n }));
const numbersIn = async (log) =>
  (await log.page({ filter: EVERYTHING, offset: 0, limit: 99 })).records.map(({ fields }) => fields.n);

export function describeChanges(node: Node) {
  const expireAll = () => node.call('DELETE', '/_search/point_in_time/_all');
  const openPoints = async () => (await node.call('GET', '/_search/point_in_time/_all')).pits.length;

  describe('as the index changes', () => {
    test('rows stay where they were, and closing frees the point in time', async () => {
      const log = await openCluster(await node.load('still', numbered(10, 20)));
      await node.add('still', numbered(5, 30));
      expect(await numbersIn(log)).toEqual([10, 20]);
      const before = await openPoints();
      await log.close();
      expect(await openPoints()).toBe(before - 1);
    });

    test('an expired point in time is replaced, and says so only if indexes moved', async () => {
      const log = await openCluster(await node.load('expiring', numbered(10, 20)));
      await node.add('expiring', numbered(30));
      await expireAll();
      expect(await countWhere(log, 'n>0')).toEqual({ value: 2, caveats: '' });
      expect(log.state.get().generation).toBe(0);

      await node.add('expiring', numbered(5));
      await expireAll();
      await expect(log.page({ filter: EVERYTHING, offset: 1, limit: 1 })).rejects.toThrow('indexes have moved');
      expect([await numbersIn(log), log.state.get().generation]).toEqual([[5, 10, 20], 1]);

      await node.add('expiring', numbered(6));
      await expireAll();
      const filter = { kind: 'compare', field: 'n', comparison: '>', value: 1 } as const;
      expect(await heard((own) => log.count({ filter }, own))).toEqual({
        value: 4,
        caveats: expect.stringContaining('arrived late'),
      });
    });

    test('following adds records, and names those that arrive late', async () => {
      const log = await openCluster(await node.load('followed', numbered(10)), { follow: true });
      await node.add('followed', [{ ...numbered(20)[0], level: 'ERROR', added: true }]);
      await expect.poll(() => log.state.get().records, PATIENTLY).toBe(2);
      expect(log.state.get()).toMatchObject({ generation: 0, following: true, levels: { error: 1 }, notices: [] });
      expect((await countWhere(log, 'added:true level:error')).value).toBe(1);

      await node.add('followed', numbered(15));
      await expect.poll(() => log.state.get().generation, PATIENTLY).toBe(1);
      expect([await numbersIn(log), log.state.get().notices]).toEqual([
        [10, 15, 20],
        [expect.stringContaining('late')],
      ]);
      await log.follow(false);
      expect(await openPoints()).toBe(1);
    });

    test('cancelling a query cancels its task on the cluster', async () => {
      let isSlow = false;
      // No script can sleep, so this one is merely long.
      const source = 'double x = 0; for (int i = 0; i < 900000; i++) { x += Math.sin(i) } return x > -1e9';
      const through = (relay) => (input, init) => {
        if (!isSlow) return relay(input, init);
        return relay(input, {
          ...init,
          body: JSON.stringify({ ...JSON.parse(init.body), query: { script: { script: { source } } } }),
        });
      };
      const log = await openCluster(await node.load('slow', numbered(...Array(60).keys())), { through });
      const searches = async () =>
        (await node.call('GET', '/_tasks?actions=indices:data/read/search&group_by=none')).tasks;
      const [filter, cancel] = [await filterOf(log, 'n>1'), new AbortController()];
      isSlow = true;
      const counting = log.count({ filter }, { signal: cancel.signal }).catch(String);
      await expect.poll(searches, { ...PATIENTLY, interval: 10 }).toMatchObject([{ cancelled: false }]);
      cancel.abort();
      isSlow = false;
      expect(await counting).toContain('AbortError');
      await expect.poll(searches, { ...PATIENTLY, interval: 10 }).toMatchObject([{ cancelled: true }]);
      expect(await log.count({ filter })).toBe(58);
    });
  });
}
