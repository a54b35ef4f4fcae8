import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { GRAPHML, VERSION_1 } from '../bundles/investigation.ts';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG, SMALL_RECORDS } from '../support/small-log.ts';

const files = {
  'app.log': SMALL_LOG,
  'other.log': jsonLines(SMALL_RECORDS.slice(0, 3)),
  'shop/.inquest/project.json': JSON.stringify({ version: 1, name: 'Shop', logs: ['a.log'] }),
  'shop/a.log': SMALL_LOG,
  'new/src/main.js': '',
};

test('asks before it opens a log, and reads nothing without an answer', async () => {
  const { dispatcher, workspace, path } = await openTestWorkspace({ files });
  const call = { verb: 'open', input: { log: path('other.log') } };
  expect(dispatcher.judge(call, 'hosted')).toMatchObject({
    kind: 'ask',
    action: expect.stringContaining('other.log”'),
  });
  expect((await dispatcher.dispatch(call, { kind: 'hosted' })).ok).toBe(false);
  await expect(workspace.files.readText(path('other.log'))).rejects.toMatchObject({ code: 'notGranted' });
});

test('answers with what the log is, and merges several', async () => {
  const { call, path } = await openTestWorkspace({ files });
  expect(await call('open', { logs: [path('app.log'), path('other.log')] })).toMatchObject({ log: { records: 43 } });
});

test('switches project, and says how to get back what it replaced', async () => {
  const { call, path } = await openTestWorkspace({ files });
  const { undo, ...result } = await call('open', { project: path('shop') });
  expect(result).toMatchObject({ project: 'Shop', log: { name: 'a.log' }, replaced: { log: 'app.log' } });
  expect(await call('open', undo)).toMatchObject({ log: { name: 'app.log' } });
});

test('creates a project only from a current preview', async () => {
  const { call, path } = await openTestWorkspace({ files, settings: { createProjects: true } });
  const project = path('new');
  const stale = await call('open', { project, create: true });
  mkdirSync(path('new/lib'));
  await expect(call('open', { project, create: { offerDigest: stale.offerDigest } })).rejects.toThrow(/out of date/);
  const { offerDigest } = await call('open', { project, create: true });
  await expect(call('open', { project, create: { offerDigest, sourceRoots: ['..'] } })).rejects.toThrow(
    /in its folder/,
  );
  expect(existsSync(path('new/.inquest'))).toBe(false);
  await call('open', { project, create: { offerDigest } });
  expect(JSON.parse(readFileSync(path('new/.inquest/project.json'), 'utf8')).sourceRoots).toEqual(['lib', 'src']);
});

test('does one thing a call, and closes on request', async () => {
  const { call, path } = await openTestWorkspace({ files });
  await expect(call('open', { log: path('other.log'), close: 'project' })).rejects.toThrow(/without close/);
  await call('open', { close: 'log' });
  await expect(call('read')).rejects.toThrow(/No log is open/);
});

test('opens a baseline, which aggregate compares the log with', async () => {
  const healthy = jsonLines(SMALL_RECORDS.filter(({ level }) => level === 'info')).repeat(10);
  const { call, path } = await openTestWorkspace({ files: { 'app.log': SMALL_LOG.repeat(10), 'good.log': healthy } });
  await expect(call('aggregate', { compare: 'baseline' })).rejects.toThrow(/open with baseline/);
  await call('open', { baseline: path('good.log') });
  const { changes } = await call('aggregate', { compare: 'baseline' });
  expect(changes[0]).toMatchObject({ kind: 'new', subject: 'charge <*> timed out', before: 0, after: 40 });
  const apart = await call('aggregate', { where: 'level:error', compare: 'rest' });
  expect(apart.changes.map(({ subject }) => subject)).toContain('service:pay');
});

test('finds, opens and closes GraphML', async () => {
  const { call, path, workspace } = await openTestWorkspace({ files: { ...files, 'g.graphml': GRAPHML } });
  const { graphml } = await call('open', { discover: 'graphml' });
  expect(graphml).toEqual([path('g.graphml')]);
  expect(JSON.stringify(await call('open', { graphml: graphml[0] }))).toContain('"appliesToOpenLog":true');
  await call('open', { close: 'graph' });
  expect(await workspace.topology.graphml.load()).toBeNull();
});

test('restores what the user had open before a bundle', async () => {
  const { call, path } = await openTestWorkspace({ files: { ...files, 'b.inquest': VERSION_1() }, hasWindow: true });
  await expect(call('open', { log: path('b.inquest') })).rejects.toThrow(/Pass it as bundle/);
  await call('open', { bundle: path('b.inquest') });
  expect(await call('open', { restore: 'last' })).toMatchObject({ project: null, log: { name: 'app.log' } });
});
