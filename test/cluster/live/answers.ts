import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { pagesOf } from '../../../app/log/export.ts';
import { EVERYTHING } from '../../../app/log/filter/filter.ts';
import { series } from '../../../app/log/formula/series.ts';
import { describeLogContract } from '../../log/contract.ts';
import { jsonLines } from '../../support/command-line.ts';
import { openText } from '../../support/open-text.ts';
import type { Node } from '../opensearch.ts';
import { at, filterOf, heard, openCluster, START_MS } from '../support.ts';

const LEVELS = ['INFO', 'info', 'WARNING', 'error', 'debug', 'INFO', 'Critical'];
const PATHS = ['/api/cart', '/api/cart/12', '/API/orders', '/health', '/a*b?c', '/q="x" \\ y', '/søk', '/v1.2-rc'];
const SAYINGS = ['payment declined', 'upstream timeout after retry', 'order placed', 'cache miss', 'Connection reset'];

/** Several records share each millisecond, and a tenth of them share one. */
const generated = (i: number) => ({
  '@timestamp': at(i % 10 === 0 ? 7000 : Math.floor(((i * 7919) % 20_011) / 3) * 5),
  n: i,
  ...(i % 31 === 0 ? {} : { level: LEVELS[i % 7] }),
  message: `${SAYINGS[(i * 3) % 5]} for ${i % 97}`,
  service: ['cart', 'search', 'pay', 'Cart'][((i * i) % 7) % 4],
  http: { path: PATHS[(i * 5) % 8], status: [200, 200, 404, 500, 503][i % 5], code: String(200 + (i % 4) * 100) },
  ratio: ((i % 40) + 0.5) / 10,
  ...(i % 13 === 0 ? {} : { ms: (i * 37) % 901 }),
  ...(i % 9 === 0 ? { cached: i % 2 === 0 } : {}),
});
const RECORDS = Array.from({ length: 30_000 }, (_, i) => generated(i));

const comparison = fc.constantFrom('<', '<=', '>', '>=');
const term = fc.oneof(
  fc.constantFrom(
    'timeout',
    '"connection reset"',
    'DECLINED',
    'nowhere',
    'cached:*',
    'ms:*',
    'level:*',
    'cached:false',
  ),
  fc.constantFrom(
    'level:error',
    'level>=warn',
    'level:fatal',
    'level:*a*',
    'service:cart',
    'service!=pay',
    'service>d',
  ),
  fc.constantFrom('http.status:404', 'http.status:5*', 'http.status:abc', 'http.code>=400', 'ratio:0.15', 'ratio>2.05'),
  fc.constantFrom('http.path:/api/*', 'http.path:*"*"*', 'http.path:*"?"c', 'message:*"for 1"', 'message:*imeou*'),
  fc.constantFrom(
    String.raw`http.path:/^.api.\w+$/i`,
    String.raw`http.path:/\d{2}$|^.h(?:ea|)l/`,
    String.raw`http.path:/[^a-z\/]/`,
    String.raw`http.path:/^.[a-c]p[^\d]/i`,
    String.raw`http.path:/1\.2-|"x"\s\\/`,
    String.raw`message:/(?<what>order|cache) .*? 9\d?$/`,
  ),
  fc.constantFrom(...PATHS).map((path) => `http.path:${JSON.stringify(path)}`),
  fc.tuple(comparison, fc.integer({ min: -5, max: 905 })).map(([sign, ms]) => `ms${sign}${ms + (ms % 3 ? 0 : 0.5)}`),
  fc.tuple(comparison, fc.integer({ min: 0, max: 7000 })).map(([sign, step]) => `time${sign}${at(step * 5)}`),
);
const { where } = fc.letrec<{ where: string }>((tie) => ({
  where: fc.oneof(
    { maxDepth: 3 },
    term,
    tie('where').map((inner) => `NOT (${inner})`),
    fc.tuple(tie('where'), fc.constantFrom(' ', ' OR '), tie('where')).map((parts) => `(${parts.join('')})`),
  ),
}));

