import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { createMasker } from '../../app/review/masker.ts';
import { PLANTED } from '../review/planted-secrets.ts';
import { openText } from '../support/open-text.ts';

const seed = Number(process.env.INQUEST_SEED ?? 1);
const PERSONAL = [
  'mail ada@example.com',
  'to=ada%40example.com',
  'from 10.1.2.3',
  'fe80::1:2',
  '2001:db8:1:2:3:4:5:6',
  'C:\\Users\\ada\\x',
  '/home/ada',
];
const MESSAGES = [
  ...PLANTED.map(([message, secret]) => message.replace('%', () => secret)),
  ...PERSONAL,
  'signed in',
  'key item:7',
];

/** Real secrets, and near misses made by changing a little of them. */
const message = fc
  .tuple(
    fc.constantFrom(...MESSAGES),
    fc.nat(40),
    fc.nat(2),
    fc.constantFrom('', '', ' ', '  ', '\t', '=', ' = ', ':', '"', '-', '--', 's', 'é', 'x'.repeat(90)),
  )
  .map(([text, at, cut, inserted]) => text.slice(0, at) + inserted + text.slice(at + cut));

test.each([false, true])(
  'a masked column holds what masking each record gives (personal data: %s)',
  async (personalData) => {
    const mask = { key: 'test', personalData };
    const messages = [...MESSAGES, ...fc.sample(message, { seed, numRuns: 1500 })];
    const writers = {
      jsonl: (text: string) => JSON.stringify({ msg: text }),
      text: (text: string) => `2026-03-01T10:00:00Z INFO ${text.replaceAll('\n', '\\n').replaceAll('\x1b', '')}`,
    };
    const masker = createMasker(mask);
    for (const [format, write] of Object.entries(writers)) {
      const lines = messages.map(write);
      const options = { format, platform: { segmentBytes: 20_000 } };
      const query = { filter: EVERYTHING, fields: ['message'] };
      const masked = await openText(lines.join('\n'), options).columns(query, { mask });
      expect(masked).toEqual(await openText(lines.map(masker.mask).join('\n'), options).columns(query));
      expect(masked.columns[0]!.texts.filter((text) => /\[[A-Z_]+_[\da-f]{10}\]/.test(text)).length).toBeGreaterThan(
        500,
      );
    }
  },
);

test('a secret column is masked even where a message mentions its name', async () => {
  const rows = [
    'time,message,password',
    ...['wrong password,hunter2', 'again,"a ""quoted"" one"'].map((rest) => `2026-03-01T10:00:00Z,${rest}`),
  ];
  const { records } = await openText(rows.join('\n')).page(
    { filter: EVERYTHING, offset: 0, limit: 5 },
    { mask: { key: 'test', personalData: false } },
  );
  expect(records.map(({ fields }) => fields.password)).toEqual([
    expect.stringMatching(/^\[SECRET_/),
    expect.stringMatching(/^\[SECRET_/),
  ]);
  expect(JSON.stringify(records)).not.toMatch(/hunter2|quoted/);
});
