// The window in Chromium, with the log served by the helper and with the log as a local file.
import { equal } from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import { lnavOpening } from './opening.ts';
import type { PlainBrowser } from './plain-browser.ts';
import { medianOf, timeInquest } from './processes.ts';
import type { Row, Section, ShopLog } from './section.ts';
import { PHRASES, SHOP_FIELDS } from './shop-log.ts';
import {
  closeLog,
  COUNT,
  dropFromDisk,
  fill,
  openWindow,
  pickPath,
  ROWS,
  type Sight,
  timeUntil,
} from './window-user.ts';

/** A user reads the screen between two actions. */
const PAUSE_MS = 500;

const questionsOf = ({ format, truth }: ShopLog) => ({
  search: { where: `"${PHRASES.common}"`, count: truth.containing[PHRASES.common]! },
  field: { where: `${SHOP_FIELDS[format].latency}>200`, count: truth.latency.over200 },
});

/** With no task over 50 ms, the browser reports none. */
const longestTask = async (page: PlainBrowser, work: string) => ({
  work: `longest task over 50 ms ${work}`,
  ms: await page.evaluate<number>('longestTaskMs'),
});

async function* explore(page: PlainBrowser, log: ShopLog): AsyncGenerator<Row> {
  const { search, field } = questionsOf(log);
  const counted = (count: number): Sight => [COUNT, `^${count.toLocaleString('en')} of`];
  async function ask(where: string, ...sights: Sight[]) {
    await sleep(PAUSE_MS);
    return timeUntil(page, () => fill(page, 'Filter', where), ...sights);
  }

  const [firstMs, allMs] = await ask(search.where, [ROWS, PHRASES.common], counted(search.count));
  yield { work: 'keystroke to first matches', ms: firstMs! };
  yield { work: 'search', ms: allMs! };
  yield { work: 'filter by a field', ms: (await ask(field.where, counted(field.count)))[0]! };
  yield longestTask(page, 'while filtering');

  await ask('', [COUNT, '^[\\d,]+ records']);
  for (let turn = 0; turn < 60; turn++) {
    const deltaY = turn % 10 === 9 ? 200_000 : 600;
    await page.send('Input.dispatchMouseEvent', { type: 'mouseWheel', x: 600, y: 500, deltaX: 0, deltaY });
  }
  yield longestTask(page, 'while scrolling');

  const showTab = (name: string) =>
    page.evaluate(`[...document.querySelectorAll('[role=tab]')].find((tab) => tab.textContent === '${name}').click()`);
  const mined: Sight = ['[role=tabpanel]:has(.patterns) .toolbar', `in ${log.truth.records.toLocaleString('en')} rec`];
  yield { work: 'patterns', ms: (await timeUntil(page, () => showTab('Patterns'), mined))[0]! };
  await showTab('Records');
}

/** One visit, in a new browser. */
async function* visit(log: ShopLog, way: 'served' | 'dropped'): AsyncGenerator<Row> {
  const opened: Sight[] = [
    [ROWS, ''],
    [COUNT, `^${log.truth.records.toLocaleString('en')} records`],
  ];
  const helper = await startHelper();
  const page = await openWindow(helper.url);
  try {
    if (way === 'served') await pickPath(page, log.path);
    const open = way === 'dropped' ? () => dropFromDisk(page, log.path) : () => page.press('Enter');
    const [firstMs, readyMs] = await timeUntil(page, open, ...opened);
    yield { work: `${way}: first rows`, ms: firstMs! };
    yield { work: `${way}: open`, ms: readyMs!, peakMb: await page.peakMb() };
    yield longestTask(page, `while loading, ${way}`);
    if (way === 'dropped') return;
    yield* explore(page, log);
    const peakMb = await page.peakMb();
    await closeLog(page);
    await pickPath(page, log.path);
    await sleep(PAUSE_MS);
    yield { work: 'served: reopen', ms: (await timeUntil(page, open, ...opened))[1]!, peakMb };
  } finally {
    await page.close();
    await helper.stop();
  }
}

/** The same later queries on the command line, which finds the log's stored index. */
async function peersOf(log: ShopLog, runs: number): Promise<Record<string, Row['peers']>> {
  const home = temporaryFolder();
  async function ask({ where, count }: { where: string; count: number }) {
    const result = await timeInquest(['query', log.path, '--where', where, '--count'], { home });
    equal(Number(result.stdout), count);
    return result;
  }
  const { search, field } = questionsOf(log);
  await ask(search);
  const lnav = await lnavOpening(log);
  return {
    'served: open': lnav,
    'dropped: open': lnav,
    search: { 'command line': await medianOf(runs, () => ask(search)) },
    'filter by a field': { 'command line': await medianOf(runs, () => ask(field)) },
    patterns: { 'command line': await timeInquest(['patterns', log.path], { home }) },
  };
}

export const inWindow: Section = {
  async *eachLog(log, { runs }) {
    const peers = await peersOf(log, runs);
    for (const way of ['served', 'dropped'] as const) {
      const byWork = new Map<string, Row[]>();
      for (let run = 0; run < runs; run++) {
        for await (const row of visit(log, way)) byWork.set(row.work, [...(byWork.get(row.work) ?? []), row]);
      }
      for (const [work, rows] of byWork)
        yield { ...(await medianOf(runs, async () => rows.pop()!)), peers: peers[work] };
    }
  },
};
