import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { expectAccessible } from '../support/fixtures.ts';
import {
  answerEnded,
  ask,
  button,
  chooseMode,
  consent,
  expect,
  exportedTranscript,
  modeChip,
  openSettings,
  pickFile,
  SECRET,
  test,
} from './fixtures.ts';

const KEY = 'sk-ant-dummy-only-in-the-helper-7Q4z';

const toggle = (page: Page, name: string) => page.getByRole('switch', { name, exact: true });

async function enterKey(page: Page, opener: string, key: string) {
  await button(page, opener).click();
  await page.getByLabel('Anthropic API key').fill(key);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'API key' })).toContainText(key.slice(-4));
}

test('the API key is set, validated, replaced, used in-app and deleted, and the page never holds it', async ({
  page,
  context,
  api,
  openProject,
}) => {
  await openProject();
  await chooseMode(page, 'In-app');
  await openSettings(page, 'API key');
  await enterKey(page, 'Set key…', 'sk-ant-rejected-0000');
  await button(page, 'Validate').click();
  await expect(page.getByRole('alert')).toContainText('did not accept the key');
  await enterKey(page, 'Replace…', KEY);
  await button(page, 'Validate').click();
  await expect(page.getByText('Anthropic accepts the key')).toBeVisible();
  await page.keyboard.press('Escape');

  await ask(page, api.script({ calls: [{ verb: 'read', input: { where: 'level:error' } }] }, 'It began at [#20].'));
  await answerEnded(page, 'It began at #20.');
  expect(JSON.stringify(api.turns().at(-1)!.headers)).toContain(KEY);
  expect(api.turns().at(-1)!.text).toContain('pool exhausted');
  expect(api.turns().at(-1)!.text).not.toContain(SECRET);

  const stored = JSON.stringify(await context.storageState({ indexedDB: true }));
  expect(stored).toContain('It began at');
  expect(
    [stored, await page.content(), await page.evaluate(() => JSON.stringify(sessionStorage))].join(),
  ).not.toContain(KEY);

  await openSettings(page, 'API key');
  await button(page, 'Delete').click();
  await consent(page).getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No API key is set.')).toBeVisible();
});

test('each section is accessible, and its settings last', async ({ page, openProject }) => {
  await openProject();
  await openSettings(page, 'Assistant');
  const limit = page.getByRole('textbox', { name: /^Spend limit/ });
  await limit.pressSequentially('lots');
  await limit.press('Enter');
  await expect(page.getByText('Write an amount in dollars')).toBeVisible();
  await limit.selectText();
  await limit.pressSequentially('$2,50');

  await page.getByRole('tab', { name: 'Risk review' }).click();
  await toggle(page, 'Claude’s verdict').click();
  await expect(consent(page)).toContainText(/Redaction can miss secrets.*database\.yml/s);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(toggle(page, 'Claude’s verdict')).not.toBeChecked();
  await toggle(page, 'Claude’s verdict').click();
  await button(page, 'Turn on').click();

  await page.getByRole('tab', { name: 'Masking' }).click();
  await expect(toggle(page, 'Mask secrets')).toBeChecked();
  await toggle(page, 'Mask personal data too').click();
  await page.getByRole('tab', { name: 'Files' }).click();
  await toggle(page, 'File exchange').click();
  await button(page, 'Use this folder').click();
  await expect(toggle(page, 'File exchange')).toBeChecked();

  for (const tab of await page.getByRole('dialog').getByRole('tab').all()) {
    await tab.click();
    await expectAccessible(page);
  }

  await page.reload();
  await openSettings(page, 'Assistant');
  await expect(limit).toHaveValue('2.5');
  for (const [section, name] of [
    ['Risk review', 'Claude’s verdict'],
    ['Masking', 'Mask personal data too'],
    ['Files', 'File exchange'],
  ] as const) {
    await page.getByRole('tab', { name: section }).click();
    await expect(toggle(page, name)).toBeChecked();
  }
  await page.getByRole('tab', { name: 'Paired windows' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Paired windows' })).toContainText(/This browser.*Local build/s);
});

test('a forbidden control is locked with the reason, and a stored mode that never asks is not used', async ({
  page,
  write,
  openProject,
}) => {
  const policy = write(
    'policy.json',
    JSON.stringify({ full: false, externalAccess: false, remoteReview: false, maxUsd: 3 }),
  );
  await openProject({}, { env: { INQUEST_POLICY: policy } });
  await page.evaluate(async () => {
    const opening = indexedDB.open('inquest');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const writing = opening.result.transaction('settings', 'readwrite');
    writing.objectStore('settings').put({ fullMode: 'bypassPermissions' }, 'assistant');
    await new Promise((resolve) => writing.addEventListener('complete', resolve));
  });
  await page.reload();
  await openSettings(page, 'Assistant');
  const fullMode = page.getByRole('combobox', { name: 'Full’s permission mode' });
  await expect(fullMode).toHaveValue('default');
  await expect(fullMode).toHaveAccessibleDescription(/bypassPermissions/);
  const full = page.getByRole('button', { name: /^Full/ });
  await expect(full).toBeDisabled();
  await expect(full).toContainText(policy);
  await expect(page.getByText('caps a conversation at $3')).toBeVisible();
  for (const [section, name] of [
    ['Risk review', 'Claude’s verdict'],
    ['External access', 'Let MCP clients use this window'],
  ] as const) {
    await page.getByRole('tab', { name: section }).click();
    await expect(toggle(page, name)).toBeDisabled();
    await expect(toggle(page, name)).toHaveAccessibleDescription(/administrator/);
  }
});

test('a backup brings conversations to another browser, and no setting with them', async ({
  page,
  browser,
  openProject,
}) => {
  const helper = await openProject();
  await chooseMode(page, 'Safe');
  await button(page, 'Past conversations').click();
  await pickFile(page, 'Import', exportedTranscript('Monday', 2));
  await expect(page.getByRole('button', { name: /^Monday/ })).toBeVisible();
  await openSettings(page, 'Storage');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up').click()]);
  expect(readFileSync(await download.path(), 'utf8')).not.toContain('"mode"');

  const other = await browser.newPage();
  await other.goto(helper.launch());
  await openSettings(other, 'Storage');
  await pickFile(other, 'Restore…', await download.path());
  await expect(other.getByText('Restored 1 conversation.')).toBeVisible();
  await other.keyboard.press('Escape');
  await button(other, 'Past conversations').click();
  await other.getByRole('button', { name: /^Monday/ }).click();
  await expect(other.getByText('Answer 1')).toBeVisible();
  await expect(modeChip(other)).toContainText('Off');
  await other.close();
});
