import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, runCommand, test } from './support/fixtures.ts';
import { dropFiles, filterBy, rows, statusBar } from './support/window.ts';

test('opens the sample at first, then a dropped file, pasted text and a recent log', async ({ page, launch }) => {
  await launch();
  await expect(page).toHaveTitle('shop.log · Inquest');
  await dropFiles(page, { 'dropped.log': 'level=warn msg="from a drop"\n' });
  await expect(rows(page)).toHaveText([/from a drop/]);

  await runCommand(page, 'Paste a log');
  await page.getByRole('textbox', { name: 'Log text' }).fill('2026-03-01 10:00:00 ERROR from a paste');
  await page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
  await expect(rows(page)).toHaveText([/from a paste/]);
  await runCommand(page, 'Close the log');
  await expect(page.getByText('Drop a log here')).toBeVisible();
  await expectAccessible(page);

  await page.reload();
  await page.getByRole('button', { name: 'dropped.log' }).click();
  await expect(rows(page)).toHaveText([/from a drop/]);
});

test('says why a file cannot be opened, and keeps the open log', async ({ page, launch, write }) => {
  write('logs/empty.log', '');
  write(
    'logs/core.bin',
    Uint8Array.from({ length: 4096 }, (_, n) => n % 7),
  );
  await launch({ args: [write('app.log', 'still here\n')] });
  await expect(rows(page)).toHaveText(['still here']);

  for (const [name, message] of [
    ['empty.log', /empty\.log.*is empty/],
    ['core.bin', /core\.bin.*(binary|not text)/],
  ] as const) {
    await runCommand(page, 'Browse this machine');
    await page.getByRole('combobox', { name: 'Path' }).fill('./logs/');
    await page.getByRole('option', { name }).click();
    await page.getByRole('button', { name: 'Open 1 file' }).click();
    await expect(page.getByRole('alert').last()).toContainText(message);
  }
  await runCommand(page, 'Browse this machine');
  await page.getByRole('option', { name: 'empty.log' }).waitFor();
  await expectAccessible(page);
  await page.evaluate(() => navigator.clipboard.writeText('/missing.log'));
  await page.getByRole('combobox', { name: 'Path' }).press('ControlOrMeta+v');
  await page.keyboard.press('Enter');
  await expect(page.getByText('There is nothing at /missing.log')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(rows(page)).toHaveText(['still here']);

  await page.getByRole('button', { name: 'Follow it' }).click();
  await expect(page.getByText('This log has no records yet')).toBeVisible();
  write('logs/empty.log', 'Mar  1 10:00:02 web app[1]: at last\nMar  1 10:00:01 web app[1]: and before\n');
  await expect(rows(page)).toHaveText([/at last/, /and before/]);
  await expect(page.getByRole('button', { name: '2 notes' })).toBeVisible();
  await expect(page.locator('.banners')).not.toContainText(/times/i);
});

test('merges a folder by time, names each row’s file, and takes a zone and an offset for each', async ({
  page,
  launch,
  write,
  folder,
}) => {
  write('logs/app.log', '2026-03-01T10:00:00.100900Z INFO from the app\n');
  write('logs/from-the-old-machine/app.log.1', '2026-03-01T10:00:00.100200Z INFO from before\n');
  write('logs/db.log', '2026-03-01 19:00:01 INFO from the database\n');
  await launch({ args: [join(folder, 'logs')] });
  await expect(rows(page)).toHaveText([
    /00\.100200.*machine\/app\.log\.1/,
    /00\.100900.*app\.log/,
    /19:00:01.*db\.log/,
  ]);

  await statusBar(page).getByRole('button', { name: 'UTC (assumed)' }).click();
  await page.getByLabel('Zone of db.log').fill('Asia/Tokio');
  await page.getByLabel('Clock offset of db.log').fill('-1.5s');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('dialog')).toContainText('No time zone "Asia/Tokio"');
  await expectAccessible(page);
  await page.getByLabel('Zone of db.log').fill('Asia/Tokyo');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(rows(page).first()).toContainText(/09:59:59\.500.*db\.log/);

  await page.setViewportSize({ width: 900, height: 700 });
  await expect(rows(page).first().getByRole('gridcell').last()).toBeInViewport({ ratio: 1 });
});

test('follows a growing file, and says when it is replaced', async ({ page, launch, write }) => {
  const lines = (from: number, to: number) =>
    Array.from({ length: to - from }, (_, n) => `2026-03-01T10:00:00Z INFO line ${from + n}.\n`).join('');
  const path = write('app.log', lines(0, 200));
  await launch({ args: [path] });
  await page.getByRole('button', { name: 'Follow', exact: true }).click();
  await expect(rows(page).filter({ hasText: 'line 199.' })).toBeInViewport();
  appendFileSync(path, lines(200, 500));
  await expect(rows(page).filter({ hasText: 'line 499.' })).toBeInViewport();

  writeFileSync(path, '2026-03-01T11:00:00Z INFO afresh\n');
  await expect(rows(page)).toHaveText([/afresh/]);
  await expect(page.locator('.banners')).toContainText(/truncated|replaced|shr[au]nk/);
});

