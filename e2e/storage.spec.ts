import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { STORE_VERSION, TABLES } from '../app/store/store.ts';
import { layOutSession, readDatabase, visitOrigin, writeDatabase } from '../test/faults/stored-session.ts';
import {
  answerEnded,
  ask,
  askInSafe,
  button,
  callLine,
  conversation,
  modeChip,
  openSettings,
  pickFile,
  test,
} from './assistant/fixtures.ts';
import { expect } from './support/fixtures.ts';
import { detail, filterBar, rows, statusBar } from './support/window.ts';

const removeFlag = (page: Page, record: number) => button(page, `Remove the flag on record ${record}`);
const banners = (page: Page) => page.locator('.banners');

async function flag(page: Page, record: number) {
  await rows(page).nth(record).click();
  await expect(detail(page).getByRole('heading', { name: `#${record}` })).toBeVisible();
  await button(page, 'Flag this record').click();
}

async function storedFlags(page: Page) {
  const { working } = (await readDatabase(page)).tables;
  const flags = Object.entries(working!).flatMap(([key, value]) => (key.startsWith('flags ') ? value : []));
  return (flags as { recordIndex: number }[]).map(({ recordIndex }) => recordIndex).toSorted((a, b) => a - b);
}

async function anotherTab(page: Page, url: string, prepare?: () => void) {
  const tab = await page.context().newPage();
  if (prepare) await tab.addInitScript(prepare);
  await tab.goto(url);
  return tab;
}

/** Chromium goes by the free space that it last saw, for half a minute or until a write would need more. */
function forgetFreeSpace(page: Page) {
  return page.evaluate(async () => {
    const tooLarge = new Blob(Array(2000).fill(new Blob([new Uint8Array(1e7)])));
    const request = indexedDB.open('inquest');
    await new Promise((resolve) => request.addEventListener('success', resolve));
    const transaction = request.result.transaction('working', 'readwrite');
    transaction.objectStore('working').put(tooLarge, 'too large');
    await new Promise((resolve) => transaction.addEventListener('abort', resolve));
  });
}

/** Runs in a page, and makes it the next release. */
function asksForNextVersion() {
  const open = indexedDB.open.bind(indexedDB);
  indexedDB.open = (name, version) => open(name, version && version + 1);
}

test('goes on from all that version 1 stored, with the same pairing', async ({ page, start, folder }) => {
  const { env, database } = layOutSession(folder, 1);
  const { origin } = await start({ env });
  await visitOrigin(page, origin);
  await writeDatabase(page, database);
  await page.goto(origin);

  await expect(statusBar(page)).toContainText('Helper connected');
  await expect(filterBar(page)).toHaveValue('level:error');
  await expect(rows(page)).toHaveCount(4);
  await expect(page.getByRole('button', { name: 'The first timeout' }).first()).toBeVisible();
  await expect(conversation(page)).toContainText(/What failed\?.*Charges time out from/s);
  await callLine(page, 'read').click();
  await expect(conversation(page)).toContainText('charge 9 timed out');
  await expect(conversation(page)).not.toContainText('cannot be read');
  await expect(modeChip(page)).toContainText('Safe');
  await expect(banners(page)).toBeEmpty();
  await openSettings(page, 'Masking');
  await expect(page.getByRole('switch', { name: 'Mask personal data too' })).toBeChecked();
  await page.getByRole('tab', { name: 'Assistant' }).click();
  await expect(page.getByRole('dialog')).toContainText(`${folder}/shop`);

  const { tables } = await readDatabase(page);
  expect(Object.keys(tables)).toEqual(TABLES.toSorted());
  for (const [name, stored] of Object.entries(database.tables))
    expect(Object.keys(tables[name]!)).toEqual(expect.arrayContaining(Object.keys(stored)));
});

test('refuses what a newer Inquest stored, and leaves it untouched', async ({ page, start }) => {
  const newer = { version: STORE_VERSION + 1, tables: { future: { key: 'value' } } };
  const { origin, url } = await start();
  await visitOrigin(page, origin);
  await writeDatabase(page, newer);
  await page.goto(url);
  await expect(page.getByRole('main')).toContainText('written by a newer Inquest, so it was left untouched');
  expect(await readDatabase(page)).toEqual(newer);
});

