// What Inquest adds to a cluster's own time, and how its memory goes with the size of the index.
import { deepStrictEqual } from 'node:assert';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { loadMasker } from '../../app/headless/clusters.ts';
import { createLocalLink } from '../../app/link/link.ts';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import type { Log } from '../../app/log/log.ts';
import { accessThrough, clusterSource, openClusters } from '../../app/workspace/clusters.ts';
import { startLocalHelper } from '../../helper/scripted/local-helper.ts';
import { NO_SERVER, type Node, OPENSEARCH_HOME, startNode } from '../cluster/opensearch.ts';
import type { Row, Section } from './section.ts';

const SIZES = [200_000, 2_000_000];
const BATCH = 10_000;
const START_MS = Date.parse('2026-03-01T00:00:00Z');
const MAPPINGS = {
  properties: { level: { type: 'keyword' }, service: { type: 'keyword' }, message: { type: 'text' } },
};

/** Two documents share each time. */
const documentAt = (n: number) => ({
  '@timestamp': new Date(START_MS + (n >> 1) * 20).toISOString(),
  level: n % 50 === 0 ? 'error' : 'info',
  service: ['cart', 'search', 'payments', 'stock'][n % 4],
  message: n % 50 === 0 ? 'upstream timeout' : `order ${n % 1000} placed`,
  ms: (n * 37) % 1000,
});

const where = async (log: Log, text: string) => (await resolveFilter(text, log, { zone: 'UTC' })).filter;

function queriesOver(size: number): [string, (log: Log) => Promise<unknown>, unknown][] {
  const middle = async (log: Log, text: string, offset: number) =>
    (await log.page({ filter: await where(log, text), offset, limit: 160 })).records[0].index >> 1;
  const span = { fromMs: START_MS, bucketMs: size / 20, buckets: 200 };
  return [
    ['count a word', async (log) => log.count({ filter: await where(log, 'timeout') }), size / 50],
    [
      'group by service',
      async (log) => (await log.group({ filter: EVERYTHING, by: ['service'] })).groups[3].count,
      size / 4,
    ],
    ['percentiles', async (log) => (await log.stats({ filter: EVERYTHING, field: 'ms' })).p99, 989],
    [
      'histogram by level',
      async (log) => (await log.histogram({ filter: EVERYTHING, ...span, by: 'level' })).rows.length,
      2,
    ],
    ['160 rows from the middle', (log) => middle(log, '', size / 2), size / 4],
    ['160 errors from the middle', (log) => middle(log, 'level:error', size / 100), size / 4],
  ];
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function* measureCluster(
  node: Pick<Node, 'url' | 'call' | 'add' | 'load'>,
  runs: number,
): AsyncIterable<Row> {
  setFlagsFromString('--expose-gc');
  const heapMb = () => (runInNewContext('gc')(), process.memoryUsage().heapUsed / 1e6);
  const url = await node.load('bench', [], { mappings: MAPPINGS, settings: { refresh_interval: -1 } });
  const link = await createLocalLink(startLocalHelper());
  await link.request('cluster.connect', { url, signIn: { kind: 'none' }, remember: false });
  let loaded = 0;
  for (const size of SIZES) {
    for (; loaded < size; loaded += BATCH) {
      await node.add(
        'bench',
        Array.from({ length: BATCH }, (_, at) => documentAt(loaded + at)),
        loaded + BATCH === size,
      );
    }
    const open = async (access = accessThrough(link, loadMasker)) => {
      const log = await openClusters([clusterSource(url)], { zone: 'UTC' }, access);
      return log.ready.then(() => log);
    };
    for (const [work, ask, expected] of queriesOver(size)) {
      const costs = [];
      for (let run = 0; run < runs; run++) {
        // The cluster's time is how long at least one search was running there, by the `took` of each answer.
        const busy: [number, number][] = [];
        const access = accessThrough(link, loadMasker);
        const timing = async (input, init) => {
          const response = await access.fetch(input, init);
          const [endMs, text] = [performance.now(), await response.text()];
          busy.push([endMs - Number(/"took":(\d+)/.exec(text)?.[1] ?? 0), endMs]);
          return new Response(text, response);
        };
        // A new log each time, so that it has no kept answers.
        const log = await open({ ...access, fetch: timing });
        busy.length = 0;
        const [startMs, cpu] = [performance.now(), process.cpuUsage()];
        deepStrictEqual(await ask(log), expected, work);
        const [ms, { user, system }] = [performance.now() - startMs, process.cpuUsage(cpu)];
        let [ownMs, countedMs] = [0, startMs];
        for (const [from, to] of busy.sort(([a], [b]) => a - b)) {
          ownMs += Math.max(0, to - Math.max(from, countedMs));
          countedMs = Math.max(countedMs, to);
        }
        costs.push({ ownMs, addedMs: ms - ownMs, cpuMs: (user + system) / 1000 });
        await log.close();
      }
      const typical = (key: string) => median(costs.map((cost) => cost[key]));
      const title = `${size.toLocaleString('en')} documents: ${work}, beyond the cluster's ${Math.round(typical('ownMs'))} ms`;
      yield { work: title, ms: typical('addedMs'), cpuMs: typical('cpuMs') };
    }
    const log = await open();
    const startMs = performance.now();
    for (let jump = 1; jump <= 40; jump++)
      await log.page({ filter: EVERYTHING, offset: Math.floor((size * jump) / 41), limit: 160 });
    await log.patterns({ filter: EVERYTHING });
    const ms = performance.now() - startMs;
    yield {
      work: `${size.toLocaleString('en')} documents: live heap after 40 jumps and patterns`,
      ms,
      peakMb: heapMb(),
    };
    await log.close();
  }
  await link.close();
}

export const cluster: Section = {
  async *once({ runs }) {
    if (!OPENSEARCH_HOME) return console.log(NO_SERVER);
    const node = await startNode({ heap: '1g' });
    try {
      yield* measureCluster(node, runs);
    } finally {
      await node.stop();
    }
  },
};
