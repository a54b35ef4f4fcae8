// Logs as other tools hand them on.
import { expect, test } from 'vitest';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { readLog, summary } from './read.ts';

const TIMES = ['2025-03-14T09:04:05.000Z', '2025-03-14T09:04:06.000Z'];
const LOGGED = [
  { level: 'info', msg: 'Started', port: 80 },
  { level: 'error', msg: 'Said "no"', port: 81 },
];
const EXPECTED = LOGGED.map(({ level, msg }, at) => [TIMES[at], level, msg]);

const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
const csv = (...rows) => rows.map((row) => `${row.map(quoted).join()}\n`).join('');
const levelsOf = async (content) => (await readLog(content)).records.map(({ level }) => level);

const EXPORTS = {
  table: (messages) => csv(['@timestamp', '@message'], ...messages.map((message, at) => [TIMES[at], message])),
  lines: (messages) => jsonLines(messages.map((message, at) => ({ timestamp: TIMES[at], message }))),
  answer: (messages) =>
    JSON.stringify({ events: messages.map((message, at) => ({ timestamp: TIMES[at], message })) }, null, 2),
};

test.each(Object.entries(EXPORTS))('a message gives the level that its %s lacks', async (_, exported) => {
  expect(await levelsOf(exported(['no error here', '[ERROR]\tdown\n']))).toEqual([null, 'error']);
  const log = await readLog(exported(LOGGED.map((line) => JSON.stringify({ ...line, time: 1_700_000_000 }))));
  expect(summary(log)).toEqual(EXPECTED);
  expect(log.records.map(({ fields }) => fields.port)).toEqual([80, 81]);
});

test('secrets stay masked in a table whose messages are JSON', async () => {
  const message = JSON.stringify({ level: 'info', msg: 'in', api_key: 'hunter2-inner' });
  const content = csv(['time', 'password', 'message'], [TIMES[0], 'hunter2-outer', message]);
  const { call } = await openTestWorkspace({ files: { 'app.log': content } });
  const results = [await call('read', { recordIndex: 0 }), await call('aggregate', { groupBy: 'api_key' })];
  expect(JSON.stringify(results)).not.toContain('hunter2');
});

test.each([
  ['logs/a.log:', 'logs/a.log'],
  ['./a.log:12:', './a.log'],
  ['api-7d9f-xk2lp api ', 'api-7d9f-xk2lp api'],
])('JSON behind the prefix "%s" is read as JSON', async (written, prefix) => {
  const log = await readLog(LOGGED.map((line, at) => written + jsonLines([{ ...line, time: TIMES[at] }])).join(''));
  expect(summary(log)).toEqual(EXPECTED);
  expect(log.records[0].fields).toMatchObject({ prefix, port: 80 });
});

test.each([
  ['TimeGenerated [UTC]', '09'],
  ['created_utc', '09'],
  ['TimeUtc', '09'],
  ['Time (GMT+02:00)', '07'],
  ['Time', '00'],
])('a time called "%s" is read in the zone that its name states', async (name, hour) => {
  const [time, zone] = ['2025-03-14 09:04:05', 'Asia/Tokyo'];
  for (const content of [csv([name, 'message'], [time, 'Up']), jsonLines([{ [name]: time, message: 'Up' }])])
    expect((await readLog(content, { zone })).records[0].time).toBe(`2025-03-14T${hour}:04:05.000Z`);
});

test.each([
  [{ Level: [4, 2], ProviderName: ['a', 'a'] }, ['info', 'error']],
  [{ Level: [4, 2], LevelDisplayName: ['Information', 'Error'] }, ['info', 'error']],
  [{ severityLevel: [0, 3] }, ['trace', 'error']],
  [{ Level: ['Warnung', 'Erreur'] }, ['warn', 'error']],
  [{ level: [0, 0] }, [null, null]],
  [{ battery_level: [55, 40] }, [null, null]],
])('the levels of %j are the same in a table and in JSON', async (columns, levels) => {
  const rows = TIMES.map((time, at) => ({
    time,
    message: 'Up',
    ...Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, values[at]])),
  }));
  expect(await levelsOf(csv(Object.keys(rows[0]), ...rows.map(Object.values)))).toEqual(levels);
  expect(await levelsOf(jsonLines(rows))).toEqual(levels);
});

