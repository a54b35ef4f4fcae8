import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskColumns } from '../../app/headless/mask-columns.ts';
import { createMasker } from '../../app/review/masker.ts';
import { inquest } from '../support/command-line.ts';

const TABLE = [
  '\uFEFFSign-ins;;;',
  'time;user;API Key;message',
  '2026-03-01 10:00:00;åsa;hunter2a;"two',
  'lines"',
  '2026-03-01 10:00:01;bo;"hunter2;""b""";in',
  'time;user;API Key;message',
  '2026-03-01 10:00:02;cy;;out',
].join('\r\n');
const withoutHashes = (text: string) => text.replaceAll(/_[\da-f]{10}\]/g, ']');
const MASKED = TABLE.replace('hunter2a', '[SECRET]').replace('hunter2;""b""', '[SECRET]');

test('redact masks the cells that are secret by their column’s name, and nothing else', async () => {
  const { stdout } = await inquest(['redact'], { stdin: TABLE });
  expect(withoutHashes(stdout)).toBe(MASKED.slice(1));
});

test('it does so however the table is cut into chunks', async () => {
  const masker = createMasker({ key: 'k', personalData: false });
  const bytes = Buffer.from(TABLE);
  const inChunks = fc.asyncProperty(fc.integer({ min: 1, max: 90 }), async (size) => {
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
    }
    const pieces = [];
    for await (const piece of maskColumns(chunks(), masker)) pieces.push(piece);
    expect(withoutHashes(Buffer.concat(pieces).toString())).toBe(MASKED);
  });
  await fc.assert(inChunks, { seed: 1, numRuns: 40 });
});
