import { gzipSync } from 'node:zlib';
import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from './support/fixtures.ts';
import { dropFiles, rows, statusBar } from './support/window.ts';

test.use({ serviceWorkers: 'allow' });

test('starts with the helper stopped, reads a dropped file, and reconnects by itself', async ({
  page,
  launch,
  start,
  folder,
}) => {
  const helper = await launch({ home: folder });
  await expect(rows(page).first()).toBeVisible();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await helper.stop();

  await page.reload();
  await expect(page.getByText('The helper is not running.')).toBeVisible();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await expectAccessible(page);
  await dropFiles(page, { 'offline.log': 'level=error msg="read with no helper"\n' });
  await expect(rows(page)).toHaveText([/read with no helper/]);

  await start({ home: folder, port: helper.port });
  await expect(statusBar(page)).toContainText('Helper connected');
  await expect(rows(page)).toHaveText([/read with no helper/]);
});

test('offers an update, and reloads only when the user says so', async ({ page, launch }) => {
  await launch();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await expect(rows(page).first()).toBeVisible();
  const loadedAt = () => page.evaluate(() => performance.timeOrigin);
  const first = await loadedAt();

  // To a browser, a worker at another address is a new version.
  await page.evaluate(() => navigator.serviceWorker.register('/sw.js?next').then(() => {}));
  const update = page.getByRole('button', { name: 'Reload to update' });
  await expect(update).toBeVisible();
  expect(await loadedAt()).toBe(first);
  await Promise.all([page.waitForEvent('load'), update.click()]);
  await expect(rows(page).first()).toBeVisible();
});

test('serves what its manifest names, and loads under 250 KB of compressed script', async ({ page, launch }) => {
  const { origin } = await launch();
  await expect(rows(page).first()).toBeVisible();
  await expect(page.getByRole('region', { name: 'Assistant panel' }).getByRole('textbox')).toBeVisible();
  const paths = await page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname),
  );
  const scripts = [...new Set(paths)].filter((path) => path.endsWith('.js') && !path.includes('-worker'));
  const bytes = scripts.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/app${path}`)).length, 0);
  expect(scripts.length).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(250_000);

  const manifest = await (await page.request.get(`${origin}/manifest.webmanifest`)).json();
  for (const { src, type } of [...manifest.icons, ...manifest.screenshots]) {
    expect((await page.request.get(origin + src)).headers()['content-type']).toContain(type);
  }
  await page.goto(origin + manifest.shortcuts[1].url);
  await expect(page.getByRole('dialog', { name: 'Paste a log' })).toBeVisible();
});
