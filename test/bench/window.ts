// The window in Chromium, with the log served by the helper and with the log as a local file.
import { chromium, type Page } from '@playwright/test';
import { basename, join } from 'node:path';
import { runCommand } from '../../e2e/support/fixtures.ts';
import { filterBar, rows } from '../../e2e/support/window.ts';
import { findChromium } from '../../scripts/chromium.ts';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import { lnavOpening } from './opening.ts';
import type { Row, Section, ShopLog } from './section.ts';
import { PHRASES, SHOP_FIELDS } from './shop-log.ts';
import { ripgrep } from './verbs.ts';

const PATIENCE_MS = 60_000;
const ROWS = '[aria-label=Records] [role=row][aria-selected]';
const COUNT = '.status-count[aria-busy=false]';

/** Runs in the page. `sighting` gives the time at which the elements that a selector finds first all match a pattern. */
const INSTRUMENTS = `
  globalThis.longestTaskMs = 0;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) longestTaskMs = Math.max(longestTaskMs, duration);
  }).observe({ type: 'longtask' });
  for (const type of ['input', 'keydown', 'drop']) addEventListener(type, () => (globalThis.actedAtMs = performance.now()), true);
  globalThis.sighting = (selector, text) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('Never saw ' + selector + ' with ' + text + ' in: ' + document.body.innerText)), ${PATIENCE_MS});
    const look = () => {
      const shown = [...document.querySelectorAll(selector)];
      if (shown.length === 0 || !shown.every((element) => new RegExp(text, 'i').test(element.textContent))) return;
      watcher.disconnect();
      resolve(performance.now() - actedAtMs);
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  });`;

/** Does something, and gives the time from that to each sighting. */
async function timeUntil(page: Page, act: () => Promise<unknown>, ...sights: [selector: string, text: string][]) {
  await page.evaluate(
    `actedAtMs = performance.now(); longestTaskMs = 0; seen = Promise.all(${JSON.stringify(sights)}.map((sight) => sighting(...sight))); 0`,
  );
  await act();
  return page.evaluate<number[]>('seen');
}

/** With no task over 50 ms, the browser reports none. */
const longestTask = async (page: Page, work: string) => ({
  work: `longest task over 50 ms ${work}`,
  ms: await page.evaluate<number>('longestTaskMs'),
});

async function dropFromDisk(page: Page, path: string) {
  const session = await page.context().newCDPSession(page);
  const drag = { x: 600, y: 400, data: { items: [], files: [path], dragOperationsMask: 1 } };
  const send = (type: 'dragEnter' | 'dragOver' | 'drop') => session.send('Input.dispatchDragEvent', { type, ...drag });
  await send('dragEnter');
  await send('dragOver');
  // The browser lets go of a drop that comes before the page has accepted the drag.
  await page.locator('.drop-zone').waitFor();
  await send('dragOver');
  await send('drop');
}

async function closeLog(page: Page) {
  await runCommand(page, 'Close the log');
  await rows(page).first().waitFor({ state: 'detached' });
}

async function pickPath(page: Page, path: string) {
  await runCommand(page, 'Browse this machine');
  await page.getByRole('combobox', { name: 'Path' }).fill(path);
  await page
    .getByRole('option', { name: basename(path) })
    .first()
    .waitFor();
}

async function* explore(page: Page, log: ShopLog, runs: number): AsyncGenerator<Row> {
  const { truth } = log;
  const counted = (count = 0): [string, string] => [COUNT, `^${count.toLocaleString('en')} of`];
  const type = (text: string) => () => filterBar(page).fill(text);

  const [firstMs, allMs] = await timeUntil(
    page,
    type(PHRASES.common),
    [ROWS, PHRASES.common],
    counted(truth.containing[PHRASES.common]),
  );
  yield { work: 'keystroke to first matches', ms: firstMs! };
  yield { work: 'keystroke to the count', ms: allMs!, peers: { 'rg -ic': await ripgrep(log, PHRASES.common, runs) } };
  const [filteredMs] = await timeUntil(
    page,
    type(`${SHOP_FIELDS[log.format].latency}>200`),
    counted(truth.latency.over200),
  );
  yield { work: 'filter by a field', ms: filteredMs! };
  yield longestTask(page, 'while filtering');

  await timeUntil(page, type(''), [COUNT, 'records']);
  await filterBar(page).blur();
  await rows(page).first().hover();
  for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, turn % 10 === 9 ? 200_000 : 600);
  yield longestTask(page, 'while scrolling');
}

export const inWindow: Section = {
  async *eachLog(log, { runs }) {
    const peers = await lnavOpening(log);
    const opened: [string, string][] = [
      [ROWS, ''],
      [COUNT, `^${log.truth.records.toLocaleString('en')} records`],
    ];
    for (const way of ['served', 'dropped']) {
      const helper = await startHelper();
      // A profile on disk, as a user has: a private one keeps files in memory.
      const browser = await chromium.launchPersistentContext(join(temporaryFolder(), 'profile'), {
        executablePath: findChromium(),
        viewport: { width: 1440, height: 900 },
        locale: 'en',
      });
      try {
        const page = await browser.newPage();
        page.setDefaultTimeout(PATIENCE_MS);
        await page.addInitScript(INSTRUMENTS);
        await page.goto(helper.url);
        await rows(page).first().waitFor();
        await page.waitForFunction(() => navigator.serviceWorker.controller);
        await closeLog(page);

        if (way === 'served') await pickPath(page, log.path);
        const open = way === 'dropped' ? () => dropFromDisk(page, log.path) : () => page.keyboard.press('Enter');
        const [firstMs, readyMs] = await timeUntil(page, open, ...opened);
        yield { work: `${way}: first rows`, ms: firstMs! };
        yield { work: `${way}: open`, ms: readyMs!, peers };
        yield longestTask(page, `while loading, ${way}`);
        if (way === 'dropped') continue;
        yield* explore(page, log, runs);
        await closeLog(page);
        await pickPath(page, log.path);
        yield { work: 'served: reopen', ms: (await timeUntil(page, open, ...opened))[1]! };
      } finally {
        await browser.close();
        await helper.stop();
      }
    }
  },
};
