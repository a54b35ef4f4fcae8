import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { chartSvg } from '../../app/workspace/charts/svg.ts';
import { folderWith, inquest, jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_RECORDS } from '../support/small-log.ts';

const FULL = {
  name: 'Latency',
  series: ['latency_ms'],
  exprs: [{ expr: 'delta(latency_ms)', label: 'change', where: 'service:pay' }],
  rightAxis: ['change'],
  explanation: 'It climbs.',
  notes: [{ text: 'First failure', recordIndex: 9, series: 'latency_ms' }],
  guides: [{ value: 30, label: 'Limit' }],
  bands: [{ expr: 'level == "error"', label: 'Failing' }],
  markers: [
    { label: 'Failure', when: 'event == "Failure"', y: 'latency_ms' },
    { label: 'Any', when: 'service' },
  ],
};

test('draws every part, shows the chart and says what is on it', async () => {
  const { call, workspace } = await openTestWorkspace();
  expect(await call('graph', FULL)).toMatchObject({
    name: 'Latency',
    resolved: ['latency_ms', 'change'],
    unresolved: [],
    exprs: [
      { points: 40, max: 40, maxRecordIndex: 39 },
      { points: 19, min: 2, max: 2 },
    ],
    bands: [{ spans: 4 }],
    markers: [{ marks: 4 }, { marks: 40 }],
    notes: [{ n: 1, at: '2026-03-01T10:01:30.000Z' }],
  });
  expect(workspace.view.current.get().tab).toBe('charts');
  expect((await call('context', { sections: ['charts'] })).charts).toEqual({ charts: ['Latency'], current: 'Latency' });
  const { markers } = await workspace.charts.load(workspace.charts.shelf.require('Latency'), EVERYTHING);
  expect([...markers[0]!.points.values]).toEqual([10, 20, 30, 40]);
});

test('asks only about a call that would lose something', async () => {
  const { call, dispatcher } = await openTestWorkspace();
  const judge = (input: object) => dispatcher.judge({ verb: 'graph', input }, 'hosted');
  expect(judge(FULL).kind).toBe('run');
  await call('graph', FULL);
  const name = 'Latency';
  const running = [
    {},
    FULL,
    { style: 'step', rightAxis: [] },
    { from: '10:01' },
    { guides: [...FULL.guides, { value: 1 }] },
    { close: true },
    { restore: true },
    { newTab: true, series: ['latency_ms'] },
  ];
  const asked = [
    { series: [] },
    { exprs: [{ expr: '1' }] },
    { notes: [] },
    { clearNotes: true },
    { guides: [] },
    { bands: [] },
    { markers: [] },
    { explanation: 'Other' },
    { delete: true },
    { rename: 'Other' },
    { restore: name },
  ];
  expect(running.filter((input) => judge({ name, ...input }).kind !== 'run')).toEqual([]);
  expect(asked.filter((input) => judge({ name, ...input }).kind !== 'ask')).toEqual([]);
  expect(judge({ guides: [], clearNotes: true })).toMatchObject({
    action: 'replace the notes and guides of the chart “Latency”',
  });
});

test('keeps a replaced definition, and restores it in the new one’s place', async () => {
  const { call, workspace } = await openTestWorkspace();
  await call('graph', FULL);
  const first = workspace.charts.shelf.require('Latency');
  await call('graph', { style: 'step' });
  await call('graph', { style: 'line' });
  expect((await call('graph', { restore: true })).deleted).toEqual([]);
  expect((await call('graph', { exprs: [], clearNotes: true })).resolved).toEqual(['latency_ms']);
  await call('graph', { restore: 'Latency' });
  expect(workspace.charts.shelf.require('Latency')).toEqual(first);
});

