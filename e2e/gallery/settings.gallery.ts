import { button, chooseMode, expect, openSettings, pickFile, startFull, test } from '../assistant/fixtures.ts';
import { picture } from './picture.ts';
import { openTab, pictureDialog } from './scenes.ts';

test('each page of Settings', async ({ page, openProject }) => {
  const helper = await openProject();
  await startFull(page);
  await openSettings(page, 'Assistant');
  await page.getByText('Found Claude Code').waitFor();
  await picture(page, 'settings-assistant');
  await page.getByLabel('Most rounds in an answer').fill('lots');
  await page.keyboard.press('Enter');
  await picture(page, 'settings-assistant-end', () => page.getByLabel('Output price').scrollIntoViewIfNeeded());

  await openTab(page, 'API key');
  await button(page, 'Set key…').click();
  await page.getByLabel('Anthropic API key').press('Enter');
  await picture(page, 'settings-key-dialog');
  await page.getByLabel('Anthropic API key').fill('sk-ant-dummy-7Q4z');
  await page.keyboard.press('Enter');
  await button(page, 'Validate').click();
  await page.getByText('Anthropic accepts the key').waitFor();
  await picture(page, 'settings-key');

  await openTab(page, 'Risk review');
  await picture(page, 'settings-review');
  await page.getByRole('switch', { name: 'Claude’s verdict' }).click();
  await expect(button(page, 'Turn on')).toBeEnabled();
  await pictureDialog(page, 'settings-review-consent');
  await openTab(page, 'Masking');
  await page.getByRole('switch', { name: 'Mask secrets' }).click();
  await picture(page, 'settings-masking');
  await openTab(page, 'Files');
  await page.getByRole('switch', { name: 'File exchange' }).click();
  await button(page, 'Use this folder').click();
  await picture(page, 'settings-files');
  for (const title of ['External access', 'Paired windows', 'Appearance']) {
    await openTab(page, title);
    await picture(page, `settings-${title.split(' ')[0]!.toLowerCase()}`);
  }
  await openTab(page, 'Storage');
  const [backup] = await Promise.all([page.waitForEvent('download'), button(page, 'Back up').click()]);
  await pickFile(page, 'Restore…', await backup.path());
  await page.getByText(/^Restored/).waitFor();
  await picture(page, 'settings-storage');
  await helper.stop();
  await openTab(page, 'API key');
  await page.getByText('This needs the helper').waitFor();
  await picture(page, 'settings-helper-away');
});

test('Settings under a policy', async ({ page, write, openProject }) => {
  await openProject({}, { env: { INQUEST_POLICY: write('policy.json', JSON.stringify({ full: false, maxUsd: 3 })) } });
  await chooseMode(page, 'In-app');
  await openSettings(page, 'Assistant');
  await page.getByText('No API key is set').waitFor();
  await picture(page, 'settings-policy');
});
