import fc from 'fast-check';
import { expect, test } from 'vitest';
import { detectFormat } from '../../app/log/formats/detect.ts';
import { FORMATS } from '../../app/log/formats/format-list.ts';
import { JSON_DIALECTS } from '../../app/log/formats/keyed/json-dialects.ts';
import { createReader } from '../../app/log/formats/reader.ts';
import { framedRecords } from '../../app/log/formats/sample.ts';
import { unescaped } from '../../app/log/formats/scalar.ts';
import { TEXT_FORMATS } from '../../app/log/formats/text/text-formats.ts';
import { LEVELS } from '../../app/log/record.ts';

const TIME = '2025-03-01T09:04:05.120Z';
const SEEDS = [
  ...[...TEXT_FORMATS, ...JSON_DIALECTS].flatMap(({ samples }) => samples.map(({ text }) => `${text}\n${text}\n`)),
  `time,level,message\n${TIME},INFO,"a ""b""\nc"\n${TIME},WARN,d\n`,
  `Date;Time;event;Text\n01/02/2024;09:00:00;Up;a b c\n01/02/2024;09:00:01;Down;d e f\n`,
  `#Fields: date time cs-method cs-uri-stem sc-status\n2025-03-01 09:04:05 GET /a 500\n`,
  `[\n {"time": "${TIME}", "msg": "a"},\n {"a": {"b": [1]}}\n]\n`,
  `${TIME} stdout P ERROR a\n${TIME} stdout F b\n${TIME} stderr F WARN c\n`,
  `{"log":"ERROR a\\n","stream":"stdout","time":"${TIME}"}\n`.repeat(3),
  `web-1  | ${TIME} ERROR a b=1\n`.repeat(3),
  `time=${TIME} level=info msg="a b"\n`,
  `ERROR [main] ${TIME} a.B - c d=1\n`.repeat(3),
  `#09:04:05 [t] INFO a\neventLogRecord:\n  logTime: 1\n  eventToString: E(a)\n  nodeLogs:\n  - a: { b: "c", d: [1]}\n---\n`,
];
const PIECES = [...'[]{}()<>"\'\\,;:|=#~%- \t\n\r09é'.split(''), '😀', '\uFEFF', 'ERROR', TIME, '__proto__', '{time}'];

const edit = fc.record({ at: fc.nat(), cut: fc.nat(6), piece: fc.option(fc.constantFrom(...PIECES), { nil: '' }) });
const damaged = fc
  .tuple(fc.constantFrom(...SEEDS), fc.array(edit, { maxLength: 6 }))
  .map(([seed, edits]) =>
    edits.reduce(
      (text, { at, cut, piece }) =>
        text.slice(0, at % (text.length + 1)) + piece + text.slice((at % (text.length + 1)) + cut),
      seed,
    ),
  );
const chosen = FORMATS.map(({ name }) => name).filter((name) => !['w3c', 'postgresql-csv', 'vpc-flow'].includes(name));

async function readerOf(bytes, format) {
  const source = { read: (into, at) => Promise.resolve(bytes.copy(into, 0, at)) };
  return createReader(
    await detectFormat(source, { size: bytes.length, modifiedMs: 1.75e12 }, { zone: 'Europe/Berlin', format }),
  );
}

test('no damage makes a reader throw, or its quick path disagree with its parser', async () => {
  const property = fc.asyncProperty(
    damaged,
    fc.option(fc.constantFrom(...chosen), { nil: undefined, freq: 2 }),
    async (text, format) => {
      const bytes = Buffer.from(text);
      const reader = await readerOf(bytes, format);
      const { framing, headerFields = [], headerSpans } = reader;
      const whole = bytes.toString();
      for (const record of framing.kind === 'custom'
        ? framedRecords(framing, bytes, true, 1000).map((record) => record.text)
        : [whole, ...whole.split(/\r*\n/)]) {
        const parsed = reader.parse(record, 0);
        reader.outline?.(record);
        const line = Buffer.from(`9${record}"]:9`);
        const end = line.length - 4;
        const head = {};
        if (record.includes('\n') || record.includes('\uFEFF') || !reader.head?.(line, 1, end, head, 0)) continue;
        expect([record, head.timeMs, LEVELS[head.level - 1] ?? null]).toEqual([
          record,
          parsed.timeMs ?? NaN,
          parsed.level,
        ]);
        if (head.messageStart < 0) continue;
        const raws = headerFields.map((_, at) =>
          headerSpans[2 * at] < 0 ? undefined : line.toString('utf8', headerSpans[2 * at], headerSpans[2 * at + 1]),
        );
        const rest = line.toString(
          'utf8',
          head.messageStart,
          reader.isQuoted ? line.indexOf('\\', head.messageStart) : end,
        );
        const listed = raws[headerFields.indexOf('message')];
        expect(listed === undefined ? rest : reader.isQuoted ? unescaped(listed) : listed).toBe(parsed.message);
        headerFields.forEach((name, at) => {
          if (name !== 'message')
            expect(raws[at] === undefined ? undefined : reader.headerValue(raws[at])).toBe(parsed.fields[name]);
        });
      }
    },
  );
  await fc.assert(property, { seed: 5, numRuns: 1500 });
});

test.each(['[', '"', "'a ", '{', ' ', '(', 'a=', '1', ',', '\t', '#', 'a: ', '\\', '\n ', 'x'])(
  'a long run of %j does not stall any kind of reader',
  async (piece) => {
    const run = piece.repeat(200_000);
    for (const seed of [...SEEDS.slice(-10), '']) {
      const half = seed.length - 12;
      const text = seed.slice(0, half) + run + seed.slice(half);
      const reader = await readerOf(Buffer.from(text));
      expect(reader.parse(text, 0).message).toBeTypeOf('string');
    }
  },
  60_000,
);
