import { readdirSync, statSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheIndexFolder } from '../../app/headless/engine/index-folder.ts';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { STORED_INDEX_BYTES } from '../../app/log/limits.ts';
import { openPaths, temporaryFile, type TestOptions } from '../support/open-text.ts';

/** Some segments have whole milliseconds, near or far apart, and some have fractions. */
const logAt = (level: string) =>
  Array.from({ length: 300 }, (_, at) => {
    const time = new Date(1.77e12 + (at < 100 ? at * 7 : (at % 9) * at ** 4)).toISOString().slice(0, -1);
    return `${time}${at > 250 ? '123' : ''} ${level} took=5${' '.repeat(at % 150)}\n\tat a.B\n`;
  }).join('');

function setUp() {
  const path = temporaryFile(logAt('WARN'));
  const folder = join(dirname(path), 'indexes');
  const real = cacheIndexFolder(folder);
  let writes = 0;
  const indexes = {
    ...real,
    minFileBytes: 0,
    write(name: string, parts: Iterable<Uint8Array<ArrayBuffer>>) {
      writes++;
      return real.write(name, parts);
    },
  };
  async function open(options: TestOptions = {}) {
    const log = openPaths([path], { ...options, platform: { indexes, segmentBytes: 1000 } });
    const answers = await Promise.all([
      log.stats({ filter: EVERYTHING, field: 'took' }),
      log.page({ filter: EVERYTHING, offset: 0, limit: 300 }),
      log.columns({ filter: EVERYTHING, fields: ['message'] }),
    ]);
    const { levels, firstMs } = log.state.get();
    await log.close();
    return { answers, levels, firstMs, writes };
  }
  return { path, folder, open };
}

test('an unchanged file is opened from its stored index, which only its owner can read', async () => {
  const { folder, open } = setUp();
  const first = await open();
  expect(first).toMatchObject({ writes: 1, levels: { warn: 300 } });
  expect(await open()).toEqual(first);
  expect(statSync(join(folder, readdirSync(folder)[0]!)).mode & 0o077).toBe(0);
});

test('the index is not used for a file that has changed, even with the same size and date', async () => {
  const { path, open } = setUp();
  utimesSync(path, 1e9, 1e9);
  await open();
  writeFileSync(path, logAt('INFO'));
  utimesSync(path, 1e9, 1e9);
  expect(await open()).toMatchObject({ writes: 2, levels: { info: 300 } });
});

test('the index is not used under another zone, or when it is damaged', async () => {
  const { folder, open } = setUp();
  const { firstMs } = await open();
  expect(await open({ zone: '+01:00' })).toMatchObject({ writes: 2, firstMs: firstMs! - 3_600_000 });
  const stored = join(folder, readdirSync(folder)[0]!);
  truncateSync(stored, statSync(stored).size - 8);
  expect(await open({ zone: '+01:00' })).toMatchObject({ writes: 3, levels: { warn: 300 } });
});

test('older indexes make room', async () => {
  const { path, folder, open } = setUp();
  await open();
  writeFileSync(join(folder, 'old.index'), '');
  truncateSync(join(folder, 'old.index'), STORED_INDEX_BYTES);
  writeFileSync(path, logAt('INFO'));
  await open();
  expect(readdirSync(folder)).not.toContain('old.index');
});
