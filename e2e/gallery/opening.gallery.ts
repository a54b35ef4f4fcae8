import { join } from 'node:path';
import { answerEnded, askInSafe, test } from '../assistant/fixtures.ts';
import { expect, runCommand } from '../support/fixtures.ts';
import { detail, filterBy, jsonLines, rows } from '../support/window.ts';
import { picture } from './picture.ts';
import { pictureDialog, pictureMenu } from './scenes.ts';
import { button, text } from './finding.ts';

const lines = (count: number, line: (n: number, time: string) => string) =>
  Array.from(
    { length: count },
    (_, n) => `${line(n, new Date(Date.UTC(2026, 2, 1, 10, 0, n * 3)).toISOString())}\n`,
  ).join('');
const LEVELS = ['INFO', 'DEBUG', 'INFO', 'TRACE', 'WARN', 'INFO', 'ERROR', 'INFO', 'FATAL'];
const APP_LOG = lines(900, (n, time) => `${time} ${LEVELS[n % 9]} query for order ${n} took ${(n * 37) % 400}ms`);

test('a merged log, and how it is read', async ({ page, launch, write, folder }) => {
  write('logs/checkout-service-production-eu-west-1.log', APP_LOG);
  write(
    'logs/syslog',
    lines(900, (n, time) => `Mar  1 ${time.slice(11, 19)} web-1 sshd[${400 + n}]: Accepted publickey for deploy`),
  );
  write(
    'logs/nginx/access.log',
    lines(
      900,
      (n, time) =>
        `10.0.0.${n % 9} - - [01/Mar/2026:${time.slice(11, 19)} +0000] "GET /books/${n} HTTP/1.1" 200 512 "-" "curl/8.5"`,
    ),
  );
  await launch({ args: [join(folder, 'logs')] });
  await rows(page).first().waitFor();
  await page.keyboard.press('=');
  await button(page, 'Show all time').waitFor();
  await picture(page, 'merged');
  await pictureMenu(page, 'menu-levels', /^\+\d/);
  await runCommand(page, 'Notes on this log');
  await page.getByRole('dialog', { name: 'Notes' }).waitFor();
  await picture(page, 'notes');
  await page.keyboard.press('Escape');
  await runCommand(page, 'Format, encoding and time zone');
  await page.getByLabel('Zone of syslog').fill('Asia/Tokio');
  await button(page, 'Apply').click();
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await picture(page, 'reading');
  await button(page, 'Define a format').click();
  await page.getByLabel('Pattern').fill(String.raw`(?<time>\S+Z) (?<level>\w+) (?<message>.*)`);
  await text(page, 'It fits');
  await picture(page, 'define-format');
  await page.keyboard.press('Escape');
  await runCommand(page, 'Extract fields from text');
  await page.getByLabel('Regular expression').fill(String.raw`order (?<order>\d+) took (?<took_ms>\d+)ms`);
  await text(page, 'It fits');
  await picture(page, 'extract');
  await page.getByRole('button', { name: 'Extract', exact: true }).click();
  await page.getByRole('group', { name: 'Field took_ms' }).waitFor();
  await runCommand(page, 'Extract fields from text');
  await page.getByLabel('Regular expression').fill('(?<user>');
  await page.locator('[data-error=true]').waitFor();
  await picture(page, 'extract-mistake');
});

test('the ways to open a log', async ({ page, launch, write }) => {
  for (const name of ['worker.log', 'db.log.1.gz', 'archive/old.log']) write(name, APP_LOG);
  write('empty.log', '');
  await launch({ args: [write('app.log', APP_LOG)] });
  await rows(page).first().waitFor();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['one line'], 'dropped.log'));
    return transfer;
  });
  await page.dispatchEvent('body', 'dragover', { dataTransfer });
  await picture(page, 'drop');
  await page.dispatchEvent('body', 'dragleave');
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, APP_LOG);
  await pictureDialog(page, 'paste-confirm');
  await runCommand(page, 'Close the log');
  await text(page, 'Drop a log here');
  await picture(page, 'welcome');
  await runCommand(page, 'Open a project…');
  await page.getByRole('option', { name: 'archive' }).waitFor();
  await picture(page, 'folder-picker');
  await page.getByRole('option', { name: 'archive' }).click();
  await expect(page.getByRole('option', { name: 'archive' })).toHaveCount(0);
  await pictureDialog(page, 'folder-picker-empty');
  for (const [title, name, shown] of [
    ['Paste a log', 'paste', 'Paste a log'],
    ['Clear the recent list', 'confirm', 'Your files stay'],
    ['New project from a starter', 'starter', 'A tiny app'],
  ]) {
    await runCommand(page, title);
    await page.locator('.dialog:not(:has(.palette-input))').getByText(shown).waitFor();
    await picture(page, name);
    await page.keyboard.press('Escape');
  }
  await runCommand(page, 'Browse this machine');
  await page.getByRole('combobox', { name: 'Path' }).fill('./missing/');
  await text(page, 'cannot be listed');
  await picture(page, 'browse-failed');
  await page.getByRole('combobox', { name: 'Path' }).fill('./');
  await page.getByRole('option', { name: 'empty.log' }).click();
  await picture(page, 'browse');
  await button(page, 'Open 1 file').click();
  await button(page, 'Follow it').click();
  await text(page, 'This log has no records yet');
  await picture(page, 'no-records-yet');
});

