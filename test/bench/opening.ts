// Opening a log and counting by level, as whole processes.
import { deepEqual } from 'node:assert/strict';
import { temporaryFolder } from '../support/helper.ts';
import { askDuckDb, jsonTable } from './duckdb.ts';
import { askLnav, lnavReads } from './lnav.ts';
import { medianOf, timeInquest, type Cost } from './processes.ts';
import { countsOf, type Row, type Section, type ShopLog } from './section.ts';

export async function countByLevel(path: string, home?: string) {
  const { stdout, ...cost } = await timeInquest(['query', path, '--by', 'level', '--json'], { home });
  const { groups } = JSON.parse(stdout) as { groups: { value: string; count: number }[] };
  return { ...cost, counts: countsOf(groups.map(({ value, count }) => [value, count])) };
}

function checked<T extends Cost & { answers: unknown[][][] }>(result: T | null, { truth }: ShopLog) {
  if (result) deepEqual(countsOf(result.answers[0]!), truth.byLevel);
  return result;
}

const lnavCosts = new Map<string, Cost | null>();

/** Run once for each log, since it is slow and steady. */
export async function lnavOpening(log: ShopLog): Promise<Row['peers']> {
  if (!lnavReads(log)) return {};
  if (!lnavCosts.has(log.path)) {
    lnavCosts.set(log.path, checked(await askLnav(log, ['select log_level, count(*) from shop group by 1']), log));
  }
  return { lnav: lnavCosts.get(log.path)! };
}

export const opening: Section = {
  async *eachLog(log, { runs }) {
    const ours = async (home?: string) => {
      const result = await countByLevel(log.path, home);
      deepEqual(result.counts, log.truth.byLevel);
      return result;
    };
    const peers = { ...(await lnavOpening(log)) };
    if (log.format === 'jsonl') {
      const ask = async () =>
        checked(await askDuckDb([`select level, count(*) from ${jsonTable(log.path)} group by 1`]), log);
      peers.DuckDB = (await ask()) && (await medianOf(runs, async () => (await ask())!));
    }
    yield { work: 'open and count by level', ...(await medianOf(runs, ours)), peers };

    const home = temporaryFolder();
    await ours(home);
    yield { work: 'the same, reopened', ...(await medianOf(runs, () => ours(home))) };
  },
};
