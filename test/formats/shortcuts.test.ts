// The index and the columns take shortcuts that a page of records does not, so the two must agree.
import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { JSON_DIALECTS } from '../../app/log/formats/keyed/json-dialects.ts';
import { TEXT_FORMATS } from '../../app/log/formats/text/text-formats.ts';
import { ValueKind } from '../../app/log/log.ts';
import { openPaths, temporaryFile } from '../support/open-text.ts';
import { WRAP } from './read.ts';

async function expectAgreement(text) {
  const log = openPaths([temporaryFile(text)], { platform: { segmentBytes: Math.ceil(text.length / 2.3) } });
  const { records } = await log.page({ filter: EVERYTHING, offset: 0, limit: Infinity });
  const { timesMs } = await log.columns({ filter: EVERYTHING, fields: [] });
  expect([...timesMs]).toEqual(records.map(({ timeMs }) => timeMs ?? NaN));
  const logged = new Set(records.flatMap(({ fields }) => Object.keys(fields)));
  for (const field of new Set(['level', 'message', ...logged])) {
    if (['time', 'event', 'file'].includes(field)) continue;
    const [{ kinds, values, texts }] = (await log.columns({ filter: EVERYTHING, fields: [field] })).columns;
    const valueAt = (kind, row) =>
      kind === ValueKind.text ? texts[values[row]] : [undefined, null, values[row], values[row] === 1][kind];
    const expected = records.map((record) => (field in record ? (record[field] ?? undefined) : record.fields[field]));
    expect([field, Array.from(kinds, valueAt)]).toEqual([field, expected.filter((value) => value !== undefined)]);
  }
  await log.close();
}

describe.each([...TEXT_FORMATS, ...JSON_DIALECTS])('$name', ({ samples: [{ text }] }) => {
  const [header] = text.split('\n');
  const content = `${text}\n${text}\n${text}\n${header}\n${text}\n${header}\n`;

  test('reads the same by its shortcuts', () => expectAgreement(content.replaceAll('\n', '\r\n')));

  test("reads the same inside Docker's JSON", () => expectAgreement(WRAP.docker(content)));
});

const LOG4J = (nanos) => `{"instant":{"epochSecond":1740819845,"nanoOfSecond":${nanos}},"level":"INFO","message":"a"}`;

test.each([
  [
    'nanoseconds of any kind',
    ['7', '0', '999999999', '1000000000', '007', '1.5', '1e3', '-1', 'null', '"5"'].map(LOG4J),
  ],
  [
    'a date and a time apart',
    ['09:04:05', '09:04:06.5+02:00', '9:04:07', 'soon', '', '"9:04:08 PM"'].map(
      (time) => `date=2025-03-14 time=${time} msg=a`,
    ),
  ],
  [
    'levels that only messages give',
    ['ERROR a', 'b', '[warn]\\tc', 'INFO d', '', 'e\\tDEBUG f'].map(
      (message) => `{"ts":1740819845,"msg":"${message}"}`,
    ),
  ],
  ...['INFO 09:04:05 a b=1', '{"level":"warn","msg":"a","b":1}'].map((line) => [
    `timestamps before ${line}`,
    ['web-1  | ', 'web-1  | ', 'db-1   | ', '[pod/a/b] ', '', ''].map(
      (name, at) => `${name}2025-03-14T09:04:0${at}.123456789Z ${line}`,
    ),
  ]),
  [
    'objects behind a prefix',
    ['a.log:', 'b.log:12:', 'web-1 web ', 'web-2 web ', '', 'a.log:'].map((prefix) => prefix + LOG4J(7)),
  ],
  [
    'times with no year',
    ['Dec 31 23:59:59', 'Jan 1 00:00:01', 'Jan 1 00:00:02'].map((time) => `{"time":"${time}","msg":"a"}`),
  ],
  [
    "escapes in Docker's JSON",
    WRAP.docker(
      ['a b=1', 'b="2" c', 'x<y b=3&4', 'C:\\tmp b=5', 'b=6\r', 'é\tb=7']
        .map((text) => `INFO [<a>] ${text}\n`)
        .join(''),
    ).split('\n'),
  ],
])('%s read the same by shortcuts', (_, lines) => expectAgreement(lines.join('\n')));
