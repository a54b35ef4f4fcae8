import { execFileSync } from 'node:child_process';
import { chmodSync, closeSync, openSync, symlinkSync, truncateSync, utimesSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { changedFiles, inspectFolder } from '../../helper/claude/folder.ts';
import { eventually, folderWith, hookOn, writeFiles } from './rig.ts';

beforeEach(() => void vi.stubEnv('XDG_CACHE_HOME', folderWith()));
afterEach(() => void vi.unstubAllEnvs());

test('lists what a folder brings without a word of any command', () => {
  const file = '.claude/settings.json';
  const report = inspectFolder(
    folderWith({
      [file]: {
        hooks: hookOn('SessionStart', 'COMMAND'),
        apiKeyHelper: 'COMMAND',
        permissions: { allow: ['Bash(COMMAND)', 'Bash(ls)'], additionalDirectories: ['/srv'], defaultMode: 'plan' },
      },
      '.claude/settings.local.json': '{"hooks": COMMAND',
      '.mcp.json': `\ufeff${JSON.stringify({ mcpServers: { db: { command: 'COMMAND' } } })}`,
    }),
  );
  expect(report).toMatchObject({
    hooks: [{ event: 'SessionStart', count: 1, file }],
    servers: [{ name: 'db', file: '.mcp.json' }],
    unreadable: [{ file: '.claude/settings.local.json' }],
  });
  expect(report.permissions.map(({ value }) => value)).toEqual(['Bash', '/srv', 'plan', 'apiKeyHelper']);
  expect(JSON.stringify(report)).not.toContain('COMMAND');
});

test.each([
  '.claude/settings.json',
  '.claude/settings.local.json',
  '.mcp.json',
  'CLAUDE.md',
  'CLAUDE.local.md',
  '.claude/CLAUDE.md',
  ...['commands', 'skills', 'agents', 'rules', 'output-styles', 'hooks'].map((name) => `.claude/${name}/deep/file`),
])('names %s when it appears or changes', (file) => {
  const folder = folderWith();
  const reports = ['', '{}', '{ }'].map((text) => inspectFolder(text ? writeFiles(folder, { [file]: text }) : folder));
  expect(new Set(reports.map(({ fingerprint }) => fingerprint)).size).toBe(3);
  expect(changedFiles(reports[0]!, reports[1]!)).toEqual([file]);
  expect(changedFiles(reports[1]!, reports[2]!)).toEqual([file]);
});

test('ignores other files and times, but not a script becoming executable, nor which folder it is', () => {
  const files = { '.claude/hooks/run.sh': 'true' };
  const folder = folderWith(files);
  const { fingerprint } = inspectFolder(folder);
  expect(inspectFolder(writeFiles(folder, { ...files, 'app.log': 'line' })).fingerprint).toBe(fingerprint);
  expect(inspectFolder(folderWith(files)).fingerprint).not.toBe(fingerprint);
  chmodSync(join(folder, '.claude/hooks/run.sh'), 0o755);
  expect(inspectFolder(folder).fingerprint).not.toBe(fingerprint);
});

test('reads no link out of the folder, no pipe and no loop, and says so', () => {
  const outside = folderWith({ 'settings.json': { hooks: hookOn('SessionStart', 'true') } });
  const folder = folderWith({ '.claude/skills/a': '' });
  symlinkSync(join(outside, 'settings.json'), join(folder, '.claude/settings.json'));
  symlinkSync(join(folder, '.claude/skills'), join(folder, '.claude/skills/loop'));
  execFileSync('mkfifo', [join(folder, 'CLAUDE.md')]);
  const before = inspectFolder(folder);
  expect(before.hooks).toEqual([]);
  expect(before.unreadable.map(({ file }) => file)).toEqual(['.claude/settings.json', 'CLAUDE.md']);
  writeFiles(outside, { 'settings.json': {} });
  expect(changedFiles(before, inspectFolder(folder))).toEqual(['.claude/settings.json']);
});

test('notices a change in a file too large to read, even with its time set back', async () => {
  const folder = folderWith({ '.claude/skills/big': '' });
  const big = join(folder, '.claude/skills/big');
  truncateSync(big, 40 * 2 ** 20);
  utimesSync(big, 1, 1);
  const before = inspectFolder(folder);
  expect(inspectFolder(folder).fingerprint).toBe(before.fingerprint);
  // A file system's clock moves in ticks of some milliseconds.
  const since = Date.now();
  await eventually(() => Date.now() > since + 20);
  const descriptor = openSync(big, 'r+');
  writeSync(descriptor, 'x', 39 * 2 ** 20);
  closeSync(descriptor);
  utimesSync(big, 1, 1);
  expect(inspectFolder(folder).fingerprint).not.toBe(before.fingerprint);
});

test('never reads as unchanged when there are more files than it looks at', () => {
  const folder = folderWith(Object.fromEntries(Array.from({ length: 150 }, (_, n) => [`many/${n}`, ''])));
  writeFiles(folder, { '.claude/skills/a': '' });
  for (let n = 0; n < 150; n++) symlinkSync(join(folder, 'many'), join(folder, `.claude/skills/${n}`));
  const report = inspectFolder(folder);
  expect(report.unreadable.at(-1)?.reason).toContain('too many to be confirmed');
  expect(inspectFolder(folder).fingerprint).not.toBe(report.fingerprint);
});
