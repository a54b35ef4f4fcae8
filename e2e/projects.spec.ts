import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SMALL_LOG } from '../test/support/small-log.ts';
import { answerEnded, askInSafe, test } from './assistant/fixtures.ts';
import { expect, expectAccessible, runCommand } from './support/fixtures.ts';
import { filterBar, rows, statusBar } from './support/window.ts';

const VERSION_1 = join(import.meta.dirname, '../test/fixtures/bundle/version-1.inquest');

test('a starter becomes a project, whose analysis is edited and run', async ({ page, launch, write, folder }) => {
  await launch({ args: [write('app.log', SMALL_LOG)] });
  const dialog = page.getByRole('dialog');
  await runCommand(page, 'New project from a starter…');
  await dialog.getByRole('radio', { name: /Python/ }).check();
  await dialog.getByLabel('Folder').fill(folder);
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('is not empty');
  await expectAccessible(page);
  await dialog.getByLabel('Folder').fill(join(folder, 'orders'));
  await page.keyboard.press('Enter');
  await expect(rows(page).first()).toContainText('import started');
  expect(existsSync(join(folder, 'orders/.gitignore'))).toBe(true);

  await runCommand(page, 'Edit One shop');
  await dialog.getByRole('button', { name: 'Add a step' }).click();
  await dialog.getByRole('button', { name: 'Move step 3 up' }).click();
  await dialog.getByLabel('Default for shop').fill('osaka');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await page.getByRole('button', { name: 'One shop', exact: true }).click();
  await dialog.getByRole('button', { name: 'Run' }).click();
  await expect(dialog.getByLabel('Result of step 3')).toContainText('info');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(filterBar(page)).toHaveValue('shop:osaka');
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('a bundle is imported, packed, and opened by a drop with no helper', async ({ page, launch, write }) => {
    const theirs = write('theirs.inquest', readFileSync(VERSION_1));
    const helper = await launch({ args: [write('app.log', SMALL_LOG)] });
    const dialog = page.getByRole('dialog');
    await runCommand(page, 'Import from a bundle…');
    await dialog.getByRole('combobox').fill(theirs);
    await dialog.getByRole('option', { name: /theirs/ }).waitFor();
    await page.keyboard.press('Enter');
    await expect(dialog).toContainText('Another install');
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Import 6 items' }).click();
    await expect(page.getByText('Imported 6 items')).toBeVisible();

    await runCommand(page, 'Pack an evidence bundle…');
    await dialog.getByLabel('Notes for the reader').fill('<b>Every tenth</b> charge fails.');
    await expect(dialog.getByRole('switch', { name: 'Mask secrets' })).toBeChecked();
    await expectAccessible(page);
    const downloading = page.waitForEvent('download');
    await dialog.getByRole('button', { name: 'Pack 40 records' }).click();
    const bytes = [...readFileSync(await (await downloading).path())];

    await page.evaluate(async () => Boolean(await navigator.serviceWorker.ready));
    await page.reload();
    await expect(statusBar(page)).toContainText('40');
    await helper.stop();
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(content)], 'mine.inquest'));
      return transfer;
    }, bytes);
    await page.dispatchEvent('body', 'drop', { dataTransfer });
    await expect(page.getByText('This is a throwaway copy')).toBeVisible();
    await expect(page.getByText('Still healthy').first()).toBeVisible();
    await page.getByRole('button', { name: 'Notes and details' }).click();
    await expect(dialog).toContainText('<b>Every tenth</b> charge fails.');
    await expectAccessible(page);
  });
});

test('Claude’s offer waits in a banner, where each answer starts at No', async ({ page, api, openProject }) => {
  await openProject({ 'other.log': 'level=info msg="the other log"\n', 'src/a.js': '' });
  const items = [
    { kind: 'sourceRoot', path: 'src', reason: 'The stack frames point here.' },
    { kind: 'logToOpen', path: 'other.log', reason: 'It covers the same hour.' },
    { kind: 'graphml', path: '../services.graphml' },
  ];
  const calls = [{ verb: 'propose', input: { summary: 'With the source, I can show you the failing line.', items } }];
  await askInSafe(page, api.script({ calls }, 'See the banner.'));
  await answerEnded(page, 'See the banner.');
  const banner = page.getByRole('region', { name: 'Claude’s set-up offer' });
  await expect(banner.getByRole('button', { name: 'No', pressed: true })).toHaveCount(2);
  await expect(banner).toContainText('outside the project’s folder');
  await banner.getByRole('button', { name: 'Yes' }).last().click();
  await expectAccessible(page);
  await banner.getByRole('button', { name: 'Apply' }).click();
  await expect(rows(page)).toHaveText([/the other log/]);
  await expect(banner).toBeHidden();
});