test('a log with no times, and another to compare it with', async ({ page, launch, write }) => {
  const plain = (word: string) => lines(300, (n) => (n % 4 ? `step ${n} done` : `step ${n} ${word}`));
  write('shop/.inquest/project.json', JSON.stringify({ version: 1, logs: ['build.log'] }));
  await launch({ args: [write('shop/build.log', plain('failed: no space left'))] });
  await button(page, 'Open the project').waitFor();
  await page.keyboard.press('j');
  await runCommand(page, 'Record detail: Changes');
  await text(page, 'This is the first record');
  await picture(page, 'no-times-and-project-offer');
  await runCommand(page, 'Open the project around this log');
  await expect(page.getByRole('banner')).toContainText('shop');
  await rows(page).first().waitFor();
  await runCommand(page, 'Compare with another log');
  await page
    .getByRole('combobox', { name: 'Path' })
    .fill(write('last-good-build-of-the-main-branch.log', plain('cached')));
  await page.getByRole('button', { name: 'Compare with', exact: true }).click();
  await page.getByRole('list', { name: 'Differences' }).waitFor();
  await picture(page, 'compare-other-log');
  await page.route('**/PatternsTab*.js', (route) => route.abort());
  await runCommand(page, 'Show Patterns');
  await text(page, 'This tab could not be shown');
  await picture(page, 'tab-failed');
});

test('a format of one’s own, a flag that has lost its record, and recent logs', async ({ page, launch, write }) => {
  const helper = await launch({ args: [write('first.log', APP_LOG)] });
  await rows(page).first().waitFor();
  await page.goto(helper.launch(write('app.log', APP_LOG)));
  await expect(page).toHaveTitle(/^app\.log/);
  await rows(page).first().waitFor();
  await page.keyboard.type('efThe first slow query\n');
  await page.locator('.flag-note').getByText('The first slow query').waitFor();
  write(
    'app.log',
    lines(50, (n, time) => `${time} INFO restarted worker ${n}`),
  );
  await runCommand(page, 'Read the log again');
  await text(page, 'no longer holds');
  await pictureMenu(page, 'menu-recent-and-lost-flag', 'app.log', () => page.mouse.move(0, 0));
  await runCommand(page, 'Define a format');
  await page.getByLabel('Pattern').fill(String.raw`(?<time>\S+Z) (?<level>\w+) (?<message>.*)`);
  await button(page, 'Save and read').click();
  await expect(page.getByRole('banner')).toContainText('my-format');
  await runCommand(page, 'Define a format');
  await text(page, 'It fits');
  await picture(page, 'change-format');
});

test('a record that is long and broken', async ({ page, launch, write }) => {
  const long = {
    time: '2026-03-01T10:00:00Z',
    level: 'error',
    msg: 'upload failed',
    body: 'lorem ipsum '.repeat(9000),
  };
  const short = Array.from({ length: 9 }, (_, n) => ({ time: `2026-03-01T10:00:0${n}Z`, level: 'info', msg: 'fine' }));
  await launch({
    args: [write('app.log', `${jsonLines([long, ...short])}{"time":"2026-03-01T10:00:09Z","msg":"cut sh\n`)],
  });
  await rows(page).first().waitFor();
  await page.keyboard.press('j');
  await detail(page).getByText('are not shown').waitFor();
  await picture(page, 'record-long');
});

