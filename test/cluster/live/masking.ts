import { beforeAll, describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../../app/log/filter/filter.ts';
import type { Node } from '../opensearch.ts';
import { at, countWhere, openCluster } from '../support.ts';

const SECRET = 'zebra7-quartz9-lantern3';
const masked = { mask: { key: 'test', personalData: false } };
const DOCUMENTS = Array.from({ length: 1200 }, (_, i) => ({
  time: at(i),
  message: i === 5 ? `login failed password=${SECRET}` : `request ${i} served`,
  service: i % 2 ? 'cart' : 'search',
  ...(i === 9 && { password: SECRET, db: { password: 48_151_623_420 } }),
}));

export function describeMasking(node: Node) {
  describe('while secrets are masked', () => {
    let url: string;
    beforeAll(async () => {
      url = await node.load('secrets', DOCUMENTS);
    });

    test('no answer holds one', async () => {
      const log = await openCluster(url);
      const query = { filter: EVERYTHING };
      const answers = [
        await log.page({ ...query, offset: 0, limit: 20 }, masked),
        await log.fields(masked),
        await log.patterns(query, masked),
        await log.columns({ ...query, fields: ['password', 'message', 'db.password'] }, masked),
        await log.group({ ...query, by: ['message', 'password.keyword', 'db.password'] }, masked),
        await log.histogram({ ...query, fromMs: 0, bucketMs: 1e13, buckets: 1, by: 'password' }, masked),
      ];
      for (const answer of answers) expect(JSON.stringify(answer)).not.toMatch(/zebra|quartz|48151623420/);
      expect(JSON.stringify(await log.page({ ...query, offset: 5, limit: 1 }))).toContain(SECRET);
    });

    test.each([
      ['zebra7', 'zebra8'],
      ['"password zebra7"', '"password zebra8"'],
      ['password:z*', 'password:y*'],
      ['password.keyword:z*', 'password.keyword:y*'],
      ['password>y', 'password>zz'],
      [`password:${SECRET}`, 'password:zebra8-quartz9-lantern3'],
      ['message:*=z*', 'message:*=y*'],
      ['/password=z.*/', '/password=y.*/'],
      ['db.password>48000000000', 'db.password>49000000000'],
    ])('the right guess %s is answered like the wrong one', async (right, wrong) => {
      const log = await openCluster(url);
      const answer = (where: string, options = {}) =>
        countWhere(log, where, options).then(({ value }) => value, String);
      expect([(await answer(right)) > 0, await answer(wrong)]).toEqual([true, 0]);
      expect(await answer(right, masked)).toEqual(await answer(wrong, masked));
    });

    test('everyday filters work, and so does a placeholder', async () => {
      const log = await openCluster(url);
      const [{ fields }] = (await log.page({ filter: EVERYTHING, offset: 9, limit: 1 }, masked)).records;
      const filters = ['"login failed"', 'service:c*', 'service:cart served', `password:"${fields.password}"`];
      const counts = await Promise.all(filters.map(async (where) => (await countWhere(log, where, masked)).value));
      expect(counts).toEqual([1, 600, 599, 1]);
      await expect(log.stats({ filter: EVERYTHING, field: 'db.password' }, masked)).rejects.toThrow('is refused');
    });
  });
}
