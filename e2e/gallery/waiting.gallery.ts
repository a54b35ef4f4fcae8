import type { Route } from '@playwright/test';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, runCommand, test } from '../support/fixtures.ts';
import { detail, filterBar, filterBy, rows, statusBar } from '../support/window.ts';
import { picture } from './picture.ts';
import { holdScript, openTab } from './scenes.ts';
import { button, text } from './finding.ts';
import { bigLog, failWorkers, stallWorkers } from './workers.ts';

/** Whether it asks for a stretch past the first ten megabytes. */
function isLate(route: Route) {
  const [start = 0, end = 0] = route.request().headers().range?.match(/\d+/g)?.map(Number) ?? [];
  return start >= 10e6 && end - start >= 1e6;
}

test('a log that is being opened or read', async ({ page, context, launch, write }) => {
  const log = bigLog();
  await context.route('**/bytes?*', (route) => isLate(route) || route.continue());
  const helper = await launch({ args: [write('big.log', log)] });
  await page.getByRole('progressbar', { name: 'Reading big.log' }).waitFor();
  await rows(page).first().waitFor();
  await filterBy(page, 'level:error');
  await picture(page, 'reading-progress');
  await runCommand(page, 'Cancel reading the log');
  await text(page, 'Drop a log here');
  await context.route('**/bytes?*', () => {});
  await page.goto(helper.launch(write('big.log.gz', gzipSync(log))));
  await text(page, 'Opening big.log.gz');
  await picture(page, 'opening');
  await runCommand(page, 'Cancel opening the log');
  await text(page, 'Drop a log here');
});

test('queries that wait, and that fail', async ({ page, launch, write }) => {
  await launch({ args: [write('big.log', bigLog())] });
  await expect(statusBar(page).getByRole('status')).toHaveAttribute('aria-busy', 'false');
  await page.getByRole('button', { name: 'error 6' }).waitFor();
  await filterBy(page, 'level:error');
  await expect(statusBar(page)).toContainText('6,000 of');
  await page.keyboard.press('j');
  await runCommand(page, 'Record detail: Raw');
  await page.locator('.detail-raw').waitFor();
  const release = await stallWorkers(page);
  await runCommand(page, 'Record detail: Changes');
  await text(page, 'Finding the last record');
  await picture(page, 'record-changes-loading');
  await runCommand(page, 'Close the record');
  await filterBar(page).fill('placed');
  await page.locator('[data-stale=true]').waitFor();
  await picture(page, 'records-stale');
  await filterBy(page, 'level:error');
  await runCommand(page, 'Show Patterns');
  await text(page, 'Grouping messages');
  await picture(page, 'patterns-loading');
  await runCommand(page, 'Filter for a pattern');
  await page.getByRole('dialog').getByText('Counting').waitFor();
  await picture(page, 'palette-loading');
  await page.keyboard.press('Escape');
  await runCommand(page, 'Show Compare');
  await text(page, 'Comparing');
  await picture(page, 'compare-loading');
  await runCommand(page, 'Cancel the comparison');
  await text(page, 'was cancelled');
  await picture(page, 'compare-cancelled');
  await runCommand(page, 'Try the comparison again');
  await filterBar(page).fill('customer');
  await runCommand(page, 'Show Records');
  await text(page, 'Searching');
  await picture(page, 'records-loading');
  await release();
  await filterBy(page, 'level:error');
  await runCommand(page, 'Show Compare');
  await page.getByText(/most telling first|Nothing stands out/).waitFor();

  await page.reload();
  await page.getByRole('tab', { name: 'Records' }).click();
  await rows(page).first().waitFor();
  const mend = await failWorkers(page);
  await rows(page)
    .nth(5)
    .click({ position: { x: 500, y: 10 } });
  await text(page, 'This record could not be read');
  await filterBy(page, 'customer');
  await text(page, 'The records could not be read');
  await picture(page, 'records-failed');
  await runCommand(page, 'Show Compare');
  await text(page, 'could not be compared');
  await picture(page, 'compare-failed');
  await runCommand(page, 'Filter for a pattern');
  await text(page, 'could not be listed');
  await picture(page, 'palette-failed');
  await page.keyboard.press('Escape');
  await runCommand(page, 'Show Patterns');
  await text(page, 'The patterns could not be found');
  await picture(page, 'patterns-failed');
  await mend();
  await runCommand(page, 'Try the patterns again');
  await page.getByRole('list', { name: 'Patterns' }).waitFor();
});

test('a record whose surroundings cannot be read', async ({ page, launch, write }) => {
  await launch({ args: [write('big.log', bigLog())] });
  await expect(statusBar(page).getByRole('status')).toHaveAttribute('aria-busy', 'false');
  await page.keyboard.type('#200000\n');
  await detail(page).getByText('order 200000').first().waitFor();
  await failWorkers(page);
  for (const [part, name] of [
    ['Changes', 'record-changes-failed'],
    ['Around it', 'record-around-failed'],
  ]) {
    await button(page, part).click();
    await detail(page).getByText('could not be read').first().waitFor();
    await picture(page, name);
  }
});

test('a tab whose script is on its way', async ({ page, launch }) => {
  const release = await holdScript(page, 'PatternsTab');
  await launch();
  await rows(page).first().waitFor();
  await openTab(page, 'Patterns');
  await expect(rows(page)).toHaveCount(0);
  await picture(page, 'tab-loading');
  release();
});

test('a log that cannot be read to its end', async ({ page, context, launch, write, folder }) => {
  await context.route('**/bytes?*', (route) => (isLate(route) ? route.fulfill({ status: 500 }) : route.continue()));
  for (const n of [1, 2, 3]) write(`logs/core.${n}`, new Uint8Array(4096));
  write('logs/big.log', bigLog());
  await launch({ args: [join(folder, 'logs')] });
  await button(page, 'Read it again').waitFor();
  await picture(page, 'read-failed');
});
