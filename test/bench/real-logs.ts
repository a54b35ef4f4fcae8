// Real logs of many formats, each repeated to size.
import { equal } from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../support/helper.ts';
import { lnavCounting } from './lnav.ts';
import { countByLevel } from './opening.ts';
import { medianOf, timeInquest } from './processes.ts';
import type { Section } from './section.ts';

const total = (counts: Record<string, number>) => Object.values(counts).reduce((sum, count) => sum + count);

/** Writes the file again and again, with its header row once, and says how often. */
function repeat(original: string, path: string, megabytes: number) {
  const bytes = readFileSync(original);
  const bodyStart = original.endsWith('.csv') ? bytes.indexOf('\n') + 1 : 0;
  const body = Buffer.concat([bytes.subarray(bodyStart), Buffer.from(bytes.at(-1) === 10 ? '' : '\n')]);
  const copies = Math.ceil((megabytes * 1e6) / body.length);
  writeFileSync(path, bytes.subarray(0, bodyStart));
  for (let copy = 0; copy < copies; copy++) appendFileSync(path, body);
  return copies;
}

export const realLogs: Section = {
  async *once({ runs, megabytes }) {
    const data = process.env.INQUEST_TEST_DATA;
    if (!data) return console.log('Real logs: not run, since INQUEST_TEST_DATA names no folder of them.');
    const expected = JSON.parse(readFileSync(join(data, 'logs/expected.json'), 'utf8')) as Record<
      string,
      { records?: number }
    >;
    const size = Math.min(100, Math.max(...megabytes));
    const path = join(temporaryFolder(), 'real.log');
    for (const [name, { records }] of Object.entries(expected)) {
      // These cannot be repeated by joining their bytes.
      if (!records || /\.gz$|utf16/.test(name)) continue;
      const copies = repeat(join(data, 'logs', name), path, size);
      const opened = await medianOf(runs, () => countByLevel(path));
      // A first line with no time of its own joins the copy before it.
      equal(Math.round(total(opened.counts) / copies + 0.499), records, name);
      const lnav = await lnavCounting(path, total(opened.counts));
      yield { work: `${name}, ${size} MB: open`, ...opened, peers: lnav === undefined ? {} : { lnav } };
      yield { work: `${name}, ${size} MB: patterns`, ...(await timeInquest(['patterns', path, '--json'])) };
    }
    rmSync(path);
  },
};
