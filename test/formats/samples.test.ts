import { expect, test } from 'vitest';
import { JSON_DIALECTS } from '../../app/log/formats/keyed/json-dialects.ts';
import { TEXT_FORMATS } from '../../app/log/formats/text/text-formats.ts';
import { readLog, toMillis } from './read.ts';

const samples = [...TEXT_FORMATS, ...JSON_DIALECTS].flatMap(({ name, samples }) =>
  samples.map((sample) => [name, sample]),
);

test.each(samples)(
  '%s is detected from its sample and reads it',
  async (name, { text, time, level, message, fields }) => {
    const log = await readLog(`${text}\n${text}\n`);
    expect(log.format).toBe(name);
    expect(log.records).toHaveLength(2);
    expect(log.records[1]).toMatchObject({ level: level ?? null, message, fields: fields ?? {} });
    expect(toMillis(log.records[1].time)).toBe(time ?? null);
  },
);
