import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { type ByteSource, readRange } from '../../app/log/bytes.ts';
import { MIB } from '../../app/log/limits.ts';
import { type BrowserSource, openBrowserBytes } from '../../app/ui/engine/browser-bytes.ts';
import { KeptBytes } from '../../app/ui/engine/kept-bytes.ts';

const content = randomBytes(100 * MIB + 123);
const blob = new Blob([content]);

/** The real source of a blob, with a count of its requests. */
function counted(change: (source: BrowserSource) => Partial<BrowserSource> = () => ({})) {
  const plain = openBrowserBytes({ kind: 'blob', blob });
  const source = { ...plain, ...change(plain) };
  const calls = { streams: 0, reads: 0 };
  const watched: BrowserSource = {
    ...source,
    stream: (...request) => (calls.streams++, source.stream(...request)),
    read: (...request) => (calls.reads++, source.read(...request)),
  };
  return { calls, watched };
}

/** Reads it as a scan does, in ranges that overlap, and says whether every byte was right. */
async function scan(source: ByteSource) {
  let isRight = true;
  for (let start = 0; start < content.length; start += 4 * MIB) {
    const [from, to] = [Math.max(0, start - 8192), Math.min(content.length, start + 4 * MIB + 16_384)];
    await source.expect!(from, to);
    isRight &&= content.subarray(from, to).equals(await readRange(source, from, to));
  }
  return isRight;
}

test('a file within the budget is fetched once, in fewer streams than ranges', async () => {
  const { calls, watched } = counted();
  const source = new KeptBytes(128 * MIB).wrap(watched);
  expect([await scan(source), await scan(source)]).toEqual([true, true]);
  expect(calls).toEqual({ streams: 11, reads: 0 });
});

test('past the budget, only the rest is fetched again', async () => {
  const { calls, watched } = counted();
  const source = new KeptBytes(10 * MIB).wrap(watched);
  expect([await scan(source), await scan(source)]).toEqual([true, true]);
  expect(calls).toEqual({ streams: 11 + 9, reads: 0 });
});

test('a stream that stops short loses no byte', async () => {
  const { watched } = counted((plain) => ({
    stream: (from, to, begin, take) => plain.stream(from, to, begin, (piece) => take(piece.subarray(0, 1000)) && false),
  }));
  expect(await scan(new KeptBytes(128 * MIB).wrap(watched))).toBe(true);
});
