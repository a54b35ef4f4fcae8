import { readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTestWorkspace } from '../support/open-workspace.ts';

async function inProject(runbooks: string[], more = {}) {
  const files = {
    'shop/.inquest/project.json': JSON.stringify({ version: 1, runbooks }),
    'shop/docs/on-call.md': 'Check the pool first.\r\npassword: hunter2-Zq81xPl0\r\n',
    'shop/.env': 'PLAIN=private',
    'private.md': 'private',
    ...more,
  };
  const rig = await openTestWorkspace({ files, hasWindow: true });
  await rig.workspace.session.openProject(rig.path('shop'));
  return { ...rig, read: async () => (await rig.call('context', { sections: ['runbooks'] })).runbooks.files };
}

test('context names a project’s runbooks, and gives their masked text on request', async () => {
  const { call, read } = await inProject(['docs/on-call.md']);
  expect((await call('context')).runbooks.files).toEqual(['docs/on-call.md']);
  expect(await read()).toEqual([
    { file: 'docs/on-call.md', text: expect.stringMatching(/^Check the pool first\.\npassword: \[\w+\]$/) },
  ]);
});

test('a project file cannot pass off another file as a runbook', async () => {
  const names = ['../private.md', '.env', 'out.md', 'env.md', 'absent.md', '.ssh/id_rsa.txt'];
  const { read, path } = await inProject(names, { 'shop/.ssh/id_rsa.txt': 'private' });
  symlinkSync(path('private.md'), path('shop/out.md'));
  symlinkSync(path('shop/.env'), path('shop/env.md'));
  expect(await read()).toEqual(names.map((file) => ({ file, error: expect.any(String) })));
});

test('a long runbook says how much was left out', async () => {
  const { read } = await inProject(['long.md'], { 'shop/long.md': 'Restart the worker.\n'.repeat(10_000) });
  const [{ text, note }] = await read();
  expect(text.split('\n').length + Number.parseInt(note)).toBe(10_000);
});

test('an offered runbook joins the project once it is accepted', async () => {
  const { call, workspace, path } = await inProject([]);
  const items = ['docs/on-call.md', '.env'].map((each) => ({ kind: 'runbook', path: each }));
  const offered = await call('propose', { summary: 'Use it', items });
  expect(offered.items.map(({ outcome }) => outcome)).toEqual(['waiting', 'impossible']);
  expect((await call('context')).runbooks).toBeUndefined();
  await workspace.proposals.answer(workspace.proposals.waiting.get().items);
  expect(JSON.parse(readFileSync(path('shop/.inquest/project.json'), 'utf8')).runbooks).toEqual(['docs/on-call.md']);
});
