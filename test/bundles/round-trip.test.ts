import { existsSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { gunzipSync, strFromU8, unzipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { fitOf } from '../../app/workspace/reports/binding.ts';
import { folderWith, inquest } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG } from '../support/small-log.ts';
import { investigation, opened, packed, recordsOf, SECRET, VERSION_1 } from './investigation.ts';

const textIn = (zip: Uint8Array) =>
  Object.entries(unzipSync(zip))
    .map(([name, bytes]) => strFromU8(name.endsWith('.gz') ? gunzipSync(bytes) : bytes))
    .join('\n');

test('carries the log and the work on it to another workspace', async () => {
  const { zip } = await packed((await investigation()).workspace, { notes: 'Start at the report' });
  const { workspace, reply } = await opened(zip);
  expect(Object.keys(unzipSync(zip))[0]).toBe('manifest.json');
  expect(reply).toMatchObject({
    project: 'Shop',
    log: { records: 40 },
    bundle: { signer: 'this install', masked: true, sendersNotes: 'Start at the report' },
  });
  expect(reply.bundle.warnings).toBeUndefined();
  expect(workspace.flags.all.get().map(({ recordIndex }) => recordIndex)).toEqual([2, 19]);
  expect(workspace.reports.shelf.require('Outage').sections).toHaveLength(3);
  expect((await workspace.topology.graphml.load()).graph.nodes).toHaveLength(2);
  expect(await workspace.source.roots.list()).toEqual([]);
  expect(workspace.analyses.all.get()).toEqual([]);
});

test('a verb masks what it packs even while masking is off, and never overwrites', async () => {
  const { workspace, call, folder } = await investigation();
  await workspace.settings.update({ maskSecrets: false });
  const bundle = { path: 'case.inquest', notes: `password=${SECRET}` };
  const text = textIn(readFileSync((await call('report', { bundle })).path));
  for (const kept of [SECRET, folder]) expect(text).not.toContain(kept);
  expect(text).toContain('See ./src/pay.js');
  await expect(call('report', { bundle })).rejects.toThrow(/already exists/);
  expect(textIn((await packed(workspace, { masked: false })).zip)).toContain(SECRET);
  expect(await call('open', { bundle: 'case.inquest' })).toMatchObject({ undo: { project: folder } });
});

test('in an excerpt everything still points at its own record, and what cannot is named', async () => {
  const { zip, leftOut } = await packed((await investigation()).workspace, { where: 'level:error' });
  expect(leftOut).toEqual([
    'the flag on record 2: its record is not among those packed',
    'section 2 of the report "Outage": its record is not among those packed',
  ]);
  const { workspace } = await opened(zip);
  const report = workspace.reports.shelf.require('Outage');
  expect(workspace.flags.all.get()).toMatchObject([{ recordIndex: 1, record: { message: 'charge 19 timed out' } }]);
  expect(report.sections).toMatchObject([{ kind: 'finding', recordIndex: 1 }, { kind: 'chart' }]);
  expect(await fitOf(report.log, workspace.logs.require())).toBe('same');
  expect(workspace.charts.shelf.require('Latency').notes).toMatchObject([{ recordIndex: 2 }]);
  expect(workspace.walks.shelf.require('Tour').steps).toMatchObject([
    { view: { record: 2 }, targets: [{ target: 'records:row:2' }] },
  ]);
});

const lines = (line: (n: number, word: string) => string, between = '\n') =>
  Array.from({ length: 24 }, (_, n) => line(n + 5, n % 9 === 2 ? 'keep' : 'drop')).join(between) + '\n';
const two = (n: number) => String(n).padStart(2, '0');
const object = (n: number, word: string) => JSON.stringify({ time: `2021-03-${two(n)}T10:00:00`, msg: word }, null, 2);
const CSV = `when,level,message\n${lines((n, word) => `2021-03-${two(n)} 10:00:00,INFO,"${word}, and\nmore"`)}`;
const SYSLOG = lines((n, word) => `Mar ${two(n)} 10:00:00 host cron[7]: ${word}`);
const FORMATS = {
  'a CSV file': { 'a.csv': `\uFEFF${CSV}` },
  'a compressed CSV file in UTF-16': { 'a.csv.gz': gzipSync(Buffer.from(`\uFEFF${CSV}`, 'utf16le')) },
  'a W3C log': {
    'a.log': `#Version: 1.0\n#Fields: date time cs-uri-stem sc-status\n${lines((n, word) => `2021-03-${two(n)} 10:00:00 /${word} 200`)}`,
  },
  'a W3C log whose columns change': {
    'a.log': ['cs-uri-stem sc-status', 'sc-status c-ip cs-uri-stem', 'cs-uri-stem sc-status']
      .map((names) => {
        const row = (word) =>
          names.replace('cs-uri-stem', `/${word}`).replace('sc-status', '200').replace('c-ip', '::1');
        return `#Fields: date time ${names}\n${lines((n, word) => `2021-03-${two(n)} 10:00:00 ${row(word)}`)}`;
      })
      .join(''),
  },
  'text in no known format': {
    'a.log': lines(
      (n, word) =>
        `2021-03-${two(n)} 10:00:00 | node${n} | INFO | ${word === 'keep' ? 'db: [pool] keep' : `drop it ${n}`}`,
    ),
  },
  'a JSON array': { 'a.json': `[\n${lines(object, ',\n')}]\n` },
  'an array in an object': { 'a.json': `{"Records": [\n${lines(object, ',\n')}]}\n` },
  'an audit log': {
    'a.yaml': lines(
      (n, word) =>
        `---\neventLogRecord:\n  logTime: ${1.6e12 + n}\n  event: ${word}\n  nodeLogs:\n    - pump: { rate: ${n}}`,
    ),
  },
  'syslog, which states no year': { syslog: SYSLOG },
  'days before months, with stacks': {
    'a.log': lines((n, word) => `${two(n)}/03/2021 10:00:00 ERROR ${word}\n\tat a.B.c(B.java:${n})`),
  },
  'files of two formats': { 'a.csv': CSV, syslog: SYSLOG },
};

test.each(Object.entries(FORMATS))('%s reads the same, whole or in part', async (_, files) => {
  const { workspace, path } = await openTestWorkspace({ files });
  const names = Object.keys(files);
  for (const name of names) utimesSync(path(name), new Date('2021-04-01'), new Date('2021-04-01'));
  await workspace.session.openLog({
    sources: names.map((name) => ({ kind: 'path', path: path(name) })),
    zone: 'Asia/Tokyo',
    clocks: [{ file: names[0], offsetMs: 1500 }],
  });
  const essence = ({ file, time, level, event, message, fields }) => ({ file, time, level, event, message, fields });
  const all = (await recordsOf(workspace)).map(essence);
  for (const where of ['', 'keep', 'index:2']) {
    const other = await opened((await packed(workspace, { where })).zip);
    const kept = all.filter((record, at) => (where === 'index:2' ? at === 2 : JSON.stringify(record).includes(where)));
    expect((await recordsOf(other.workspace)).map(essence), where).toEqual(kept);
  }
});

test('is a throwaway copy: changes and the unpacked log go when it is left', async () => {
  const { workspace, call, path } = await opened(VERSION_1());
  const copy = workspace.logs.require().request.sources[0].address.path;
  await call('flag', { recordIndexes: [5], note: 'Mine' });
  await call('graph', { name: 'Mine', series: ['latency_ms'] });
  await call('open', { close: 'project' });
  await vi.waitFor(async () => {
    expect([existsSync(copy), await workspace.store.count('working', { prefix: 'flags ' })]).toEqual([false, 0]);
  }, 30_000);
  await call('open', { bundle: path('case.inquest') });
  expect([workspace.flags.all.get().length, workspace.charts.shelf.all.get().length]).toEqual([2, 1]);
});

test('opens a bundle of version 1 from the command line, and names its signer', async () => {
  const cwd = folderWith({ 'case.inquest': VERSION_1() });
  const { json } = await inquest(['run', 'case.inquest', '--verb', 'context'], { cwd });
  expect(json[0].result).toMatchObject({
    log: { records: 40 },
    view: { flags: [{ recordIndex: 2 }, { recordIndex: 19 }] },
    project: { kind: 'bundle', fileExchange: false },
    bundle: { signer: expect.stringMatching(/^another install, with the key (?:[\da-f]{4} ?){6}$/) },
  });
});

test('is never read as a zip of logs, unchecked', async () => {
  const { open, path } = await openTestWorkspace({ files: { 'case.zip': VERSION_1() } });
  await expect(open(path('case.zip'))).rejects.toThrow('case.zip is an evidence bundle');
});

test('import previews, then adds beside what is there, once', async () => {
  const { workspace, call, path } = await investigation();
  const bundle = path('case.inquest');
  writeFileSync(bundle, (await packed(workspace)).zip);
  await call('graph', { name: 'Latency', series: ['latency_ms'], style: 'points' });
  await call('flag', { recordIndexes: [2], remove: true });
  await call('flag', { recordIndexes: [19], note: 'Mine' });
  const before = readFileSync(path('.inquest/project.json'), 'utf8');
  expect((await call('import', { bundle })).offers.GRAPHS).toEqual([
    { noun: 'chart', name: 'Latency', as: 'Latency (imported)' },
  ]);
  expect(readFileSync(path('.inquest/project.json'), 'utf8')).toBe(before);

  for (const _ of [1, 2]) await call('import', { bundle, categories: ['GRAPHS', 'REPORTS', 'FLAGS'] });
  const saved = JSON.parse(readFileSync(path('.inquest/project.json'), 'utf8'));
  expect(saved.charts).toMatchObject([{ name: 'Latency', style: 'points' }, { name: 'Latency (imported)' }]);
  expect(saved.reports.map(({ sections }) => sections[2].graph)).toEqual(['Latency', 'Latency (imported)']);
  expect(workspace.flags.all.get().map(({ note }) => note)).toEqual(['Still healthy', 'Mine']);
});

test('imports no flag into another log', async () => {
  const project = { 'app.log': SMALL_LOG.replace('page 0', 'home'), '.inquest/project.json': '{"version":1}' };
  const { workspace, call, path, folder, open } = await openTestWorkspace({ files: { ...project, b: VERSION_1() } });
  await workspace.session.openProject(folder);
  await open(path('app.log'));
  const { imported } = await call('import', { bundle: 'b', categories: ['FLAGS'] });
  expect([imported.FLAGS[0].skipped, workspace.flags.all.get()]).toEqual(['it needs shop.log open', []]);
});
