import { expect, test } from 'vitest';
import { readLog, summary } from './read.ts';

const ID = '8f5a1c2e-0b7d-4e3a-9c61-2d4f6a8b0c1e';
const REPORT = `REPORT RequestId: ${ID}\tDuration: 12.5 ms\tBilled Duration: 13 ms\tMemory Size: 128 MB\tMax Memory Used: 60 MB\t`;

test.each([
  ['Node', `2025-03-01T09:04:05.120Z\t${ID}\tERROR\tFailed`],
  ['Python', `[ERROR]\t2025-03-01T09:04:05.120Z\t${ID}\tFailed`],
  ['a logger of its own', '2025-03-01 09:04:05.120 ERROR [main] a.Handler - Failed'],
])('Lambda’s own lines are records among those of %s', async (_, line) => {
  const call = `START RequestId: ${ID} Version: $LATEST\n${line}\n  its second line\nEND RequestId: ${ID}\n${REPORT}\n`;
  const log = await readLog(call.repeat(3));
  expect([log.format, log.records.length]).toEqual(['lambda', 12]);
  expect(summary(log)[5]).toEqual(['2025-03-01T09:04:05.120Z', 'error', 'Failed']);
  expect(log.records[7].fields).toMatchObject({ requestId: ID, durationMs: 12.5, maxMemoryUsedMB: 60 });
});

const FLOW = '2 123456789010 eni-1a2b 192.0.2.1 192.0.2.9 20641 22 6 20 4249 1740819845 1740819905 REJECT OK\n';

test.each([
  ['no header', FLOW + FLOW],
  ['the times of an export', `2025-03-01T09:05:00.000Z ${FLOW}`.repeat(2)],
  ['columns of its own', `start dstport srcaddr vpc-id action\r\n${'1740819845 22 192.0.2.1 - REJECT\r\n'.repeat(2)}`],
])('a VPC flow log with %s has named fields', async (_, text) => {
  const { format, records } = await readLog(text);
  expect([format, records.length]).toEqual(['vpc-flow', 2]);
  expect(records[0]).toMatchObject({
    time: '2025-03-01T09:04:05.000Z',
    fields: { srcaddr: '192.0.2.1', dstport: 22, action: 'REJECT' },
  });
});

test('a time and a level in brackets are not enough to be Apache’s', async () => {
  const log = await readLog('[2025-03-01 09:04:05] [ERROR] Failed\n'.repeat(3));
  expect([log.format, summary(log)[0]]).toEqual(['text', ['2025-03-01T09:04:05.000Z', 'error', 'Failed']]);
});