test('a window that is not paired, a full disk, and a start that fails', async ({ page, start, write }) => {
  const helper = await start({ args: [write('app.log', APP_LOG)] });
  await page.goto(helper.origin);
  await text(page, 'Not paired');
  await picture(page, 'not-paired');
  await page.goto(helper.url);
  await rows(page).first().waitFor();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await page.keyboard.press('j');
  await text(page, 'The disk is full');
  await picture(page, 'disk-full');
  await page.addInitScript(() => {
    IDBOpenDBRequest.prototype.addEventListener = () => {};
  });
  await page.reload();
  await text(page, 'Starting');
  await picture(page, 'starting');
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('The user denied permission to access the database.', 'UnknownError');
    };
  });
  await page.reload();
  await text(page, 'could not go on');
  await picture(page, 'start-failed');
});

test('a helper from another publisher', async ({ page, launch, write }) => {
  await launch({ args: [write('app.log', APP_LOG)] });
  await rows(page).first().waitFor();
  await page.evaluate(async () => {
    const [{ name }] = await indexedDB.databases();
    const opening = indexedDB.open(name!);
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction('pairing', 'readwrite');
    const stored = transaction.objectStore('pairing').get('helper');
    stored.addEventListener('success', () =>
      transaction.objectStore('pairing').put({ ...stored.result, signer: '5f1c09a2d7e34b68' }, 'helper'),
    );
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  });
  await page.reload();
  await button(page, 'Accept this helper').waitFor();
  await picture(page, 'other-publisher');
  await runCommand(page, 'Accept this helper');
  await button(page, 'Go on').click();
  await text(page, 'Helper connected');
});

test('a file that the browser must ask for again', async ({ page, launch, write }) => {
  await page.addInitScript(() => {
    window.showOpenFilePicker = async () => {
      const handle = await (await navigator.storage.getDirectory()).getFileHandle('picked.log', { create: true });
      await new Blob(['one\ntwo\n']).stream().pipeTo(await handle.createWritable());
      return [handle];
    };
  });
  await launch({ args: [write('app.log', APP_LOG)] });
  await rows(page).first().waitFor();
  await runCommand(page, 'Open files');
  await expect(rows(page)).toHaveText(['one', 'two']);
  await filterBy(page, 'two');
  await expect(rows(page)).toHaveText(['two']);
  await page.addInitScript(() =>
    Object.assign(FileSystemFileHandle.prototype, {
      queryPermission: async () => 'prompt',
      getFile: () => Promise.reject(new DOMException('Not allowed', 'NotAllowedError')),
    }),
  );
  await page.reload();
  await button(page, 'Allow and reopen').waitFor();
  await picture(page, 'ask-again');
});

test('offers', async ({ page, api, openProject, write }) => {
  write('outside.log', APP_LOG);
  const project = { version: 1, logs: ['shop.log', '../outside.log'] };
  await openProject({ '.inquest/project.json': JSON.stringify(project), 'other.log': APP_LOG, 'src/a.js': '' });
  const items = [
    { kind: 'sourceRoot', path: 'src', reason: 'The stack frames point here.' },
    { kind: 'logToOpen', path: 'other.log', reason: 'It covers the same hour.' },
    { kind: 'graphml', path: '../services.graphml' },
  ];
  const calls = [
    { verb: 'read', input: { recordIndex: 23 } },
    { verb: 'goto', input: { recordIndex: 23 } },
    { verb: 'propose', input: { summary: 'With the source, I can show you the failing line.', items } },
  ];
  await askInSafe(page, api.script({ calls }, 'See the banner.'));
  await answerEnded(page, 'See the banner.');
  await runCommand(page, 'Say yes to the offer: Open the log');
  await picture(page, 'offers');
  await runCommand(page, 'Dismiss the warnings and offers');
  await expect(button(page, 'Open it too')).toBeHidden();
  await runCommand(page, 'Apply the set-up offer');
  await expect(page).toHaveTitle(/other\.log/);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('an update', async ({ page, launch, write }) => {
    await launch({ args: [write('app.log', APP_LOG)] });
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.evaluate(() => navigator.serviceWorker.register('/sw.js?next').then(() => {}));
    await page.evaluate(() => dispatchEvent(new Event('beforeinstallprompt')));
    await button(page, 'Reload to update').waitFor();
    await picture(page, 'update');
    await Promise.all([page.waitForEvent('load'), runCommand(page, 'Reload to update')]);
    await rows(page).first().waitFor();
  });

  test('the helper away', async ({ page, launch, write }) => {
    const helper = await launch({ args: [write('app.log', APP_LOG)] });
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await rows(page).first().waitFor();
    await helper.stop();
    await text(page, 'The helper is not running');
    await picture(page, 'helper-away');
    await runCommand(page, 'Close the log');
    await text(page, 'Drop a log here');
    await picture(page, 'welcome-helper-away');
  });
});