test('changes the encoding, extracts fields, and saves a defined format in a project', async ({
  page,
  launch,
  write,
  folder,
}) => {
  const text = 'café|W|01.03.2026 10:00:00|query took 250ms\ncafé|I|13.03.2026 10:00:01|query took 3ms\n';
  await launch({ args: [write('odd.log', Buffer.from(text, 'latin1'))] });
  await expect(rows(page)).toHaveCount(2);
  await runCommand(page, 'Create a project');
  await page.getByRole('button', { name: 'Use this folder' }).click();
  await expect(page.getByRole('banner')).not.toContainText('No project');
  await expect(rows(page)).toHaveCount(2);

  await runCommand(page, 'Format, encoding and time zone');
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByRole('banner')).toContainText('windows-1252');

  await runCommand(page, 'Define a format');
  await page.getByLabel('Pattern').fill('(?<shop>[^|]+');
  await expect(page.getByRole('dialog')).toContainText('not a regular expression');
  await page.getByLabel('Pattern').fill(String.raw`(?<shop>[^|]+)\|(?<level>\w)\|(?<time>[^|]+)\|(?<message>.*)`);
  await expect(page.getByRole('group', { name: 'Preview' })).toContainText('2026-03-13T10:00:01.000Z');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save and read' }).click();
  await expect(rows(page).first()).toContainText(/warn.*query took 250ms.*shop=café/);
  expect(JSON.parse(readFileSync(join(folder, '.inquest/project.json'), 'utf8')).formats).toMatchObject([
    { name: 'my-format' },
  ]);

  await runCommand(page, 'Extract fields from text');
  await page.getByLabel('Regular expression').fill(String.raw`took (?<took>\d+)ms`);
  await expect(page.getByRole('dialog')).toContainText('It fits 2 of these 2 records.');
  await page.getByRole('button', { name: 'Extract', exact: true }).click();
  await expect(rows(page).first()).toContainText('took=250');
  await filterBy(page, 'took<100');
  await expect(rows(page)).toHaveText([/took 3ms/]);
});

test('says that a browser is not paired, and that the disk is full', async ({ page, start, write }) => {
  const helper = await start({ args: [write('app.log', 'one line\n')] });
  await page.goto(helper.origin);
  await expect(statusBar(page)).toContainText('Not paired');
  await expect(page.locator('.banners')).toContainText('inquest');

  await page.goto(helper.url);
  await expect(rows(page)).toHaveText(['one line']);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await rows(page).click();
  await expect(page.locator('.banners')).toContainText('The disk is full');
});

test('keeps a picked file’s handle, and asks for it again after a reload', async ({ page, launch, browserName }) => {
  test.skip(browserName === 'firefox', 'Firefox has no picker that gives a handle.');
  // No test can work the browser's own picker or prompt, so these stand in for the user at both.
  await page.addInitScript(() => {
    let isAllowed = false;
    const getFile = Reflect.get(FileSystemFileHandle.prototype, 'getFile');
    Object.assign(FileSystemFileHandle.prototype, {
      queryPermission: async () => (isAllowed ? 'granted' : 'prompt'),
      requestPermission: async () => ((isAllowed = true), 'granted'),
      getFile() {
        return isAllowed ? getFile.call(this) : Promise.reject(new DOMException('Not allowed', 'NotAllowedError'));
      },
    });
    window.showOpenFilePicker = async () => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle('picked.log', { create: true });
      await new Blob(['one\ntwo\n']).stream().pipeTo(await handle.createWritable());
      isAllowed = true;
      return [handle];
    };
  });
  await launch();
  await expect(page).toHaveTitle('shop.log · Inquest');
  await runCommand(page, 'Open files');
  await expect(rows(page)).toHaveText(['one', 'two']);
  await filterBy(page, 'two');
  await expect(rows(page)).toHaveText(['two']);

  await page.reload();
  await page.getByRole('button', { name: 'Allow and reopen' }).waitFor();
  await runCommand(page, 'Allow and reopen');
  await expect(rows(page)).toHaveText(['two']);
});

test('offers the project around a log, and a log outside the project, and opens neither unasked', async ({
  page,
  launch,
  write,
}) => {
  write('outside.log', '2026-03-01T10:00:01Z INFO from outside\n');
  write(
    'shop/.inquest/project.json',
    JSON.stringify({ version: 1, name: 'Shop', logs: ['app.log', '../outside.log'] }),
  );
  const inside = write('shop/app.log', '2026-03-01T10:00:00Z INFO from inside\n');
  const helper = await launch({ args: [join(inside, '..')] });
  await expect(rows(page)).toHaveText([/from inside/]);
  await page.getByRole('button', { name: 'Open it too' }).click();
  await expect(rows(page)).toHaveText([/from inside/, /from outside/]);

  await runCommand(page, 'Close the project');
  await expect(page.getByRole('banner')).toContainText('No project');
  await page.goto(helper.launch(inside));
  await page.getByRole('button', { name: 'Open the project' }).click();
  await expect(page.getByRole('banner')).toContainText('Shop');
});

test('shows rows while the rest is read, and can cancel the reading', async ({ page, context, launch, write }) => {
  // Whatever lies past the first ten megabytes never arrives.
  await context.route('**/bytes?*', (route) => {
    const [start, end] = /(\d+)-(\d+)/
      .exec(route.request().headers().range ?? '')
      ?.slice(1)
      .map(Number) ?? [0, 0];
    if (start < 10e6 || end - start < 1e6) return route.continue();
  });
  await launch({ args: [write('big.log', `2026-03-01T10:00:00Z INFO ${'word '.repeat(20)}\n`.repeat(300_000))] });
  await expect(rows(page).first()).toContainText('word');
  await expect(page.getByRole('progressbar', { name: 'Reading big.log' })).toBeVisible();
  await statusBar(page).getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Drop a log here')).toBeVisible();
});
