import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { TEXT_FORMATS } from '../../app/log/formats/text/text-formats.ts';
import { openPaths, openText, temporaryFile } from '../support/open-text.ts';
import { expectSameRecords, readPlainly } from './plain-log.ts';

const seed = Number(process.env.INQUEST_SEED ?? 1);
const effort = Number(process.env.INQUEST_EFFORT ?? 1);

const INFERRED = [
  '2025-03-01 09:04:05,465 [INFO] worker:9543:Main @certs.py:131 - certs updated a=1',
  '2025-03-01 09:04:05 | WARN | pool 3 | shop.db | slow',
  '2025-03-01 09:04:05 disk is full',
  'web-7 1740819845 RAS KERNEL FATAL parity error',
  'INFO  [main] 2025-03-01 9:04:05 AM a.b.C: up',
];
const CASES = [
  ...TEXT_FORMATS.filter(({ details }) => !details).map(({ name, samples }) => ({
    format: name,
    texts: samples.map(({ text }) => text),
  })),
  ...INFERRED.map((line) => ({ format: 'text', texts: [line] })),
];

const PIECES = [
  ...'[]{}()<>"\'\\,;:|=#%-+*/._ \t07xAé'.split(''),
  ...'~  ~   ~: ~ - ~: -~--~[[~-|-~\\"~a\\~a b~12~24~404~2024~ERROR~warn~E~UTC~PM~ p. m.~ (UTC)~ (UTC+01:00)~ 2025-03-02~Europe/Paris~.go:'.split(
    '~',
  ),
];
const edit = fc.record({ at: fc.nat(), isInsertion: fc.boolean(), piece: fc.constantFrom(...PIECES) });

/** Changes one word, number or mark, so that the line stays close to a shape that has been learnt. */
function edited(line: string, { at, isInsertion, piece }) {
  const tokens = line.match(/[A-Za-z]+|\d+|[^]/g) ?? [];
  return tokens.toSpliced(at % (tokens.length + 1), isInsertion ? 0 : 1, piece).join('');
}

async function expectSameAsPlain(content: string, format: string, zone = 'UTC') {
  const path = temporaryFile(content);
  const log = openPaths([path], { format, zone });
  const plain = await readPlainly(path, content, format, zone);
  const fields = new Set(plain.slice(0, 10).flatMap((record) => Object.keys(record.fields)));
  fields.delete('time');
  await expectSameRecords(log, plain, [...fields.add('level').add('message')]);
}

test.each(CASES)('$format: lines that are nearly alike are read as each is alone (%#)', async ({ format, texts }) => {
  const family = fc
    .tuple(fc.constantFrom(...texts), fc.array(edit, { maxLength: 2 }), fc.array(edit, { minLength: 8, maxLength: 8 }))
    .map(([text, shared, own]) => {
      const parent = shared.reduce(edited, text);
      return [parent, ...own.map((one) => edited(parent, one))];
    });
  for (let run = 0; run < 2 * effort; run++) {
    const lines = fc.sample(family, { seed: seed + run, numRuns: 25 }).flat();
    // Enough clean lines at each end to settle the layout and the year.
    const clean = `${texts.join('\n')}\n`.repeat(60);
    await expectSameAsPlain(`${clean}${lines.join('\n')}\n${clean}`, format);
  }
});

test.each([
  ['on the day that the clocks go forward', '2025-03-30', (hour) => `${String(hour).padStart(2, '0')}:30:00`],
  ['on the day that the clocks go back', '2025-10-26', (hour) => `${String(hour).padStart(2, '0')}:30:00.25`],
  [
    'on a clock of twelve hours',
    '2025-06-01',
    (hour) => `${String(hour % 12 || 12).padStart(2, '0')}:30:00 ${hour < 12 ? 'AM' : 'PM'}`,
  ],
  ['with hours of one digit', '2025-06-01', (hour) => `${hour}:30:00`],
])('times %s are read as each is alone', async (_, day, clockAt) => {
  const lines = Array.from({ length: 26 }, (_line, hour) => `${day} ${clockAt(hour)} INFO up\n`.repeat(6));
  await expectSameAsPlain(lines.join(''), 'text', 'Europe/Berlin');
});

test('a word after a time is a zone on one line and a host on the next', async () => {
  const hosts = ['web1', 'CEST', 'db', 'PM', 'web1'];
  const lines = hosts.map((host) => `2025-03-01 09:04:05 ${host} cron: run: done\n`);
  const { timesMs } = await openText(lines.join(''), { format: 'syslog' }).columns({ filter: EVERYTHING, fields: [] });
  expect([...timesMs].map((timeMs) => new Date(timeMs).getUTCHours())).toEqual([9, 7, 9, 21, 9]);
});

test('a date after a clock is its date, unless it has a clock of its own', async () => {
  const lines = ['up', '2025-03-01 10:00:00 up', '2025-03-01 up'].map((rest) => `09:04:05 ${rest}\n`);
  await expectSameAsPlain(lines[0]!.repeat(60) + lines.join('').repeat(2) + lines[0]!.repeat(60), 'text');
});
