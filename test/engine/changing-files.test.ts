import { appendFileSync, renameSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import type { Log } from '../../app/log/log.ts';
import { openPaths, temporaryFile } from '../support/open-text.ts';

const lines = (...messages: string[]) => messages.map((message) => `2026-03-01T10:00:00Z INFO ${message}\n`).join('');
const records = async (log: Log) => (await log.page({ filter: EVERYTHING, offset: 0, limit: 100 })).records;
const messages = async (log: Log) => (await records(log)).map(({ message }) => message);
const soon = <T>(read: () => T) => expect.poll(read, { timeout: 30_000, interval: 20 });

const CHANGES = {
  truncated: (path: string) => writeFileSync(path, lines('x')),
  'overwritten with more': (path: string) => writeFileSync(path, lines('x', 'y', 'z')),
  rotated(path: string) {
    renameSync(path, `${path}.1`);
    writeFileSync(path, lines('x', 'y'));
  },
};

describe.each([
  ['in this thread', {}],
  ['in workers', { inline: undefined, segmentBytes: 50 }],
])('%s', (_, platform) => {
  test.each(Object.entries(CHANGES))('a file that is %s gives a notice and its new records', async (__, change) => {
    const path = temporaryFile(lines('one', 'two'));
    const log = openPaths([path], { platform });
    await log.ready;
    change(path);
    expect((await messages(log)).join('')).toMatch(/^x(yz?)?$/);
    expect(log.state.get()).toMatchObject({
      generation: 1,
      notices: [expect.stringMatching(/was (truncated|replaced)/)],
    });
  });

  test('a followed file grows, is emptied and is rotated', async () => {
    const path = temporaryFile(lines('one'));
    const log = openPaths([path], { platform });
    await log.follow(true);
    appendFileSync(path, lines('two', 'three'));
    await soon(() => log.state.get().records).toBe(3);
    expect(await log.count({ filter: { kind: 'text', text: 'three' } })).toBe(1);

    appendFileSync(path, '\tat a.late.Frame\n');
    await soon(() => log.count({ filter: { kind: 'text', text: 'late.frame' } })).toBe(1);
    expect(log.state.get()).toMatchObject({ records: 3, generation: 0, following: true });

    truncateSync(path);
    await soon(() => log.state.get()).toMatchObject({ phase: 'ready', records: 0, generation: 1 });
    appendFileSync(path, lines('four'));
    await soon(() => messages(log)).toEqual(['four']);

    CHANGES.rotated(path);
    await soon(() => log.state.get()).toMatchObject({ records: 2, notices: [expect.stringContaining('was replaced')] });
  });
});

test('a file that is deleted gives a notice, and keeps its records', async () => {
  const path = temporaryFile(lines('one', 'two'));
  const log = openPaths([path]);
  await log.ready;
  rmSync(path);
  expect(await messages(log)).toEqual(['one', 'two']);
  expect(log.state.get().notices).toEqual([expect.stringContaining('does not exist')]);
});

test('a file that grows while it is not followed stays as it was opened', async () => {
  const path = temporaryFile(lines('one'));
  const log = openPaths([path]);
  await log.ready;
  appendFileSync(path, lines('two'));
  expect([await messages(log), log.state.get().notices]).toEqual([['one'], []]);
});

test.each([
  ['line', '{"msg":"one"}\n{"msg":"t', 'wo"}'],
  ['audit record', 'eventLogRecord:\n  eventToString: one\n---\neventLogRecord:\n', '  eventToString: two\n'],
])('following an empty file holds back an unfinished %s until following stops', async (_, first, rest) => {
  const path = temporaryFile('');
  const log = openPaths([path], { follow: true });
  await log.ready;
  appendFileSync(path, first);
  await soon(() => messages(log)).toEqual(['one']);
  appendFileSync(path, rest);
  await log.follow(false);
  expect(await messages(log)).toEqual(['one', 'two']);
});

test('a followed file whose date alone changes is not read afresh', async () => {
  const path = temporaryFile(lines('one'));
  const log = openPaths([path], { follow: true });
  await log.ready;
  utimesSync(path, 1e9, 1e9);
  expect([await messages(log), log.state.get()]).toMatchObject([['one'], { generation: 0, notices: [] }]);
});
