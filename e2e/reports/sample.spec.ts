import type { Page } from '@playwright/test';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerEnded, askInSafe, button, consent, expect, openSettings, test } from '../assistant/fixtures.ts';
import { runCommand } from '../support/fixtures.ts';
import { captions, headings, walkBar, watchPictures } from './fixtures.ts';

async function takeTour(page: Page, sample: string) {
  const [{ steps }] = JSON.parse(readFileSync(`public/samples/${sample}/.inquest/project.json`, 'utf8')).walks;
  await button(page, 'Take the tour').click();
  for (const [at, { caption, targets }] of steps.entries()) {
    await expect(walkBar(page)).toContainText(caption);
    await expect(captions(page)).toContainText(targets.map((spot: { caption: string }) => spot.caption));
    await expect(page.locator('.walk-problem, .report .notice, .chart .notice')).toHaveCount(0);
    await button(page, at + 1 < steps.length ? 'Next' : 'Finish').click();
  }
}

test('each sample offers its tour once, and every step finds what it points at', async ({ page, launch }) => {
  await launch();
  await takeTour(page, 'shop');
  await runCommand(page, 'Open the Fluxtion sample');
  await takeTour(page, 'greenhouse');
  await page.reload();
  await expect(page.getByRole('tab', { name: 'Records' })).toBeVisible();
  await expect(button(page, 'Take the tour')).toBeHidden();
});

test('Claude Code goes from question to cause to exported report, asking only where it must', async ({
  page,
  api,
  launch,
  folder,
}) => {
  const exchange = join(folder, 'exchange');
  mkdirSync(exchange);
  const sources = await watchPictures(page);
  await launch({ env: api.claudeEnv });
  await openSettings(page, 'Files');
  await page.getByRole('switch', { name: 'File exchange' }).click();
  await page.getByRole('combobox', { name: 'Path' }).fill(`${exchange}/`);
  await button(page, 'Use this folder').click();
  await expect(page.getByRole('switch', { name: 'File exchange' })).toBeChecked();
  await page.keyboard.press('Escape');

  const call = (verb: string, input: object = {}) => ({ calls: [{ verb, input }] });
  const resultOf = ({ text }: { text: string }) => JSON.parse(text).result;
  let cause = 0;
  const script = api.script(
    call('context'),
    call('aggregate', { where: 'level>=warn', groupBy: 'pattern' }),
    (results) => {
      const { buckets } = resultOf(results.at(-1)!);
      cause = buckets.find(({ template }: { template: string }) => template.includes('gift card')).firstRecordIndex;
      return call('read', { recordIndex: cause, count: 1 });
    },
    call('series', { expr: 'pool.in_use', crossings: { above: 19 } }),
    call('graph', { name: 'Pool', series: ['pool.in_use'] }),
    call('source', { file: 'checkout/gift-cards.js', line: 12, text: true }),
    call('topology', { select: 'checkout' }),
    call('filter', { where: 'service:checkout' }),
    () => call('goto', { recordIndex: cause }),
    () => call('flag', { recordIndexes: [cause], note: 'A refused gift card keeps its connection.' }),
    () => call('spotlight', { target: `records:row:${cause}`, caption: 'The first leak' }),
    call('screenshot'),
    call('graph', { name: 'Pool', delete: true }),
    () =>
      call('report', {
        name: 'Cause',
        sections: [
          { kind: 'finding', recordIndex: cause },
          { kind: 'chart', graph: 'Pool' },
          { kind: 'topology', recordIndex: cause },
        ],
      }),
    call('report', { restore: true }),
    call('report', { name: 'Cause', path: 'cause.html' }),
    'Refused gift cards drained the pool.',
  );
  await askInSafe(page, `Why did checkouts fail? ${script}`);

  async function answer(question: string, choice: string) {
    await expect(consent(page)).toContainText(question, { timeout: 60_000 });
    await button(page, choice).click();
  }
  await answer('take a picture of the window', 'Allow once');
  await answer('delete the chart “Pool”', 'Deny');
  await answer('save the report “Cause”', 'Allow once');
  await answer('export the report “Cause” to “cause.html”', 'Allow once');
  await answerEnded(page, 'drained the pool');

  expect(api.lastResults().filter(({ isError }) => isError)).toEqual([
    { isError: true, text: expect.stringMatching(/denied/i) },
  ]);
  expect(api.turns().at(-1)!.text).toMatch(/"type":"image".{0,200}iVBOR/);
  const picture = await sources();
  expect(picture).toMatch(/gift card refused.*The first leak/s);
  expect(picture).not.toMatch(/Why did checkouts fail|Allow once/);
  await expect(headings(page)).toHaveText(['Finding', 'Pool', 'Topology']);
  expect(readFileSync(join(exchange, 'cause.html'), 'utf8')).toMatch(
    /keeps its connection.*gift-cards\.js:12.*image\/svg/s,
  );
});
