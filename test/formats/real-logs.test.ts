import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readLog, toMillis } from './read.ts';

const folder = process.env.INQUEST_TEST_DATA && join(process.env.INQUEST_TEST_DATA, 'logs');

describe('logs that other projects have published', () => {
  if (!folder) {
    test.skip('skipped: INQUEST_TEST_DATA does not name a folder of them', () => {});
    return;
  }

  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  test.each(Object.entries(expected))('%s', async (name, { records, levels, firstTime }) => {
    const log = await readLog(readFileSync(join(folder, name)));

    expect({
      records: log.records.length,
      levels: levels && log.levels,
      firstTime: firstTime && toMillis(log.records[0].time),
    }).toEqual({ records, levels, firstTime });
  });
});