test('Event Viewer’s export is read in another language, with its unnamed last column', async () => {
  const log = await readLog(
    'Ebene,Datum und Uhrzeit,Quelle,Ereignis-ID,Aufgabenkategorie\nFehler,14.03.2025 09:04:05,Disk,7,Keine,Block ist defekt\n',
  );
  expect(summary(log)).toEqual([[TIMES[0], 'error', 'Block ist defekt']]);
});

test('the answer of CloudWatch Logs Insights is a record for each row, in UTC', async () => {
  const results = LOGGED.map((line, at) => [
    { field: '@timestamp', value: TIMES[at].replace('T', ' ').replace('Z', '') },
    { field: '@message', value: JSON.stringify(line) },
  ]);
  const log = await readLog(JSON.stringify({ results, status: 'Complete' }, null, 4), { zone: 'Asia/Tokyo' });
  expect(summary(log)).toEqual(EXPECTED);
});

test('a runtime’s timestamps are told from a program’s own', async () => {
  const stamped = (...lines) => lines.map((line) => `2025-03-14T09:04:05.000000000Z ${line}\n`).join('');
  expect(await readLog(stamped('INFO Started', 'ERROR Down'))).toMatchObject({ format: 'text' });
  const traced = await readLog(stamped('INFO Started', 'ERROR Down', 'a.OopsException: no', '\tat a.B.c(B.java:1)'));
  expect([traced.format, traced.records.length]).toEqual(['timestamps', 2]);
  expect(await levelsOf(stamped('E0314 09:04:05.000000       1 a.go:4] Down'))).toEqual(['error']);
});

test.each([
  'ERROR 2025-03-14 09:04:06 Down',
  '[ERROR] 2025-03-14 09:04:06 Down',
  'time=2025-03-14T09:04:06Z level=error msg=Down',
  'time="2025-03-14T09:04:06Z" level=error msg=Down',
])('%s is a record among lines that start with their time', async (line) => {
  const usual = '2025-03-14 09:04:05 INFO Started\n'.repeat(10);
  expect((await readLog(`${usual}${line}\n${usual}`)).records[10]).toMatchObject({ time: TIMES[1], level: 'error' });
});

test('commas between pairs are no part of their values', async () => {
  const { records } = await readLog(`time=${TIMES[0]}, level=ERROR, took=12, user=ada\n`.repeat(3));
  expect(records[0]).toMatchObject({ time: TIMES[0], level: 'error', fields: { took: 12, user: 'ada' } });
});

test('text that starts far into a log of JSON is read as text', async () => {
  const json = jsonLines(Array.from({ length: 6000 }, () => ({ time: TIMES[0], ...LOGGED[0] })));
  const log = await readLog(json + '2025-03-14 09:04:06 ERROR Down\n'.repeat(300));
  expect(summary(log).at(-1)).toEqual([TIMES[1], 'error', 'Down']);
});

test('JSON among logfmt is read as JSON', async () => {
  const pairs = `time=${TIMES[0]} level=info msg=Started\n`.repeat(5);
  const log = await readLog(pairs + jsonLines([{ time: TIMES[1], ...LOGGED[1] }]) + pairs);
  expect([log.format, summary(log)[5], log.notices]).toEqual([
    'logfmt',
    EXPECTED[1],
    [expect.stringContaining('backwards')],
  ]);
});

test.each([
  '2025-03-14\xa009:04:06\xa0ERROR\xa0Down',
  '2025-03-14 09:04:06 \xa0ERROR\xa0 Down',
  'Mar\xa014\xa009:04:06\xa0ERROR\xa0Down',
])('%s is read as if its no-break spaces were spaces', async (line) => {
  expect(summary(await readLog(`2025-03-14 09:04:05 INFO Started\n${line}\n`))[1]).toEqual([TIMES[1], 'error', 'Down']);
});
