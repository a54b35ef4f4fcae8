// Writes the fixture for a new version of the store, from a real session. After a build: npx tsx test/faults/record-session.ts
import { chromium } from '@playwright/test';
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { askInSafe, button, openSettings } from '../../e2e/assistant/fixtures.ts';
import { rows } from '../../e2e/support/window.ts';
import { findChromium } from '../../scripts/chromium.ts';
import { inquest } from '../support/command-line.ts';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { layOutProject, readDatabase, saveSession } from './stored-session.ts';

const root = temporaryFolder();
const { project, env } = layOutProject(root);
const home = join(root, 'home');
mkdirSync(home);
const api = await startMockApi();
const helper = await startHelper({ args: [project], home, env: { ...env, ...api.claudeEnv } });
const browser = await chromium.launch({ executablePath: findChromium() });

const calls = [
  { verb: 'read', input: { recordIndex: 9, count: 1 } },
  { verb: 'filter', input: { where: 'level:error' } },
  { verb: 'flag', input: { recordIndexes: [9], note: 'The first timeout' } },
];
const question = (...more: object[]) => `What failed? ${api.script({ calls }, ...more, 'Charges time out from [#9].')}`;

try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  await page.goto(helper.url);
  await rows(page).first().waitFor();
  await openSettings(page, 'Masking');
  await page.getByRole('switch', { name: 'Mask personal data too' }).click();
  await page.keyboard.press('Escape');
  await askInSafe(page, question({ calls: [{ verb: 'walk', input: { name: 'Tour', delete: true } }] }));
  await button(page, 'Allow once').click();
  await page.getByText('Charges time out from').first().waitFor();
  await button(page, 'Send').waitFor();

  const scripted = { home, env: { ...env, ...api.relayEnv, INQUEST_API_KEY: 'dummy' } };
  const { status, stderr } = await inquest(['ask', '--in-app', question(), project], scripted);
  if (status !== 0) throw new Error(stderr);
  saveSession(root, await readDatabase(page));
} finally {
  await browser.close();
  await helper.stop();
  await api.close();
  rmSync(root, { recursive: true, force: true });
}
