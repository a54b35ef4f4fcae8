import { answerEnded, ask, askInSafe, button, expect, test } from '../assistant/fixtures.ts';
import { expectAccessible, runCommand } from '../support/fixtures.ts';
import { filterBar, filterBy, rows, selectedRow } from '../support/window.ts';
import { captions, chooseFromMenu, downloaded, walkBar, watchPictures } from './fixtures.ts';

test('a spotlight scrolls to its targets, refuses what is not there, and gives way to the user', async ({
  page,
  api,
  openProject,
}) => {
  await openProject();
  const light = (...targets: string[]) => ({
    calls: [{ verb: 'spotlight', input: { targets: targets.map((target) => ({ target, caption: `See ${target}` })) } }],
  });
  const script = api.script(
    light('filter', 'detail'),
    light('records', 'graph'),
    light('records:row:0', 'records:row:39'),
    light('menu:Log:Export'),
    light('records:row:1', 'records:row:2', 'fields'),
    'Look.',
  );
  await askInSafe(page, script);
  await answerEnded(page, 'Look.');
  const expected = ['Select a record', 'cannot be on screen', 'cannot be on screen', '"n":1', '"n":3'];
  expect(api.lastResults().map(({ text }) => text)).toEqual(expected.map((text) => expect.stringContaining(text)));
  await expect(captions(page)).toHaveText(['1See records:row:1', '2See records:row:2', '3See fields']);
  await expect(rows(page).filter({ hasText: '1001' })).toBeInViewport();
  await expect(page.getByRole('menu')).toBeHidden();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(captions(page)).toHaveCount(0);
  await expect(selectedRow(page)).toBeVisible();

  await ask(page, api.script(light('status'), 'Again.'));
  await expect(captions(page)).toHaveCount(1);
  await filterBar(page).click();
  await expect(captions(page)).toHaveCount(0);
});

test('a person records a walk, edits it, plays it and saves its reel', async ({ page, openProject }) => {
  await openProject();
  await runCommand(page, 'Record a walk');
  await page.getByLabel('Name').fill('Story');
  await button(page, 'Start recording').click();
  await page.getByLabel('caption of step 1').fill('All is well');
  await button(page, 'Add step').click();
  await filterBy(page, 'level:error');
  await expect(rows(page)).toHaveCount(5);
  await rows(page).first().click();
  await expect(selectedRow(page)).toBeVisible();
  await button(page, 'Point at…').click();
  await page.keyboard.press('ArrowDown');
  await expect(page.getByRole('dialog')).toContainText('records:row:21');
  await page.keyboard.press('Enter');
  await page.getByLabel('Caption', { exact: true }).fill('The second error');
  await button(page, 'Point').click();
  await expect(captions(page)).toHaveCount(1);
  await page.getByLabel('caption of step 2').fill('Then it fails');
  await expectAccessible(page);
  await button(page, 'Done').click();

  await button(page, 'Edit step 1').click();
  await page.getByLabel('Caption', { exact: true }).fill('<b>Calm</b>');
  await button(page, 'Save').click();
  await button(page, 'Play').click();
  await expect(walkBar(page)).toContainText('1 of 2<b>Calm</b>');
  await expect(filterBar(page)).toHaveValue('');
  await page.keyboard.press('ArrowRight');
  await expect(captions(page)).toHaveText(['1The second error']);
  await expect(filterBar(page)).toHaveValue('level:error');
  await expectAccessible(page);
  await button(page, 'Finish').click();

  await page.getByRole('tab', { name: 'Reports' }).click();
  const reel = await downloaded(page, () => chooseFromMenu(page, 'More for this walk', 'Save as a reel'));
  await expect(page.getByRole('heading', { name: 'Story' })).toBeVisible();
  const reader = await page.context().newPage();
  await reader.setContent(String(reel));
  await expect(reader.getByText('<b>Calm</b>')).toBeVisible();
  expect(await reader.evaluate(() => [...document.images].map((image) => image.naturalWidth > 1000))).toEqual([
    true,
    true,
  ]);
});

test('no part of a secret is in a picture, however the window shows it', async ({ page, write, launch }) => {
  // Each secret holds the mark `Qz7` all along, so any piece of one is noticed.
  const secret = (name: string) => `Qz7${name}Qz7aQz7bQz7cQz7d`;
  const lines = [1, 2, 3].map((second) =>
    JSON.stringify({
      time: `2026-03-01T10:00:0${second}Z`,
      msg: `login with password=${secret('Split')} failed`,
      dsn: `postgres://${'u'.repeat(58)}:${secret('Clipped')}@db.example/shop`,
      password: secret(`Bare${second}`),
    }),
  );
  const sources = await watchPictures(page);
  write('shop/app.log', lines.join('\n'));
  write('shop/src/settings.yaml', `owner: shop\npassword: |\n  ${secret('Spread')}\n`);
  write('shop/.inquest/project.json', JSON.stringify({ version: 1, logs: ['app.log'], sourceRoots: ['src'] }));
  await launch({ args: ['shop'] });
  async function expectNoSecret(shown: string) {
    await expect(page.locator('.shell-body')).toContainText('Qz7');
    await downloaded(page, () => runCommand(page, 'Save a picture of the window'));
    const source = await sources();
    expect(source).toContain(shown);
    expect(source.match(/.{0,60}Qz7.{0,20}/g)).toBeNull();
    await expect(page.locator('.shell-body')).toContainText('Qz7');
  }
  await filterBy(page, `login OR Split OR "password=${secret('Split')}"`);
  await rows(page).last().click();
  await button(page, 'Flag this record').click();
  await page
    .locator('[data-spot=fields]')
    .getByRole('button', { name: /^password/ })
    .first()
    .click();
  await expectNoSecret('login with password=[');
  await button(page, 'Changes').click();
  await expectNoSecret('changed and');
  await page.getByRole('tab', { name: 'Patterns' }).click();
  await expectNoSecret('login');
  await filterBy(page, '');
  await page.getByRole('tab', { name: 'Source' }).click();
  await page.getByText('settings.yaml').click();
  await expect(page.getByRole('tabpanel')).toContainText('Spread');
  await expectNoSecret('owner');
});
