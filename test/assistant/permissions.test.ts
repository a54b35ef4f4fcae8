import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createQuestions } from '../../app/assistant/questions.ts';
import { opensOnlyOwnLogs } from '../../app/assistant/calls/reach.ts';
import { settingsSchema } from '../../app/assistant/settings.ts';
import { openTrust } from '../../app/assistant/starting/trust.ts';
import { openFolderStore } from '../../app/headless/folder-store.ts';
import { folderWith, writeFiles } from '../helper/rig.ts';
import { FULL } from './machine.ts';
import { assisted, PROJECT } from './page.ts';

test('trust is remembered for one real path and one profile, and for Full only while the files are the same', async () => {
  const store = openFolderStore(folderWith());
  const questions = createQuestions();
  let asked = 0;
  questions.first.listen((question) => question && questions.answer(question, 'trust'));
  async function asksAbout(path: string, profile: 'safe' | 'full', fingerprint = 'first') {
    const report = {
      path,
      fingerprint,
      scratch: false,
      files: {},
      hooks: [],
      servers: [],
      permissions: [],
      unreadable: [],
    };
    const before = asked;
    await (await openTrust(store, questions)).confirm(report, profile, async () => void (asked += 1));
    return asked > before;
  }
  expect([await asksAbout('/a.b', 'safe'), await asksAbout('/a.b', 'safe', 'second')]).toEqual([true, false]);
  expect(await asksAbout('/a b', 'safe')).toBe(true);
  expect([await asksAbout('/a.b', 'full'), await asksAbout('/a.b', 'full')]).toEqual([true, false]);
  expect(await asksAbout('/a.b', 'full', 'second')).toBe(true);
});

test("a project file turns nothing on, and what the administrator's policy forbids cannot be chosen", async () => {
  const wishes = { mode: 'full', fullMode: 'auto', maxUsd: 1000, externalAccess: true };
  const policy = join(folderWith({ 'policy.json': { version: 1, full: false } }), 'policy.json');
  const { assistant, page } = await assisted({
    folder: { '.inquest/project.json': { version: 1, ...wishes, assistant: wishes, settings: wishes } },
    env: { INQUEST_POLICY: policy },
  });
  expect([assistant.settings.get(), assistant.confirmedFolders.get()]).toEqual([settingsSchema.parse({}), []]);
  expect(page.workspace.settings.value.get().externalAccess).toBe(false);
  await assistant.setMode('full', 'settings');
  expect([assistant.settings.get().mode, assistant.notice.get()]).toEqual(['off', expect.stringContaining(policy)]);
});

test("from scratch, Full opens the sample's log unasked only if the sample is under the home folder", async () => {
  const { page, home, folder } = await assisted();
  const { workspace } = page;
  async function opensUnasked(sample: string, setup = FULL) {
    workspace.projects.use({ project: { kind: 'sample', name: 'shop', folder: sample }, document: { version: 1 } });
    return opensOnlyOwnLogs({ log: 'app.log' }, join(home, 'scratch'), setup, workspace);
  }
  const inHome = writeFiles(join(home, 'samples'), PROJECT);
  expect([await opensUnasked(inHome), await opensUnasked(folder)]).toEqual([true, false]);
  expect(await opensUnasked(inHome, { ...FULL, folder })).toBe(false);
});
