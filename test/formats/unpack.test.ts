import { gzipSync } from 'node:zlib';
import { strToU8, Zip, ZipPassThrough, zipSync } from 'fflate';
import { createTar } from 'nanotar';
import { describe, expect, test } from 'vitest';
import { colourStep } from '../../app/log/decode/colours.ts';
import { readLog } from './read.ts';

const line = (second, message) => `2025-03-01T09:00:0${second}Z INFO ${message}\n`;
const origins = ({ records }) => records.map(({ file, message }) => [file, message]);
const PICTURE = Uint8Array.from({ length: 600 }, (_, at) => at % 32);
const MEMBERS = {
  'api/app.log': strToU8(line(1, 'first') + line(3, 'third')),
  'db.log.gz': gzipSync(`{"time":"2025-03-01T09:00:02Z","msg":"second"}\n`),
  'logo.png': PICTURE,
  '__MACOSX/._db.log.gz': PICTURE,
  'empty.log': new Uint8Array(),
};

test.each([
  ['zip', zipSync(MEMBERS)],
  ['tar.gz', gzipSync(createTar(Object.entries(MEMBERS).map(([name, data]) => ({ name, data }))))],
])('the texts in a %s are the files of one log', async (_, bytes) => {
  const log = await readLog(bytes);
  expect(origins(log)).toEqual([
    ['app.log/api/app.log', 'first'],
    ['app.log/db.log.gz', 'second'],
    ['app.log/api/app.log', 'third'],
  ]);
  expect(log.notices).toEqual([expect.stringMatching(/Left out: .*logo.png is binary/)]);
});

describe('zstd', () => {
  /** `zstd` 1.5 wrote it, with a checksum, from `line(1, 'first')`. */
  const CHECKED = Buffer.from(
    '28b52ffd0458010100323032352d30332d30315430393a30303a30315a20494e464f2066697273740a50e24660',
    'hex',
  );
  const SKIPPABLE = Buffer.from('502a4d18020000006869', 'hex');
  const unchecked = (text) => {
    const rawLastBlock = (text.length << 3) | 1;
    const header = [0x28, 0xb5, 0x2f, 0xfd, 0x20, text.length, rawLastBlock & 255, rawLastBlock >> 8, 0];
    return Buffer.concat([Buffer.from(header), Buffer.from(text)]);
  };

  test('has each frame read', async () => {
    const log = await readLog(Buffer.concat([SKIPPABLE, CHECKED, unchecked(line(2, 'second')), unchecked('\n')]));
    expect([log.records.map(({ message }) => message), log.notices]).toEqual([['first', 'second'], []]);
  });

  test('has a changed byte noticed', async () => {
    const damaged = Buffer.from(CHECKED);
    damaged[damaged.indexOf('first')] ^= 32;
    expect((await readLog(damaged)).notices.join()).toContain('wrong checksum');
  });

  test('that is cut short says so', async () => {
    const log = await readLog(Buffer.concat([CHECKED, CHECKED.subarray(0, -6)]));
    expect([log.records.length, log.notices]).toEqual([1, [expect.stringContaining('cut short')]]);
  });
});

test('a changed byte in a zip is noticed, and costs no other file', async () => {
  const bytes = Buffer.from(zipSync({ a: strToU8(line(1, 'first')), b: strToU8(line(2, 'second')) }, { level: 0 }));
  bytes[bytes.indexOf('first')] ^= 32;
  const log = await readLog(bytes);
  expect(log.notices.join()).toContain('a: wrong checksum');
  expect(origins(log)).toContainEqual(['app.log/b', 'second']);
});

test('a zip that was written as a stream may hold another', async () => {
  const parts = [];
  const zip = new Zip((_, part) => parts.push(part));
  const member = new ZipPassThrough('inner.zip');
  zip.add(member);
  member.push(zipSync({ a: strToU8(line(1, 'first')) }), true);
  zip.end();
  const log = await readLog(Buffer.concat(parts));
  expect([origins(log), log.notices]).toEqual([[['app.log/inner.zip/a', 'first']], []]);
});

test.each([
  ['Node', {}],
  ['a browser', { gunzip: undefined }],
])('every member of a gzip file is read in %s', async (_, platform) => {
  const members = [gzipSync(line(1, 'first')), gzipSync(line(2, 'second'))];
  expect((await readLog(members[0], { platform })).records).toHaveLength(1);
  expect((await readLog(Buffer.concat(members), { platform })).records).toHaveLength(2);
  const apart = await readLog(Buffer.concat([members[0], Buffer.alloc(9), members[1]]), { platform });
  expect(apart.notices).toEqual([expect.stringContaining('damaged')]);
});

test.each([
  ['gzip', (text) => gzipSync(text)],
  ['zip', (text) => zipSync({ 'a.log': strToU8(text) })],
  ['tar', (text) => createTar([{ name: 'a.log', data: text }])],
])('a %s file that is cut short gives what it has, and says so', async (_, pack) => {
  const bytes = pack(Array.from({ length: 400 }, (_, at) => line(1, at ** 5)).join(''));
  for (let cut = bytes.length >> 1; cut < (bytes.length >> 1) + 12; cut++) {
    const log = await readLog(bytes.subarray(0, cut));
    expect(log.records.length).toBeGreaterThan(100);
    expect(log.notices).toContainEqual(expect.stringContaining('cut short'));
  }
});

test('a decompression bomb is refused by name', async () => {
  const member = gzipSync(Buffer.alloc(16 * 1024 * 1024, 'a'));
  await expect(readLog(Buffer.concat(Array(200).fill(member)))).rejects.toThrow(
    /app.log expands to .* decompression bomb/,
  );
}, 60_000);

test('endless nesting is refused', async () => {
  const nested = Array.from({ length: 6 }).reduce((bytes) => gzipSync(bytes), line(1, 'deep'));
  await expect(readLog(nested)).rejects.toThrow('layers deep');
});

test.each([
  [PICTURE, 'is binary'],
  [Buffer.from('\xfd7zXZ\0\0', 'latin1'), 'xzcat'],
  [zipSync({ '[Content_Types].xml': strToU8('<Types/>') }), 'Save it as CSV'],
  [zipSync({ 'logo.png': PICTURE }), 'holds no text'],
])('what is no log is refused with the next step: %#', async (bytes, advice) => {
  await expect(readLog(bytes)).rejects.toThrow(advice);
});

test('a colour code is removed wherever the text is split', () => {
  const text = 'a\x1b[1;31mb\x1b]8;;https://example.com\x1b\\c\x1b(Bd';
  for (let at = 0; at <= text.length; at++) {
    const step = colourStep();
    expect(step(text.slice(0, at), true) + step(text.slice(at), true)).toBe('abcd');
  }
});
