import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readLog, summary } from './read.ts';

const times = async (text, options) => (await readLog(text, options)).records.map(({ time }) => time);
const LINE = '2025-03-01T09:00:00Z ERROR 支払いに失敗\n';
const READ = ['2025-03-01T09:00:00.000Z', 'error', '支払いに失敗'];

test('each record has its own offset', async () => {
  expect(await times('2025-03-01T12:00:00Z a\n2025-03-01T14:01:00+02:00 b\n')).toEqual([
    '2025-03-01T12:00:00.000Z',
    '2025-03-01T12:01:00.000Z',
  ]);
});

test('a zone word is honoured, with or without a fraction', async () => {
  const log = await readLog('2025-03-01 09:00:00 UTC a\n2025-03-01 09:00:00.5 UTC b\n', { zone: 'Asia/Tokyo' });
  expect(log.records.map(({ time }) => time)).toEqual(['2025-03-01T09:00:00.000Z', '2025-03-01T09:00:00.500Z']);
  expect(log.files[0].assumedZone).toBeUndefined();
});

test('the zone of a time that has none is stated and can be chosen', async () => {
  const log = await readLog('2025-03-01 09:00:00 a\n', { zone: 'Asia/Tokyo' });
  expect([log.records[0].time, log.files[0].assumedZone]).toEqual(['2025-03-01T00:00:00.000Z', 'Asia/Tokyo']);
});

test('a missing year comes from the date of the file, and rolls over', async () => {
  expect(await times('Dec 31 23:59:59 a b: c\nJan  1 00:00:01 a b: c\n')).toEqual([
    '2024-12-31T23:59:59.000Z',
    '2025-01-01T00:00:01.000Z',
  ]);
});

test('a small step back keeps the year', async () => {
  expect(await times('Mar  1 00:00:01 a b: c\nFeb 28 23:59:59 a b: c\n')).toEqual([
    '2025-03-01T00:00:01.000Z',
    '2025-02-28T23:59:59.000Z',
  ]);
});

test('a copy made in the middle of the months that a log spans does not split it', async () => {
  expect(await times('May 20 00:00:00 a b: c\nJun 20 00:00:00 a b: c\n')).toEqual([
    '2024-05-20T00:00:00.000Z',
    '2024-06-20T00:00:00.000Z',
  ]);
});

test('digits below the millisecond order records, and all are shown', async () => {
  const { records } = await readLog('2025-03-01T09:00:00.100900Z a\n2025-03-01T09:00:00.100200123Z b\n');
  expect(records.map(({ time }) => time)).toEqual(['2025-03-01T09:00:00.100900Z', '2025-03-01T09:00:00.100200123Z']);
  expect(records[1].timeMs).toBeLessThan(records[0].timeMs);
});

test('epoch units are told by size', async () => {
  const lines = ['1700000000.5', '1700000000500', '1700000000500000', '1700000000500000000'].map(
    (ts) => `{"ts":${ts}}\n`,
  );
  const { records } = await readLog(lines.join(''));
  expect(records.map(({ timeMs }) => timeMs)).toEqual(Array(4).fill(1_700_000_000_500));
});

test('a stack trace is part of its record', async () => {
  const { records } = await readLog(
    `${LINE}java.io.IOException: no\n${'\tat a.b(C.java:1)\n'.repeat(9)}\nCaused by: disk\n${LINE}`,
  );
  expect(records.map(({ text }) => text.endsWith('Caused by: disk'))).toEqual([true, false]);
});

test.each(['level=info error=""', '2025-03-01T09:00:00Z INFO ERROR: none', 'Mar  1 09:00:00 a b: error: level=info'])(
  'the stated level beats words in %s',
  async (line) => expect((await readLog(line)).records[0].level).toBe('info'),
);

test('level aliases are mapped, and the original is kept', async () => {
  const { records } = await readLog('{"level":"Information"}\n{"level":"eror"}\n{"level":30}\n{"level":"WARN+2"}\n');
  expect(records.map(({ level, fields }) => [level, fields.level])).toEqual([
    ['info', 'Information'],
    ['error', 'eror'],
    ['info', 30],
    ['warn', 'WARN+2'],
  ]);
});

test.each(['{"id":9007199254740993}', '[{"id":9007199254740993}]', 'level,message,id\ninfo,a,9007199254740993'])(
  'a 64-bit id is exact in %j',
  async (text) => expect((await readLog(text)).records[0].fields.id).toBe('9007199254740993'),
);

test.each([
  ['little-endian', Buffer.from(`\uFEFF${LINE}${LINE}`, 'utf16le')],
  ['big-endian', Buffer.from(`\uFEFF${LINE}${LINE}`, 'utf16le').swap16()],
  ['with no mark', Buffer.from(LINE + LINE, 'utf16le')],
])('UTF-16 %s is decoded before it is split', async (_, bytes) =>
  expect(summary(await readLog(bytes))).toEqual([READ, READ]),
);

test('a large file of CJK text stays UTF-8', async () => {
  const log = await readLog(LINE.repeat(5000));
  expect([summary(log).at(-1), log.notices]).toEqual([READ, []]);
});

test('another encoding is pointed out, and can be chosen', async () => {
  const bytes = Buffer.from('2025-03-01T09:00:00Z INFO café open\n', 'latin1');
  expect((await readLog(bytes)).notices).toEqual([expect.stringContaining('--encoding')]);
  expect((await readLog(bytes, { encoding: 'windows-1252' })).records[0].message).toBe('café open');
  await expect(readLog(bytes, { encoding: 'klingon' })).rejects.toThrow('No encoding "klingon"');
});

test('a first line of 8 MB is one record', async () => {
  const log = await readLog(`{"level":"warn","msg":"${'x'.repeat(8e6)}"}\n{"level":"info"}\n`);
  expect([log.format, ...log.records.map(({ level }) => level)]).toEqual(['jsonl', 'warn', 'info']);
});

test('colours are gone before parsing', async () => {
  const log = await readLog(LINE.replace('ERROR ', '\x1b[1;31mERROR \x1b[0m\x1b[K'));
  expect([summary(log), log.records[0].text]).toEqual([[READ], LINE.trim()]);
});

test('every member of a gzip file is read', async () => {
  expect(summary(await readLog(Buffer.concat([gzipSync(LINE), gzipSync(''), gzipSync(LINE)])))).toEqual([READ, READ]);
});

test('an indented array has a record for each element', async () => {
  const { records } = await readLog(JSON.stringify([{ msg: 'a }', tags: [{ x: 1 }] }, { msg: 'b' }], null, 2));
  expect(records.map(({ message }) => message)).toEqual(['a }', 'b']);
});
