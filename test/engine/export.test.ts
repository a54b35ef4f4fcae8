import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { exportBytes, type ExportForm } from '../../app/log/export.ts';
import { EVERYTHING, type Filter } from '../../app/log/filter/filter.ts';
import type { Log } from '../../app/log/log.ts';
import { openPaths, openText, temporaryFile } from '../support/open-text.ts';

const exported = (log: Log, form: ExportForm, filter: Filter = EVERYTHING, limit?: number) =>
  buffer(exportBytes(log, { filter, form, limit }));
const jsonIn = (bytes: Buffer) =>
  bytes
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('workers write many pages in order, up to a limit', async () => {
  const lines = Array.from({ length: 20_000 }, (_, n) => `{"level":"${n % 4 ? 'warn' : 'info'}","msg":"m","n":${n}}\n`);
  const log = openText(lines.join(''), { platform: { inline: undefined, segmentBytes: 50_000 } });
  const warnings: Filter = { kind: 'level', levels: ['warn'] };
  expect((await exported(log, 'raw', warnings)).toString()).toBe(lines.filter((_, n) => n % 4).join(''));
  expect(jsonIn(await exported(log, 'jsonl', EVERYTHING, 9000)).map(({ index, fields }) => index - fields.n)).toEqual(
    Array(9000).fill(0),
  );
});

test('raw text keeps bytes that are not UTF-8', async () => {
  const bytes = Buffer.from('level=info msg=caf\xe9\n', 'latin1');
  expect(await exported(openText(bytes), 'raw')).toEqual(bytes);
});

test('a 64-bit id stays exact, and a formula stays text', async () => {
  const log = openText('{"msg":"=1+1","id":9007199254740993}\n');
  expect(jsonIn(await exported(log, 'jsonl'))).toMatchObject([{ fields: { id: '9007199254740993' } }]);
  const { data } = Papa.parse((await exported(log, 'csv')).toString().trim(), { header: true });
  expect(data).toMatchObject([{ message: "'=1+1", id: '9007199254740993' }]);
});

test('merged files are written by time, each record naming its file, and a binary one is left out', async () => {
  const paths = [
    temporaryFile('2026-03-01T10:00:02Z INFO late\n', 'a.log'),
    temporaryFile('{"time":"2026-03-01T10:00:01Z","msg":"early"}\n', 'b.log'),
    temporaryFile(new Uint8Array(99), 'c.bin'),
  ];
  const log = openPaths(paths);
  expect(jsonIn(await exported(log, 'jsonl'))).toMatchObject([
    { index: 0, file: basename(paths[1]!) },
    { index: 1, message: 'late' },
  ]);
  expect(log.state.get().notices).toEqual([expect.stringContaining('c.bin is binary')]);
});
