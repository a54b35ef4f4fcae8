import { expect, test } from 'vitest';
import { jsonLines } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { SMALL_RECORDS } from '../support/small-log.ts';

test('gives percentiles and the records of the extremes, under any filter', async () => {
  const { call } = await openTestWorkspace();
  expect(
    await call('series', { expr: 'latency_ms * 2', where: 'service:pay', filter: { text: 'timed out' } }),
  ).toMatchObject({
    points: 4,
    stats: {
      min: 20,
      minRecordIndex: 9,
      max: 80,
      maxRecordIndex: 39,
      maxAt: '2026-03-01T10:06:30.000Z',
      mean: 50,
      p50: 40,
      p99: 80,
    },
  });
});

test('lists where a formula crosses a threshold, and says what it left out', async () => {
  const { call } = await openTestWorkspace();
  const { crossings, note } = await call('series', {
    expr: 'level == "error"',
    crossings: { above: 0, below: 1 },
    limit: 2,
  });
  expect(crossings).toMatchObject({
    aboveCount: 4,
    aboveEvents: [{ recordIndex: 9, value: 1 }, { recordIndex: 19 }],
    belowEvents: [{ recordIndex: 0, byteOffset: 0 }, { recordIndex: 10 }],
    truncated: true,
  });
  expect(note).toMatch(/left out/);
});

test('gives each bucket its own percentiles, whatever the order of the log', async () => {
  const { call } = await openTestWorkspace({ files: { 'app.log': jsonLines(SMALL_RECORDS.toReversed()) } });
  const { buckets } = await call('series', { expr: 'latency_ms', buckets: 'minute' });
  expect(buckets).toHaveLength(7);
  expect(buckets[1]).toEqual({
    key: '2026-03-01T10:01:00.000Z',
    count: 6,
    min: 7,
    max: 12,
    mean: 9.5,
    p50: 9,
    p90: 12,
    p99: 12,
  });
});

test('measures a number inside a plain text message', async () => {
  const text = [34, 50].map((ms, at) => `2026-03-01 10:00:0${at} INFO request took ${ms}ms\n`).join('');
  const { call } = await openTestWorkspace({ files: { 'app.log': text } });
  expect((await call('series', { expr: 'took' })).stats).toMatchObject({ min: 34, max: 50 });
});

test('cuts buckets to its budget', async () => {
  const records = Array.from({ length: 2000 }, (_, n) => ({ time: new Date(1.7e12 + n * 1000).toISOString(), n }));
  const { call } = await openTestWorkspace({ files: { 'app.log': jsonLines(records) } });
  const result = await call('series', { expr: 'n', buckets: 'second' });
  expect(result.note).toContain(`${2000 - result.buckets.length} later buckets`);
});

test('says what to do about a mistake or an empty result', async () => {
  const { call } = await openTestWorkspace();
  await expect(call('series', { expr: 'latency + 1' })).rejects.toThrow(/Did you mean "latency_ms"/);
  await expect(call('series', { expr: 'latency_ms', crossings: {} })).rejects.toThrow(/above, below or both/);
  expect((await call('series', { expr: 'service' })).note).toMatch(/numeric/);
});
