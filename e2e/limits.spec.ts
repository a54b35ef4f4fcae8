import { bomb, deepLog, hugeRecord, RUNAWAY, RUNAWAY_LOG } from '../test/faults/past-limits.ts';
import { expect, test } from './support/fixtures.ts';
import { detail, filterBar, rows, statusBar } from './support/window.ts';

test('the window names a huge record and a bomb, and shows a record that is nested too deeply', async ({
  page,
  launch,
  write,
}) => {
  const helper = await launch({ args: [write('huge.log', hugeRecord())] });
  await expect(page.getByText('has a record of over 64 MiB').first()).toBeVisible({ timeout: 90_000 });

  await page.goto('about:blank');
  await page.goto(helper.launch(write('bomb.gz', bomb())));
  await expect(page.getByText('as a decompression bomb does').first()).toBeVisible({ timeout: 90_000 });

  await page.goto('about:blank');
  await page.goto(helper.launch(write('deep.log', deepLog())));
  for (const [row, start] of ['{"a":{"a":', '[[[['].entries()) {
    await rows(page).nth(row).click();
    await expect(detail(page)).toContainText(start);
  }
});

test('a runaway expression leaves the window alive, and another filter cancels it', async ({ page, launch, write }) => {
  await launch({ args: [write('app.log', `${RUNAWAY_LOG}calm\n`)] });
  await expect(rows(page)).toHaveCount(4);
  const ended = Promise.race(page.workers().map((worker) => worker.waitForEvent('close', { timeout: 0 })));
  await filterBar(page).fill(`/${RUNAWAY}/`);
  await filterBar(page).press('Enter');
  await expect(statusBar(page).locator('[aria-busy=true]')).toBeVisible();

  await filterBar(page).fill('/c.lm/');
  await expect(rows(page)).toHaveText([/calm/]);
  await ended;
});
