import { chmodSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { EVERYTHING, type Filter } from '../../app/log/filter/filter.ts';
import type { WorkerHandle } from '../../app/log/platform.ts';
import { nodePlatform } from '../../app/headless/engine/node-platform.ts';
import { openPaths, openText, temporaryFile } from '../support/open-text.ts';

const LINES = `level=info msg=${'a'.repeat(40)}!\n`.repeat(2000);
const RUNAWAY: Filter = { kind: 'regex', source: '(a+)+$', flags: '' };
const inWorkers = { inline: undefined, workerCount: 2, segmentBytes: 10_000 };

test.each([
  ['missing', () => `${temporaryFile('')}.1`, /test\.log\.1 does not exist\. Check the path/],
  ['a folder', () => dirname(temporaryFile('')), /is a folder\. Name a file/],
  ['empty', () => temporaryFile(''), /test\.log: The file is empty\. Open another/],
  ['binary', () => temporaryFile(Uint8Array.from({ length: 999 }, (_, at) => at % 7)), /test\.log is binary.*Export/],
  [
    'over the limit for a record',
    () => temporaryFile(`a=1 b=2\n${'x'.repeat(65 * 2 ** 20)}\n`),
    /record of over 64 MiB/,
  ],
])('says what to do about a file that is %s', async (_, make, message) => {
  const log = openPaths([make()]);
  await expect(log.ready).rejects.toThrow(message);
  await expect(log.count({ filter: EVERYTHING })).rejects.toThrow(message);
  expect(log.state.get()).toMatchObject({ phase: 'failed', error: expect.stringMatching(message) });
});

test.skipIf(process.getuid?.() === 0)('says what to do about a file that may not be read', async () => {
  const path = temporaryFile(LINES);
  chmodSync(path, 0);
  await expect(openPaths([path]).ready).rejects.toThrow(/permission denied\. Change its permissions/);
});

test.each([
  ['a small log', {}],
  ['a large log', inWorkers],
])('a runaway expression over %s can be cancelled, and other queries go on', async (_, platform) => {
  const log = openText(LINES, { platform });
  await log.ready;
  const stuck = log.count({ filter: RUNAWAY }, { signal: AbortSignal.timeout(400) });
  const other = log.count({ filter: { kind: 'regex', source: 'a!$', flags: '' } });
  await expect(stuck).rejects.toMatchObject({ name: 'TimeoutError' });
  expect(await other).toBe(2000);
});

test('cancelling one of two equal queries leaves the other', async () => {
  const log = openText(LINES, { platform: inWorkers });
  await log.ready;
  const controller = new AbortController();
  const query = { filter: { kind: 'text', text: 'a!' } satisfies Filter };
  const cancelled = log.count(query, { signal: controller.signal, onProgress: () => controller.abort() });
  const shares: number[] = [];
  const kept = log.count(query, { onProgress: (share) => shares.push(share) });
  await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
  expect([await kept, shares.at(-1)]).toEqual([2000, 1]);
});

test('a worker that dies is replaced', async () => {
  const workers: WorkerHandle[] = [];
  const startWorker = (onCrash: (cause: string) => void) =>
    workers[workers.push(nodePlatform.startWorker(onCrash)) - 1]!;
  const log = openText(LINES, { platform: { ...inWorkers, startWorker } });
  await log.ready;
  let killed = false;
  const onProgress = () => !killed && (killed = true) && workers[0]!.terminate();
  expect(await log.count({ filter: { kind: 'text', text: 'a!' } }, { onProgress })).toBe(2000);
  expect(await log.count({ filter: { kind: 'text', text: 'aa' } })).toBe(2000);
  expect(workers).toHaveLength(3);
});

test('closing rejects the queries that are running', async () => {
  const log = openText(LINES);
  await log.ready;
  const stuck = expect(log.count({ filter: RUNAWAY })).rejects.toThrow('The log was closed');
  await log.close();
  await stuck;
});

test('a partial page comes from the first records, before the rest are read', async () => {
  const log = openText(LINES, { platform: { ...inWorkers, workerCount: 1, segmentBytes: 200 } });
  const { total, records } = await log.page({ filter: EVERYTHING, offset: 0, limit: 1 }, { partial: true });
  expect(records).toMatchObject([{ index: 0, level: 'info' }]);
  expect(total).toBeLessThan(2000);
});

test('a runaway expression that nobody cancels is refused by name', async () => {
  const platform = { runawayMs: 1500 };
  await expect(openText(LINES, { platform }).count({ filter: RUNAWAY })).rejects.toThrow(
    /ran for over 1.5 s.*Simplify it/,
  );
  const customFormats = [{ name: 'mine', pattern: '^level=\\w+ msg=(?<message>(a+)+)$' }];
  await expect(openText(LINES, { platform, customFormats }).ready).rejects.toThrow(/ran for over 1.5 s/);
});

test('the records of all files count towards the limit', async () => {
  const log = openPaths([temporaryFile(LINES), temporaryFile(LINES)], { platform: { maxRecords: 3000 } });
  await expect(log.ready).rejects.toThrow('over 3,000 records, the limit');
});
