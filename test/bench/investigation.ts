// Open, count by level, search, filter by a field, group, percentiles and a histogram, in one process.
import { deepEqual } from 'node:assert/strict';
import { askDuckDb, jsonTable } from './duckdb.ts';
import { askLnav, lnavReads } from './lnav.ts';
import { medianOf, timeInquest, type Cost } from './processes.ts';
import { countsOf, type Row, type Section, type ShopLog } from './section.ts';
import { PHRASES, SHOP_FIELDS } from './shop-log.ts';

export interface Aggregate {
  total: number;
  buckets: { key: string; count: number }[];
  stats: Record<string, number>;
}

/** Each step as the input of `aggregate`, with how to read its result and the right answer. */
export function stepsOf({ format, truth }: ShopLog) {
  const { service, status, latency } = SHOP_FIELDS[format];
  const { p50, p90, p99 } = truth.latency;
  const total = (result: Aggregate) => result.total;
  const counts = ({ buckets }: Aggregate) => countsOf(buckets.map(({ key, count }) => [key, count]));
  const hours: number[] = [];
  for (const [minute, count] of Object.entries(truth.byMinute)) {
    const hour = Math.floor(Number(minute) / 60) - Math.floor(truth.firstMs / 3_600_000);
    hours[hour] = (hours[hour] ?? 0) + count;
  }
  return [
    { work: 'count by level', input: { groupBy: 'level' }, read: counts, right: truth.byLevel },
    { work: 'search', input: { where: `"${PHRASES.rare}"` }, read: total, right: truth.containing[PHRASES.rare] },
    { work: 'filter by a field', input: { where: `${status}:502` }, read: total, right: truth.byStatus[502] },
    { work: 'group', input: { groupBy: service }, read: counts, right: truth.byService },
    {
      work: 'percentiles',
      input: { stats: latency },
      read: ({ stats }: Aggregate) => [stats.p50, stats.p90, stats.p99],
      right: [p50, p90, p99],
    },
    {
      work: 'histogram',
      input: { groupBy: 'hour' },
      read: ({ buckets }: Aggregate) => buckets.map(({ count }) => count),
      right: hours,
    },
  ];
}

async function ours(log: ShopLog) {
  const steps = stepsOf(log);
  const stdin = steps.map(({ input }) => `${JSON.stringify({ verb: 'aggregate', input })}\n`).join('');
  const { stdout, ...cost } = await timeInquest(['run', log.path], { stdin });
  const results = stdout.trim().split('\n');
  steps.forEach(({ read, right }, at) => deepEqual(read(JSON.parse(results[at]!).result), right));
  return cost;
}

function checked(result: (Cost & { answers: unknown[][][] }) | null, log: ShopLog) {
  if (!result) return null;
  const [levels, found, filtered, groups, percentiles, hours] = result.answers.slice(-6) as [
    unknown[][],
    ...unknown[][][],
  ];
  const numbers = (rows: unknown[][] = []) => rows.flat().map(Number);
  deepEqual(
    [
      countsOf(levels),
      numbers(found)[0],
      numbers(filtered)[0],
      countsOf(groups!),
      numbers(percentiles),
      numbers(hours),
    ],
    stepsOf(log).map(({ right }) => right),
  );
  return result;
}

const duckQueries = (table: string) => [
  `select level, count(*) from ${table} group by 1`,
  `select count(*) from ${table} where msg ilike '%${PHRASES.rare}%'`,
  `select count(*) from ${table} where http.status = 502`,
  `select service, count(*) from ${table} group by 1`,
  `select unnest(quantile_disc(latency_ms, [0.5, 0.9, 0.99])) from ${table}`,
  `select count(*) from ${table} group by date_trunc('hour', time::timestamp) order by min(time)`,
];

/** The faster of loading a table and scanning the file for each query. */
async function duckDb(log: ShopLog, runs: number) {
  const ways = [
    [`create table shop as from ${jsonTable(log.path)}`, ...duckQueries('shop')],
    duckQueries(jsonTable(log.path)),
  ];
  if (!(await askDuckDb(['select 1']))) return null;
  const costs: Cost[] = [];
  for (const queries of ways) costs.push(await medianOf(runs, async () => checked(await askDuckDb(queries), log)!));
  return costs.sort((a, b) => a.ms - b.ms)[0]!;
}

function lnavQueries({ format }: ShopLog) {
  const ranked =
    'select latency_ms, sum(count(*)) over (order by latency_ms) * 100.0 / sum(count(*)) over () as rank from shop group by 1';
  return [
    'select log_level, count(*) from shop group by 1',
    `select count(*) from shop where log_body like '%${PHRASES.rare}%'`,
    `select count(*) from shop where "${format === 'jsonl' ? 'http/status' : 'status'}" = 502`,
    'select service, count(*) from shop group by 1',
    `select ${[50, 90, 99].map((percent) => `min(latency_ms) filter (where rank >= ${percent}) as p${percent}`).join(', ')} from (${ranked})`,
    'select count(*) from shop group by substr(log_time, 1, 13)',
  ];
}

export const investigation: Section = {
  async *eachLog(log, { runs }) {
    const peers: Row['peers'] = {};
    if (lnavReads(log)) peers.lnav = checked(await askLnav(log, lnavQueries(log)), log);
    if (log.format === 'jsonl') peers.DuckDB = await duckDb(log, runs);
    yield { work: 'investigation', ...(await medianOf(runs, () => ours(log))), peers };
  },
};