test('closes, renames and deletes, but never closes the last open chart', async () => {
  const { call, workspace } = await openTestWorkspace();
  const open = () => workspace.charts.open.get().map(({ name }) => name);
  await call('graph', { series: ['latency_ms'] });
  await expect(call('graph', { close: true })).rejects.toThrow(/last open chart/);
  await call('graph', { newTab: true, series: ['latency_ms'] });
  await call('graph', { name: 'latency_ms', close: true });
  await call('graph', { name: 'latency_ms', rename: 'Closed' });
  expect(open()).toEqual(['latency_ms 2']);
  await call('graph', { name: 'Closed' });
  await call('graph', { name: 'latency_ms 2', delete: true });
  expect(open()).toEqual(['Closed']);
  await expect(call('graph', { name: 'Closed', rename: 'a:b' })).rejects.toThrow(/^A chart's name cannot hold/);
});

test('follows the view’s filter, and its own pinned window', async () => {
  const { call } = await openTestWorkspace();
  await call('filter', { where: 'service:pay' });
  expect(
    await call('graph', { series: ['latency_ms'], from: '2026-03-01T10:01:00Z', to: '2026-03-01T10:01' }),
  ).toMatchObject({
    exprs: [{ points: 3, max: 12 }],
    viewFilter: { where: 'service:pay' },
  });
  expect((await call('graph', { from: null, to: null })).exprs[0].points).toBe(20);
});

test('draws what it can, and stores nothing when it can draw nothing', async () => {
  const { call, workspace } = await openTestWorkspace();
  await expect(call('graph', { name: 'A', series: ['latency'] })).rejects.toThrow(/nothing was saved.*"latency_ms"/);
  expect(workspace.charts.shelf.all.get()).toEqual([]);
  expect(await call('graph', { name: 'A', series: ['latency_ms', 'nope'] })).toMatchObject({
    unresolved: ['nope'],
    availableKeysSample: ['latency_ms'],
  });
});

test.each([
  [{ name: 'a:b', series: ['latency_ms'] }, /cannot hold/],
  [{ name: 'Empty' }, /needs series or exprs/],
  [{ exprs: [{ expr: 'latency_ms +' }] }, /missing here/],
  [{ series: ['latency_ms'], rightAxis: ['other'] }, /Use one of: latency_ms/],
  [{ series: ['latency_ms'], notes: [{ text: 'When?' }] }, /recordIndex/],
  [{ external: [{ path: 'a.csv', label: 'a', time: 't', value: 'v' }] }, /exchange is off/],
])('refuses %j without asking', async (input, reason) => {
  const { dispatcher } = await openTestWorkspace();
  expect(dispatcher.judge({ verb: 'graph', input }, 'hosted')).toEqual({
    kind: 'refuse',
    error: expect.stringMatching(reason),
  });
});

test('draws a CSV file from the exchange folder, and from nowhere else', async () => {
  const exchangeFolder = folderWith({ 'cpu.csv': 't,cpu\n2026-03-01 10:01:00,7\n2026-03-01 10:00:00,3\n' });
  const { call, path } = await openTestWorkspace({ settings: { exchangeFolder } });
  const file = { path: 'cpu.csv', label: 'cpu', time: 't', value: 'cpu' };
  expect((await call('graph', { external: [file] })).exprs).toMatchObject([{ points: 2, min: 3, max: 7 }]);
  expect((await call('graph', { external: [{ ...file, zone: 'Asia/Tokyo' }] })).warnings[0]).toMatch(/Check its zone/);
  await expect(call('graph', { external: [{ ...file, path: path('app.log') }] })).rejects.toThrow(
    /not in the exchange folder/,
  );
});

test('a line’s filter cannot probe a masked secret', async () => {
  const records = SMALL_RECORDS.map((record) => ({ ...record, password: 'hunter2-Zq81xT' }));
  const { call } = await openTestWorkspace({ files: { 'app.log': jsonLines(records) } });
  const exprs = [{ expr: 'latency_ms', where: 'hunter2' }, { expr: 'if(password == "hunter2-Zq81xT", 1)' }];
  expect((await call('graph', { exprs })).exprs).toMatchObject([{ points: 0 }, { points: 0 }]);
});

test('one click charts a field, and a second finds the same chart', async () => {
  const { workspace } = await openTestWorkspace({
    files: { 'app.log': jsonLines([{ time: SMALL_RECORDS[0]!.time, 'a: b': 1 }]) },
  });
  await workspace.charts.chartField('a: b');
  await workspace.charts.chartField('a: b');
  const [chart, ...others] = workspace.charts.shelf.all.get();
  expect(others).toEqual([]);
  expect((await workspace.charts.load(chart!, EVERYTHING)).lines).toMatchObject([{ label: 'a: b' }]);
});

test('a script measures and charts an audit log, whose nodes log in different records', async () => {
  const record = (node: string, second: number) =>
    `eventLogRecord:\n  logTime: ${1_772_359_200_000 + second * 1000}\n  event: Quote\n  nodeLogs:\n    - ${node}\n---\n`;
  const cwd = folderWith({ 'audit.yaml': ['bid: { px: 10}', 'ask: { px: 13}', 'bid: { px: 12}'].map(record).join('') });
  const expr = 'ask.px - bid.px';
  const stdin = jsonLines([
    { verb: 'series', input: { expr } },
    { verb: 'graph', input: { series: ['bid.px'], exprs: [{ expr }] } },
  ]);
  const { json } = await inquest(['run', 'audit.yaml'], { cwd, stdin });
  expect(json.map(({ result }) => result)).toMatchObject([
    { points: 0, note: expect.stringContaining('LOCF') },
    { exprs: [{ points: 2 }, { points: 2, min: 1, max: 3 }] },
  ]);
});

test('as SVG, a chart is well formed and its texts stay text', async () => {
  const hostile = '</text><script>alert(1)</script> & \u0001';
  const { call, workspace } = await openTestWorkspace();
  await call('graph', {
    ...FULL,
    name: '<b>',
    notes: [{ text: hostile, recordIndex: 3 }],
    guides: [{ value: 5, label: hostile }],
    bands: [{ expr: 'latency_ms > 20', label: hostile }],
  });
  const svg = chartSvg(await workspace.charts.load(workspace.charts.shelf.require('<b>'), EVERYTHING));
  expect(XMLValidator.validate(svg)).toBe(true);
  expect(new Set(svg.match(/(?<=<)\w+/g))).toEqual(new Set(['svg', 'defs', 'clipPath', 'path', 'rect', 'g', 'text']));
  expect(svg).not.toMatch(/NaN|undefined|Infinity/);
  const texts = JSON.stringify(new XMLParser({ htmlEntities: true }).parse(svg));
  for (const text of ['<script>alert(1)</script> &', 'change (right axis)', 'Failure', '10:03'])
    expect(texts).toContain(text);
});
