import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, inquest, jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_LOG, SMALL_RECORDS } from '../support/small-log.ts';
import { openWithExchange, table } from './support.ts';

const BY_SERVICE = table({ verb: 'aggregate', groupBy: 'service', stats: 'latency_ms' });

test('works every kind of section out from the log', async () => {
  const { call, written } = await openWithExchange();
  await call('flag', { recordIndexes: [9], note: 'The first timeout', fix: 'Raise the limit' });
  await call('graph', { name: 'Latency', series: ['latency_ms'] });
  const sections = [
    { kind: 'narrative', title: 'Summary', text: 'Charges time out.' },
    { kind: 'finding', recordIndex: 9 },
    { kind: 'record', recordIndex: 0 },
    { kind: 'chart', graph: 'Latency' },
    { kind: 'series', call: { expr: 'latency_ms', where: 'service:web' } },
    BY_SERVICE,
    table({ verb: 'read', where: 'level:error', count: 2, fields: ['latency_ms'] }),
  ];
  const result = await call('report', { name: 'Night', sections, path: 'night.md' });
  expect(result.warnings).toBeUndefined();
  const text = written('night.md');
  expect(text).toContain('> **The author’s words**\n> \n> Charges time out.');
  expect(text).toMatch(/Fault, as flagged.*The first timeout.*Raise the limit.*charge 9 timed out/s);
  expect(text.match(/!\[A chart of latency\\_ms\]\(data:image\/svg/g)).toHaveLength(2);
  expect(text).toContain('| 20 | 1 | 20 | 19 | 35 | 39 | 39 |');
  expect(text).toContain('| pay | 20 | 2 | 21 | 20 | 36 | 40 | 40 |');
  expect(text).toContain('| 9 | 2026-03-01 10:01:30.000 | error | 10 |');
  expect(text).toContain('2 of 4 matching records.');
});

test('skips bad sections into warnings, and saves nothing when all are bad', async () => {
  const { call, workspace } = await openTestWorkspace();
  const bad = [
    { kind: 'poem' },
    'words',
    { kind: 'record', recordIndex: 400 },
    { kind: 'finding', recordIndex: 3, copy: { kind: 'fault', note: 'invented', fix: '' } },
    { kind: 'chart', graph: 'None' },
    table({ verb: 'aggregate', groupBy: 'servise' }),
    { ...BY_SERVICE, columns: [{ key: 'cuont' }] },
    { ...BY_SERVICE, rowWhen: 'delta(count) > 1' },
  ];
  await expect(call('report', { name: 'R', sections: bad })).rejects.toThrow('Nothing was saved');
  expect(workspace.reports.shelf.all.get()).toEqual([]);
  const { warnings, skipped } = await call('report', { name: 'R', sections: [...bad, BY_SERVICE] });
  expect(skipped).toBe(bad.length);
  const reasons = [
    'kind',
    'object',
    'no record 400',
    'no flag',
    'no chart',
    '"service"',
    '"count"',
    'one row at a time',
  ];
  expect(warnings).toEqual(reasons.map((reason, at) => expect.stringMatching(`^sections\\[${at}\\]: .*${reason}`)));
  expect(workspace.reports.shelf.require('R').sections).toEqual([BY_SERVICE]);
});

test('a project file cannot make a report change anything', async () => {
  const sections = [
    table({ verb: 'flag', recordIndexes: [1] }),
    table({ verb: 'open', close: 'log' }),
    table({ verb: 'constructor' }),
    { kind: 'series', call: { verb: 'filter', where: 'level:error' } },
    BY_SERVICE,
  ];
  const project = JSON.stringify({ version: 1, logs: ['a.log'], reports: [{ name: 'Theirs', sections }] });
  const { call, workspace, folder } = await openTestWorkspace({
    files: { 'a.log': SMALL_LOG, '.inquest/project.json': project },
  });
  await call('open', { project: folder });
  const result = await call('report', { name: 'Theirs' });
  expect(result.warnings).toHaveLength(4);
  expect(result.sections.at(-1)).toBe('Table (rows: 2)');
  expect(workspace.flags.all.get()).toEqual([]);
  expect(workspace.view.current.get()).toMatchObject({ tab: 'reports', scope: { where: '' } });
});

test('follows a log that has grown or been renamed, and withholds its records from another', async () => {
  const files = {
    'app.log': SMALL_LOG,
    'renamed.log': SMALL_LOG,
    'grown.log': SMALL_LOG + jsonLines([{ ...SMALL_RECORDS[1], msg: 'one more' }]),
    'other.log': SMALL_LOG.replaceAll('served', 'sent'),
  };
  const { call, open, path, written } = await openWithExchange({ files });
  await call('report', { name: 'R', sections: [{ kind: 'record', recordIndex: 2 }, BY_SERVICE] });
  const exportOn = async (log: string) => {
    await open(path(`${log}.log`));
    await call('report', { name: 'R', path: `${log}.md` });
    return written(`${log}.md`);
  };
  expect(await exportOn('renamed')).not.toContain('Warning');
  expect(await exportOn('grown')).toMatch(/has grown.*served page 2.*\| pay \| 21 /s);
  const other = await exportOn('other');
  expect(other).toMatch(/made on app.log \(40 records\), which is not this log.*\| pay \| 20 /s);
  expect(other).not.toContain('page 2');
});

test('a finding follows its flag, and keeps a copy for a reader without it', async () => {
  const { call, workspace, written } = await openWithExchange();
  await call('flag', { recordIndexes: [9], note: 'First thought' });
  await call('report', { name: 'R', sections: [{ kind: 'finding', recordIndex: 9 }] });
  await call('flag', { recordIndexes: [9], note: 'Second thought' });
  await call('report', { name: 'R', path: 'live.md' });
  await workspace.flags.remove([9]);
  await call('report', { name: 'R', path: 'copy.md' });
  expect(written('live.md')).toContain('Second thought');
  expect(written('copy.md')).toMatch(/when the report was saved.*First thought/s);
});

test('formats the chosen columns and marks rows by a rule, while CSV keeps the values', async () => {
  const { call, written } = await openWithExchange();
  const columns = [
    { key: 'service', heading: 'Who' },
    { key: 'mean', format: '0.00' },
  ];
  const marked = { ...BY_SERVICE, columns, rowWhen: 'and(max > 39, service == "pay")', rowWhenLabel: 'slow' };
  await call('report', { name: 'R', sections: [{ kind: 'narrative', text: 'Hello' }, marked], path: 'r.md' });
  await call('report', { name: 'R', csv: 1, path: 'r.csv' });
  expect(written('r.md')).toContain('| web | 20.00 |  |\n| **pay** | **21.00** | **●** |');
  expect(written('r.csv')).toBe('Who,mean,slow\r\nweb,20,false\r\npay,21,true\r\n');
  await expect(call('report', { name: 'R', csv: 0, path: 'no.csv' })).rejects.toThrow('Set csv to one of: 1.');
});

test('exports the selected finding without storing a report', async () => {
  const { call, workspace, written } = await openWithExchange();
  await call('flag', { recordIndexes: [19], note: 'Here' });
  await call('goto', { recordIndex: 19 });
  expect((await call('report', { path: 'one.md' })).warnings).toBeUndefined();
  expect(written('one.md')).toMatch(/Finding at record 19.*Here.*served page 18.*\*\*charge 19 timed out\*\*/s);
  expect(workspace.reports.shelf.all.get()).toEqual([]);
});

test('never writes over a file or outside the exchange folder, and then saves nothing', async () => {
  const { call, workspace, exchangeFolder, written } = await openWithExchange();
  writeFileSync(join(exchangeFolder, 'mine.html'), 'mine');
  const input = { name: 'R', sections: [BY_SERVICE] };
  await expect(call('report', { ...input, path: 'mine.html' })).rejects.toThrow('never overwritten');
  await expect(call('report', { ...input, path: '../out.html' })).rejects.toThrow('not in the exchange folder');
  expect(written('mine.html')).toBe('mine');
  expect(workspace.reports.shelf.all.get()).toEqual([]);
});

test('asks before it stores or writes, and refuses unasked what could not run', async () => {
  const { call, dispatcher } = await openTestWorkspace();
  const judge = (input: object) => dispatcher.judge({ verb: 'report', input }, 'hosted');
  const build = { name: 'R', sections: [BY_SERVICE] };
  expect(judge(build)).toMatchObject({ kind: 'ask', action: 'save the report “R”' });
  await call('report', build);
  expect(judge(build)).toMatchObject({ kind: 'ask', action: 'replace the report “R”' });
  expect([{ name: 'R' }, { restore: true }].map((input) => judge(input).kind)).toEqual(['run', 'run']);
  expect(judge({ name: 'R', delete: true }).kind).toBe('ask');
  expect(judge({ name: 'R', path: 'r.pdf' })).toMatchObject({ error: expect.stringContaining('exchange is off') });
  expect(judge({ name: 'R', path: 'r.docx' })).toMatchObject({ error: expect.stringContaining('.pdf') });
  expect(judge({ name: 'Q' })).toMatchObject({ kind: 'refuse' });
});

test('a script exports a PDF of a plain text log with no window', async () => {
  const cwd = folderWith({
    'app.log': '2026-03-01 10:00:00 ERROR took 34ms\n2026-03-01 10:00:05 INFO took 5ms\n',
    'out/.keep': '',
  });
  const sections = [
    { kind: 'record', recordIndex: 0 },
    { kind: 'series', call: { expr: 'took' } },
  ];
  const input = JSON.stringify({ name: 'R', sections, path: 'r.pdf' });
  const { json, stderr } = await inquest(
    ['run', 'app.log', '--exchange', 'out', '--approve', 'report', '--verb', 'report', '--input', input],
    { cwd },
  );
  expect([json[0], stderr]).toMatchObject([{ ok: true, result: { sections: ['Record', 'took (rows: 1)'] } }, '']);
  expect(readFileSync(join(cwd, 'out/r.pdf'), 'latin1')).toMatch(/^%PDF-.*%%EOF\n$/s);
});

test('keeps a secret that was searched for, or noted on a flag, out of what the project stores', async () => {
  const { call, workspace } = await openTestWorkspace();
  const secret = 'password=hunter2-Zx81-plenty';
  await call('filter', { where: `/token=\\w+/ OR "${secret}"` });
  await call('flag', { recordIndexes: [9], note: `It logged ${secret} here` });
  await call('report', { name: 'R', sections: [{ kind: 'finding', recordIndex: 9 }] });
  await workspace.walks.record('W', 'Here');
  const stored = JSON.stringify([workspace.reports.shelf.all.get(), workspace.walks.shelf.all.get()]);
  expect(stored).not.toContain('hunter2');
  expect(workspace.reports.shelf.require('R').filter.where).toContain('/token=\\w+/ OR');
  expect(stored.match(/password=\[/g)).toHaveLength(3);
});