test('an upgrade waits for a tab that holds the storage, and older windows say that they cannot save', async ({
  page,
  openProject,
}) => {
  const { origin } = await openProject();
  await flag(page, 1);
  await expect.poll(() => storedFlags(page)).toEqual([1]);
  const frozen = await page.context().newPage();
  await visitOrigin(frozen, origin);
  await frozen.evaluate(
    `new Promise((resolve) => ((globalThis.held = indexedDB.open('inquest')).onsuccess = () => resolve()))`,
  );

  const next = await anotherTab(page, origin, asksForNextVersion);
  await expect(next.getByText('An older Inquest is open in another window')).toBeVisible();
  await expect(banners(page)).toContainText('this one can no longer save');
  await frozen.close();
  await expect(removeFlag(next, 1)).toBeAttached();
});

test('two tabs keep each other’s flags, even when one has not heard of the other’s', async ({ page, openProject }) => {
  const { origin } = await openProject();
  const deaf = await anotherTab(page, origin, () => void (BroadcastChannel.prototype.addEventListener = () => {}));
  await rows(deaf).first().waitFor();
  await flag(page, 1);
  await expect.poll(() => storedFlags(page)).toEqual([1]);
  await flag(deaf, 2);
  for (const tab of [page, deaf]) for (const record of [1, 2]) await expect(removeFlag(tab, record)).toBeAttached();
  expect(await storedFlags(page)).toEqual([1, 2]);
});

test('a flag that is set just after a restore joins the restored ones', async ({ page, openProject }) => {
  await openProject();
  await flag(page, 1);
  await openSettings(page, 'Storage');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up').click()]);
  await page.keyboard.press('Escape');
  await removeFlag(page, 1).dispatchEvent('click');
  await expect.poll(() => storedFlags(page)).toEqual([]);

  await openSettings(page, 'Storage');
  await pickFile(page, 'Restore…', {
    name: 'backup.jsonl',
    mimeType: 'text/plain',
    buffer: readFileSync(await download.path()),
  });
  await expect(page.getByText('Reload to see the restored flags')).toBeVisible();
  await page.keyboard.press('Escape');
  await flag(page, 2);
  await expect.poll(() => storedFlags(page)).toEqual([1, 2]);
  await expect(removeFlag(page, 1)).toBeAttached();
});

test('a full disk is said, and what could not be saved is saved once there is room', async ({
  page,
  api,
  openProject,
  browserName,
}) => {
  test.skip(browserName !== 'chromium', 'Only Chromium’s DevTools protocol can fill the disk.');
  const { origin } = await openProject();
  await askInSafe(page, api.script('Before the disk filled.'));
  await answerEnded(page, 'Before the disk filled.');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  await forgetFreeSpace(page);
  await ask(page, api.script({ calls: [{ verb: 'read' }] }, 'While it was full.'));
  await answerEnded(page, 'While it was full.');
  await expect(banners(page)).toContainText('The disk is full');
  await flag(page, 1);
  await expect(page.getByText('The disk is full')).toHaveCount(2);
  await expect(removeFlag(page, 1)).toHaveCount(0);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await flag(page, 2);
  await expect.poll(() => storedFlags(page)).toEqual([2]);
  await expect(banners(page)).not.toContainText('The disk is full');
  await page.reload();
  await expect(conversation(page)).toContainText(/Before the disk filled.*While it was full/s);
  await expect(conversation(page)).not.toContainText('not saved');
});

test('evicted storage is said, and running inquest again starts afresh with nothing permitted', async ({
  page,
  api,
  openProject,
  browserName,
}) => {
  test.skip(browserName !== 'chromium', 'Only Chromium’s DevTools protocol can evict storage.');
  const helper = await openProject();
  await askInSafe(page, api.script('Before the eviction.'));
  await answerEnded(page, 'Before the eviction.');
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Storage.clearDataForOrigin', { origin: helper.origin, storageTypes: 'indexeddb,file_systems' });
  await expect(banners(page)).toContainText('The browser cleared Inquest’s storage');
  await flag(page, 1);
  await expect(page.getByText('The browser cleared Inquest’s storage')).toHaveCount(2);

  await page.reload();
  await expect(banners(page)).toContainText(/run .?inquest/i);
  const fresh = await anotherTab(page, helper.launch(helper.project));
  await flag(fresh, 2);
  await expect.poll(() => storedFlags(fresh)).toEqual([2]);
  await expect(modeChip(fresh)).toContainText('Off');
});
