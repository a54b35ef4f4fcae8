import fc from 'fast-check';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { extendOrder } from '../../app/log/merged/order.ts';
import { pacer } from '../../app/log/pace.ts';
import { describeLogContract } from '../log/contract.ts';
import { folderWith, jsonLines } from '../support/command-line.ts';
import { openPaths, openText } from '../support/open-text.ts';

const openFolder = (folder, names) => openPaths(names.map((name) => join(folder, name)));

async function openFiles(files) {
  const folder = folderWith(files);
  const log = openFolder(folder, Object.keys(files));
  await log.ready;
  return { log, folder };
}

const logfmt = (records) =>
  records
    .map(
      (record) =>
        `${Object.entries(record)
          .map(([key, value]) => `${key}=${JSON.stringify(value)}`)
          .join(' ')}\n`,
    )
    .join('');
const at = (seconds, msg) => ({ time: seconds === null ? undefined : `2026-03-01T10:00:${seconds}Z`, msg });
const recordsOf = async (log, filter = EVERYTHING) => (await log.page({ filter, offset: 0, limit: 100 })).records;
const messagesOf = async (log) => (await recordsOf(log)).map(({ message }) => message);

describeLogContract('one file', async (records) => openText(jsonLines(records)));

describeLogContract('three files in two formats', async (records) => {
  const share = (part) => records.filter((_, i) => (i < 100 ? 2 : (i * i + (i >> 3)) % 3) === part);
  const files = { 'a.json': jsonLines(share(0)), 'b.log': logfmt(share(1)), 'c.json': jsonLines(share(2)) };
  return openFolder(folderWith(files), Object.keys(files));
});

test('orders by microseconds, with ties in the order of the files', async () => {
  const { log } = await openFiles({
    a: jsonLines([at('01.100900', 'second'), at('02', 'third')]),
    b: jsonLines([at('01.100200', 'first'), at('02', 'fourth')]),
  });
  expect(await messagesOf(log)).toEqual(['first', 'second', 'third', 'fourth']);
});

test('puts a rotated file before its successor within the second that they share', async () => {
  const { log } = await openFiles({
    'app.log': jsonLines([at('05', 'c'), at('06', 'd')]),
    'app.log.1': jsonLines([at('04', 'a'), at('05', 'b')]),
  });
  expect(await messagesOf(log)).toEqual(['a', 'b', 'c', 'd']);
});

test('keeps each part in its own order, with an untimed record right behind its predecessor', async () => {
  const times = fc.array(fc.oneof(fc.nat(30), fc.constant(NaN)), { maxLength: 20 });
  await fc.assert(
    fc.asyncProperty(fc.array(times, { minLength: 1, maxLength: 9 }), fc.boolean(), async (given, sorted) => {
      const parts = sorted ? given.map((list) => list.filter(Number.isFinite).sort((a, b) => a - b)) : given;
      const order = await extendOrder(
        [],
        parts.map((list) => Float64Array.from(list)),
        pacer(),
      );
      const merged = [];
      for (const [part, places] of order.entries()) {
        for (const [i, place] of places.entries()) {
          merged[place] = parts[part][i];
          if (i > 0) expect(place).toBeGreaterThan(places[i - 1]);
          if (i > 0 && Number.isNaN(parts[part][i])) expect(place).toBe(places[i - 1] + 1);
        }
      }
      expect(Object.keys(merged)).toHaveLength(parts.flat().length);
      if (sorted) expect(merged).toEqual(parts.flat().sort((a, b) => a - b));
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('names the file of each record, and finds a byte in it', async () => {
  const { log } = await openFiles({ a: jsonLines([at('01', 'x'), at('03', 'z')]), b: '2026-03-01T10:00:02Z WARN y\n' });
  expect(log.state.get()).toMatchObject({ format: 'mixed', files: [{ name: 'a' }, { name: 'b' }] });
  expect(await recordsOf(log, { kind: 'equals', field: 'file', value: 'b' })).toMatchObject([{ index: 1, file: 'b' }]);
  expect(await log.locate({ kind: 'byte', file: 'a', byteOffset: 50 })).toBe(2);
  await expect(log.locate({ kind: 'byte', byteOffset: 0 })).rejects.toThrow('which file');
});

test('finds a pattern whose values are spread over the files', async () => {
  const say = (...colours) => jsonLines(colours.map((colour) => at('01', `painted it ${colour}`)));
  const { log } = await openFiles({ a: say('green', 'blue'), b: say('pink', 'grey', 'pink') });
  const [pattern, ...others] = await log.patterns({ filter: EVERYTHING });
  expect([pattern.template, others]).toEqual(['painted it <*>', []]);
  expect(await log.count({ filter: { kind: 'equals', field: 'pattern', value: pattern.id } })).toBe(5);
});

test('follows its files, keeping indexes until one is truncated', async () => {
  const { log, folder } = await openFiles({
    a: jsonLines([at('01', 'a1'), at('05', 'a5')]),
    b: jsonLines([at('03', 'b3')]),
  });
  const { generation } = log.state.get();
  await log.follow(true);
  appendFileSync(join(folder, 'b'), jsonLines([at('04', 'late')]));
  await vi.waitFor(() => expect(log.state.get()).toMatchObject({ records: 4, generation, following: true }), 30_000);
  expect(await messagesOf(log)).toEqual(['a1', 'b3', 'a5', 'late']);

  writeFileSync(join(folder, 'a'), jsonLines([at('09', 'new')]));
  await vi.waitFor(async () => expect(await messagesOf(log)).toEqual(['b3', 'late', 'new']), 30_000);
  expect(log.state.get().generation).toBeGreaterThan(generation);

  appendFileSync(join(folder, 'b'), jsonLines([at('10', 'last')]));
  await log.follow(false);
  expect(log.state.get()).toMatchObject({ records: 4, following: false });
});

test('fails, naming the file, when one cannot be read', async () => {
  const log = openFolder(folderWith({ a: jsonLines([at('01', 'x')]) }), ['a', 'missing.log']);
  await expect(log.ready).rejects.toThrow('missing.log');
  expect(log.state.get().phase).toBe('failed');
});

test('answers from what has been read while it loads, and in full afterwards', async () => {
  const lines = (seconds) => jsonLines(Array.from({ length: 20_000 }, (_, i) => at(`${seconds}.${100_000 + i}`, 'x')));
  const folder = folderWith({ a: lines('02'), b: lines('01') });
  const log = openPaths([join(folder, 'a'), join(folder, 'b')], { platform: { segmentBytes: 20_000 } });
  do {
    const { total, records } = await log.page({ filter: EVERYTHING, offset: 0, limit: 5 }, { partial: true });
    expect(records.map(({ index }) => index)).toEqual([0, 1, 2, 3, 4].slice(0, total));
    await setImmediate();
  } while (log.state.get().phase === 'loading');
  expect(await log.page({ filter: EVERYTHING, offset: 19_999, limit: 2 })).toMatchObject({
    total: 40_000,
    records: [{ file: 'b' }, { file: 'a' }],
  });
});
