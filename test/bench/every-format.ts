// Each format in the table of definitions, so that a new one is timed without being listed here.
import { equal } from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSON_DIALECTS } from '../../app/log/formats/keyed/json-dialects.ts';
import { TEXT_FORMATS } from '../../app/log/formats/text/text-formats.ts';
import { temporaryFolder } from '../support/helper.ts';
import { countByLevel } from './opening.ts';
import { medianOf } from './processes.ts';
import type { Section } from './section.ts';

const MEGABYTES = 20;

export const everyFormat: Section = {
  async *once({ runs }) {
    const path = join(temporaryFolder(), 'sample.log');
    for (const { name, samples } of [...TEXT_FORMATS, ...JSON_DIALECTS]) {
      const record = `${samples[0]!.text}\n`;
      const copies = Math.ceil((MEGABYTES * 1e6) / Buffer.byteLength(record));
      writeFileSync(path, record.repeat(copies));
      const opened = await medianOf(runs, () => countByLevel(path));
      equal(Object.values(opened.counts)[0], copies, name);
      yield { work: `${name}, ${MEGABYTES} MB: open`, ...opened };
    }
    rmSync(path);
  },
};