export function describeAnswers(node: Node) {
  let loaded: Promise<string> | undefined;
  describeLogContract('an index', async (records) => openCluster(await (loaded ??= node.load('contract', records))));

  describe('a generated log in three shards', () => {
    let url: string;
    beforeAll(async () => {
      url = await node.load('generated', RECORDS);
    });

    test('counts and groups as the same log in a file does, under random filters', async () => {
      const [cluster, file] = [await openCluster(url), openText(jsonLines(RECORDS))];
      const by = fc.subarray(['service', 'level', 'http.status', 'cached', 'ratio'], { minLength: 1, maxLength: 2 });
      const answerOf = async (log, text, fields) => {
        const filter = await filterOf(log, text);
        const { total, groups } = await log.group({ filter, by: fields });
        const counts = Object.fromEntries(groups.map(({ values, count }) => [JSON.stringify(values), count]));
        return { count: await log.count({ filter }), total, counts, stats: await log.stats({ filter, field: 'ms' }) };
      };
      await fc.assert(
        fc.asyncProperty(where, by, async (text, fields) => {
          expect(await answerOf(cluster, text, fields)).toEqual(await answerOf(file, text, fields));
        }),
        { seed: 8, numRuns: 80 },
      );
    });

    test('gives each record one index, however it is reached and in any point in time', async () => {
      const all = [];
      for await (const { records } of pagesOf(await openCluster(url), { filter: EVERYTHING })) all.push(...records);
      expect(new Set(all.map(({ fields }) => fields.n)).size).toBe(RECORDS.length);
      expect(all.every(({ index, timeMs }, row) => index === row && timeMs >= (all[row - 1]?.timeMs ?? 0))).toBe(true);

      const log = await openCluster(url);
      const places = (records) => records.map(({ index, fields }) => [index, fields.n]);
      const filters = [
        ['', () => true],
        ['http.status:404', ({ fields }) => fields['http.status'] === 404],
        ['ms<40', ({ fields }) => fields.ms < 40],
        [
          'index>=6000 index<7001 -cached:true',
          ({ index, fields }) => index >= 6000 && index <= 7000 && !fields.cached,
        ],
      ] as const;
      await fc.assert(
        fc.asyncProperty(fc.constantFrom(...filters), fc.nat(100), async ([text, holds], percent) => {
          const [filter, matching] = [await filterOf(log, text), all.filter(holds)];
          const offset = Math.floor((matching.length * percent) / 100);
          const { records } = await log.page({ filter, offset, limit: 60 });
          expect(places(records)).toEqual(places(matching.slice(offset, offset + 60)));
          if (!records[0]) return;
          expect(await log.rank({ filter, index: records[0].index })).toBe(offset);
          expect(await log.locate({ kind: 'document', documentId: records[0].documentId })).toBe(records[0].index);
        }),
        {
          seed: 8,
          numRuns: 25,
          examples: [
            [filters[0], 23],
            [filters[0], 25],
            [filters[2], 25],
          ],
        },
      );
      for (const [text, holds] of filters) {
        const { indexes } = await log.columns({ filter: await filterOf(log, text), fields: ['n'] });
        expect([...indexes]).toEqual(all.filter(holds).map(({ index }) => index));
      }
    });

    test('jumps to a far row without reading those before it', async () => {
      let hits = 0;
      const through = (relay) => async (input, init) => {
        const response = await relay(input, init);
        hits += (await response.clone().json()).hits?.hits.length ?? 0;
        return response;
      };
      const log = await openCluster(url, { through });
      for (const offset of [29_000, 7500]) await log.page({ filter: EVERYTHING, offset, limit: 10 });
      expect(hits).toBeLessThan(500);
    });

    test('says which answers are estimates, and only those', async () => {
      const log = await openCluster(url);
      const query = { filter: EVERYTHING };
      expect((await heard((own) => log.group({ ...query, by: ['service'], stats: 'ms' }, own))).caveats).toBe('');

      const stats = await heard((own) => log.stats({ ...query, field: 'n' }, own));
      expect(stats.caveats).toContain('percentiles of "n"');
      expect(stats.value).toMatchObject({ count: 30_000, min: 0, max: 29_999, p50: expect.closeTo(15_000, -3) });
      const levels = await log.group({ ...query, by: ['level'], stats: 'n' });
      expect(levels.groups.map(({ stats: own }) => own.count)).toEqual(levels.groups.map(({ count }) => count));

      for (const by of [['n'], ['n', 'service']]) {
        const groups = await heard((own) => log.group({ ...query, by, limit: 3 }, own));
        expect([groups.value.groups.length, groups.caveats]).toEqual([3, expect.stringContaining('10,000 groups')]);
      }
      const patterns = await heard((own) => log.patterns(query, own));
      expect(patterns.caveats).toContain('sample of 5,000 of the 30,000');
      expect(patterns.value.map(({ count }) => count)).toEqual(Array(5).fill(expect.closeTo(6000, -3.2)));
    });
  });

  test('a series too long to fetch is aggregated, and a formula says which records it covers', async () => {
    const valueAt = (i: number) => (i === 123 ? 5000 : i % 100);
    const url = await node.load(
      'long',
      Array.from({ length: 52_000 }, (_, i) => ({ time: at(i * 10), ms: valueAt(i) })),
    );
    const log = await openCluster(url);
    const query = { filter: EVERYTHING, resolve: 'STRICT' } as const;

    const plain = await heard((own) => series(log, { ...query, expr: 'ms', bucketMs: 60_000 }, own));
    expect(plain.caveats).toContain('lowest and highest');
    expect([...plain.value.values]).toEqual([...plain.value.indexes].map(valueAt));
    expect([...plain.value.indexes]).toEqual(expect.arrayContaining([0, 123, 51_999]));
    expect(plain.value.trend).toMatchObject({ stats: { count: 52_000, max: 5000, p50: 50 } });
    expect(plain.value.trend.buckets[1]).toMatchObject({
      startMs: START_MS + 60_000,
      count: 6000,
      mean: 49.5,
      p90: 89,
    });

    const formula = await heard((own) => series(log, { ...query, expr: 'ms * 2' }, own));
    expect(formula.caveats).toContain(`latest 50,000 of 52,000 matching records, from ${at(20_000)}`);
    expect([formula.value.indexes[0], formula.value.values.length]).toEqual([2000, 50_000]);
  });
}
