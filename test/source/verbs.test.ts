import { generateKeyPairSync } from 'node:crypto';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';

const LIFT = `package org.x;\r\nclass Lift {\r\n  void halt() {}\r\n  class Cab {\r\n    void halt() {}\r\n  }\r\n}\r\n`;

async function openSource(sources: Record<string, string>, sourceRoots = ['src']) {
  const files = Object.fromEntries(Object.entries(sources).map(([name, text]) => [`src/${name}`, text]));
  const opened = await openTestWorkspace({
    files: {
      ...files,
      'notes.txt': 'not source',
      '.inquest/project.json': JSON.stringify({ version: 1, sourceRoots }),
    },
  });
  await opened.workspace.session.openProject(opened.folder);
  return opened;
}

test('finds a class, a method and a frame, and shows them', async () => {
  const { call, workspace } = await openSource({
    'main/org/x/Lift.java': LIFT,
    'shop/db.py': 'x = 1\nclass Pool:\n  def take(self): ...\n',
  });
  expect(await call('source', { fqn: 'org.x.Lift', method: 'halt' })).toMatchObject({ line: 3, totalLines: 7 });
  expect(await call('source', { fqn: 'org.x.Lift$Cab', method: 'halt' })).toMatchObject({ line: 5 });
  expect(await call('source', { fqn: 'shop.db.Pool', method: 'take' })).toMatchObject({ file: 'shop/db.py', line: 3 });
  const { text, line } = await call('source', { file: 'at org.x.Lift.halt(Lift.java:3)' });
  expect([line, text.split('\n')[2]]).toEqual([3, '3\t  void halt() {}']);
  expect(workspace.view.current.get().tab).toBe('source');
  expect(await call('source', { line: 2, text: false })).not.toHaveProperty('text');
  await expect(call('source', { fqn: 'org.x.Lift', method: 'rise' })).rejects.toThrow('declares no rise');
  await expect(call('source', { file: 'Lift.java:80' })).rejects.toThrow('has 7 lines');
});

test('refuses an ambiguous name with its candidates, and sees a new file', async () => {
  const { call, path } = await openSource({ 'a/pool.js': 'a', 'b/pool.js': 'b' });
  await expect(call('source', { file: 'pool.js' })).rejects.toThrow(/fits 2 files.*a\/pool.js.*b\/pool.js/);
  expect(await call('source', { file: '/srv/app/b/pool.js:1:4' })).toMatchObject({ text: '1\tb' });
  writeFileSync(path('src/a/new.js'), 'new');
  expect(await call('source', { file: 'new.js' })).toMatchObject({ text: '1\tnew' });
});

test('gives 200 lines a call, and says where to go on', async () => {
  const { call } = await openSource({ 'long.txt': 'line\n'.repeat(450), 'image.png': '\0\0' });
  expect(await call('source', { file: 'long.txt' })).toMatchObject({ from: 1, to: 200, next: { from: 201 } });
  expect(await call('source', { from: 401 })).toMatchObject({ from: 401, to: 450 });
  expect(await call('source', { line: 300 })).toMatchObject({ from: 260, to: 340 });
  await expect(call('source', { file: 'image.png' })).rejects.toThrow('not UTF-8 text');
});

test('reads nothing outside the roots, and no credentials inside them', async () => {
  const { call, path, workspace } = await openSource({ '.env': 'A=1', 'deploy/server.key': 'k', 'app.js': 'ok' });
  symlinkSync(path('notes.txt'), path('src/link.txt'));
  symlinkSync(path('src/.env'), path('src/harmless.txt'));
  for (const file of ['../notes.txt', path('notes.txt'), 'link.txt']) {
    await expect(call('source', { file })).rejects.toThrow('There is no');
  }
  for (const file of ['.env', 'server.key', 'harmless.txt']) {
    await expect(call('source', { file })).rejects.toThrow('holds credentials');
  }
  expect(workspace.source.shown.get()).toBeNull();
  expect((await call('source')).files).toEqual(['app.js']);
});

const KEY = generateKeyPairSync('ec', { namedCurve: 'P-384' })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .toString();

test.each([
  ['as it is', KEY],
  ['in quoted pieces', KEY.replace(/.+/g, '  "$&\\n" +')],
  ['in comments', KEY.replace(/.+/g, '# $&')],
])('masks a key written %s wherever the range cuts it, and keeps line numbers', async (_, written) => {
  const { call } = await openSource({ 'keys.js': `first\n${written}last\n` });
  const total = written.split('\n').length + 1;
  for (let from = 1; from <= total; from++) {
    const { text } = await call('source', { file: 'keys.js', from });
    for (const body of KEY.split('\n').slice(1, -2)) expect(text).not.toContain(body.slice(0, 12));
    expect(text.split('\n').at(-1)).toBe(`${total}\tlast`);
  }
});

test.each([
  'db:\n  password: |\n    hunter2\n\n    hunter3\n  kept: 1',
  'db:\n  password:\n    hunter2\n  kept: 1',
  'String password =\n    "hunter2"\n    + "hunter3";\nint kept;',
  'API_KEY = """hunter1\nhunter2\nhunter3"""\nkept = 1',
  'SECRET_KEY: str = (\n  "hunter2"\n  "hunter3"\n)\nkept = 1',
  'const secret = `\nhunter2`;\nkept();',
  '<password>\n  hunter2\n</password>\n<kept/>',
  'password = <<EOT\nhunter2\nEOT\nkept = 1',
  'db.password=hunter1\\\n  hunter2\nkept=1',
  '{\n  "password":\n    "hunter2",\n  "kept": "1"\n}',
  'if not password:\n    raise Missing(kept)',
])('masks a value that goes on below its name, and nothing after it: %j', async (written) => {
  const { call } = await openSource({ 'settings.txt': written });
  for (const from of [1, 2]) {
    const { text } = await call('source', { file: 'settings.txt', from });
    expect(text).not.toContain('hunter');
    expect(text).toContain('kept');
  }
});

test('a root outside the project is offered until it is approved, and unreadable once removed', async () => {
  const outside = folderWith({ 'lib.js': 'shared' });
  const { call, dispatcher, workspace, path } = await openSource({ 'app.js': '' }, ['src', outside]);
  expect(await call('source_root')).toMatchObject({ roots: [path('src')], needApproval: [outside] });
  await expect(call('source', { file: 'lib.js' })).rejects.toThrow('There is no');
  expect(dispatcher.judge({ verb: 'source_root', input: { add: [outside] } }, 'hosted').kind).toBe('ask');

  expect(await call('source_root', { add: [outside] })).toMatchObject({ added: [outside] });
  expect(await call('source', { file: 'lib.js' })).toMatchObject({ text: '1\tshared' });
  await call('source_root', { remove: [outside] });
  await expect(workspace.files.readText(join(outside, 'lib.js'))).rejects.toThrow('outside the files');
  expect(JSON.parse(readFileSync(path('.inquest/project.json'), 'utf8')).sourceRoots).toEqual(['src']);
  await expect(call('source_root', { add: ['notes.txt'] })).rejects.toThrow('is not a folder');
});
