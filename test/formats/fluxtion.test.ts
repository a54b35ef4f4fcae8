import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readAuditRecord } from '../../app/log/formats/fluxtion/audit-record.ts';
import { fluxtionReader } from '../../app/log/formats/fluxtion/reader.ts';
import { levelOf } from '../../app/log/formats/levels.ts';
import { readLog } from './read.ts';

const ORDER = `#09:04:05.250 [shop-1] WARN  AUDIT
eventLogRecord:
    eventTime: -1
    logTime: 1740819845250
    groupingId: null
    event: Order
    eventToString: Order[id=7, note: it's "late"] # rush
    nodeLogs:
        - stock: { left: 3, bins: [7, 9], ratio: NaN, last: Pick(a=1, b=2)}
        - limit: { riskBreach: true}
        - stock: { left: 4, left: 5}
    endTime: 1740819845251`;

const record = (...lines) => ['eventLogRecord:', ...lines.map((line) => `  ${line}`)].join('\n');
const tick = (logTime = 1) => `${record(`logTime: ${logTime}`, 'event: Tick')}\n---\n`;
const marker = (count) => `${record('streamEnd: normal', `streamEndRecords: ${count}`)}\n---\n`;
const pairs = ({ values }) => values.map(({ key, value }) => [key, value]);
const entry = (body, ...before) => readAuditRecord(record(...before, 'nodeLogs:', `- node: ${body}`)).nodes[0];

describe('a record', () => {
  test('gives its fields, and the last of each node value', async () => {
    const { format, records } = await readLog(`\uFEFF---\r\n${ORDER.replaceAll('\n', ' \r\n')}\r\n`);
    expect(format).toBe('fluxtion');
    expect(records).toMatchObject([
      {
        time: '2025-03-01T09:04:05.250Z',
        level: 'warn',
        event: 'Order',
        message: `Order[id=7, note: it's "late"] # rush`,
        fields: { thread: 'shop-1', eventTime: null, 'stock.left': 5, 'stock.bins': '[7, 9]', 'stock.ratio': 'NaN' },
      },
    ]);
  });

  test('keeps its entries in order, with their flags', () => {
    const { nodes, ...rest } = readAuditRecord(ORDER);
    expect(nodes.map(({ id }) => id)).toEqual(['stock', 'limit', 'stock']);
    expect(pairs(nodes[2])).toEqual([
      ['left', 4],
      ['left', 5],
    ]);
    expect(rest).toMatchObject({ hasNaN: true, hasBreach: true, traced: false, withheld: false, logger: 'AUDIT' });
  });

  test.each([
    [
      '{ why: late, very}',
      [
        ['why', 'late'],
        ['very', undefined],
      ],
    ],
    ['just text, here', [[null, 'just text, here']]],
    [
      `{ a: "5", b: 'x, y', c: it's, d: 1e3}`,
      [
        ['a', '"5"'],
        ['b', "'x, y'"],
        ['c', "it's"],
        ['d', 1000],
      ],
    ],
    [
      '{ a: x), b: -Infinity, c: null}',
      [
        ['a', 'x)'],
        ['b', -Infinity],
        ['c', null],
      ],
    ],
    [
      '{ id: 9007199254740993, at: 10:30}',
      [
        ['id', '9007199254740993'],
        ['at', '10:30'],
      ],
    ],
    [
      '{ a: 1,\n      b: 2}',
      [
        ['a', 1],
        ['b', 2],
      ],
    ],
    ['{ a: "one\nlogTime: 5"}', [['a', '"one\nlogTime: 5"']]],
  ])('splits %j', (body, expected) => expect(pairs(entry(body))).toEqual(expected));

  test('decodes quoted scalars only where it declares them first', () => {
    const body = String.raw`{ "a, b": "5", c: "x\"\n\x41\ud83d\ude00\q"}`;
    expect(pairs(entry(body, 'textEncoding: QUOTED_SCALARS'))).toEqual([
      ['a, b', '5'],
      ['c', 'x"\nA😀\\q'],
    ]);
    expect(pairs(entry('{ a: "5"}', 'logTime: 1', 'textEncoding: QUOTED_SCALARS'))).toEqual([['a', '"5"']]);
  });

  test('sets the leading run of tracing apart', () => {
    const traced = '{ thread: t, method: onPick, annotation: OnTrigger, open: true, method: post}';
    expect(pairs(entry(traced))).toEqual([
      ['open', true],
      ['method', 'post'],
    ]);
    expect(pairs(entry('{ thread: t, open: true}'))).toHaveLength(2);
    expect(readAuditRecord(record('nodeLogs:', `- a: ${traced}`)).traced).toBe(true);
    expect(readAuditRecord(record('nodeLogs:', `- a: ${traced}`, '- b: { x: 1}')).traced).toBe(false);
  });

  test.each([
    ['public void org.shop.Till.close(int)', 'org.shop.Till'],
    ['@Override\npublic void close(int arg0)', null],
  ])('names a service call by its method: %j', (signature, declaringType) => {
    const text = record(
      'event: ExportFunctionAuditEvent',
      `eventToString: ${signature}`,
      'nodeLogs:',
      '- till: { a: 1}',
    );
    expect(readAuditRecord(text)).toMatchObject({
      dimension: 'close',
      declaringType,
      problem: null,
      nodes: [{ id: 'till' }],
    });
  });

  test('ignores unknown keys and what nests under them', () => {
    const text = record('nodeLogs:', '- a: { x: 1}', 'extra:', '  - b: { x: 2}', '  logTime: 9', 'logTime: 4');
    expect(readAuditRecord(text)).toMatchObject({ logTime: 4, problem: null, nodes: [{ id: 'a' }] });
  });
});

describe('a broken record', () => {
  test.each([
    [
      'a line to the left',
      ['logTime: 1', 'eventToString: a\nforged', 'thread: t'],
      4,
      { logTime: 1, eventToString: 'a' },
    ],
    ['a deeper line', ['logTime: 1', '  stray', 'thread: t'], 3, { logTime: 1 }],
    ['a line that is no field', ['logTime: 1', 'eventToString: a', 'thread: t', 'stray words'], 5, { logTime: 1 }],
    ['a repeated field', ['event: E', 'logTime: 1', 'thread: t', 'logTime: 2'], 5, { event: 'E', logTime: null }],
    ['a second opening', ['logTime: 1\neventLogRecord:', 'thread: t'], 3, { logTime: 1 }],
  ])('with %s withholds what could be forged', (_, lines, line, kept) => {
    const read = readAuditRecord(record(...lines, 'nodeLogs:', '- a: { x: 1}'));
    expect(read).toMatchObject({ ...kept, thread: null, nodes: [], withheld: true });
    expect(read.problem).toContain(`line ${line} `);
  });

  test('is counted and reported', async () => {
    const { records, notices } = await readLog(`${tick(5)}nothing known\n---\n${tick(4)}`);
    expect(records.map(({ problem }) => problem?.slice(0, 11))).toEqual([undefined, 'PARSE_ERROR', undefined]);
    expect(notices.join('\n')).toMatch(/OUT_OF_ORDER.*record 2[^]*Record 1: PARSE_ERROR/);
  });
});

describe('a file', () => {
  const header = `auditStreamHeader:
  schema: 1
  processor: 'Shop'
  sourceFingerprint: null
  toolchainVersion: 1
  runtimeVersion: 1
  startedAt: 2025-03-01T09:00:00Z
  host: {name: a}
`;

  test.each([
    ['complete', tick() + marker(1) + tick() + tick() + marker('"+2" # two'), 3],
    ['complete', `${header}---\n${header}${tick()}${marker(1)}`, 1],
    ['missing records', tick() + marker(2), 1],
    ['more than declared', tick() + marker(0), 1],
    ['unverified', tick() + marker(-1), 1],
    ['unknown', tick(), 1],
    ['unknown. 1 records follow the last end marker. End marker 1 declares 5', tick() + marker(5) + tick(), 2],
    ['unknown', `${tick()}${record('streamEnd: normal', 'event: E')}\n---\n`, 2],
    ['unterminated marker', tick() + marker(1).replace('---\n', ''), 1],
  ])('is %s', async (state, text, count) => {
    const { records, notices } = await readLog(text);
    expect(records).toHaveLength(count);
    expect(notices).toEqual([expect.stringContaining(`File state: ${state}`)]);
  });

  test('reports a malformed header and the lack of records', async () => {
    const { notices } = await readLog(`auditStreamHeader:\n  schema: 2\n---\n${marker(0)}`);
    expect(notices.join('\n')).toMatch(/complete[^]*header is malformed[^]*no records/);
  });
});

test('any text of an outlined shape reads as its outline promises', () => {
  const reader = fluxtionReader();
  const shapes = [
    ORDER.replace(`it's "late"`, 'late'),
    ORDER,
    record('logTime: 1', 'event: E', 'eventToString: Order(id=7)', 'nodeLogs:', '- stock: { left: "x", method: m}'),
    record('textEncoding: QUOTED_SCALARS', 'event: "E"', 'eventToString: "hi"', 'nodeLogs:', '- stock: { left: "x"}'),
  ];
  const word = fc.constantFrom(
    ...`a 7 NaN null true : , ( ) [ ] { } " ' \\ # - | @Override x(`.split(' '),
    ' ',
    ': ',
    'public ',
  );
  const texts = fc.array(fc.array(word, { maxLength: 3 }), { minLength: 30, maxLength: 30 });
  fc.assert(
    fc.property(fc.constantFrom(...shapes), texts, (shape, words) => {
      const outline = reader.outline(shape);
      const raws = outline.values.map(({ extent }, at) =>
        words[at]
          .join('')
          .split('')
          .filter((c) => !extent.stops.includes(c))
          .join(''),
      );
      const text = outline.values.reduceRight(
        (all, { start, end }, at) => all.slice(0, start) + raws[at] + all.slice(end),
        shape,
      );
      const parsed = reader.parse(text, 0);
      expect(parsed.problem).toBeUndefined();
      const actual = { ...parsed.fields, level: parsed.level, event: parsed.event, message: parsed.message };
      for (const field of [
        'level',
        'event',
        'message',
        'thread',
        'groupingId',
        'endTime',
        'stock.left',
        'limit.riskBreach',
      ]) {
        const found = outline.find(field);
        if (found === 'parse') continue;
        const value = found && found.decode(raws[outline.values.indexOf(found)]);
        expect([text, field, (field === 'level' ? levelOf(value ?? '') : value) ?? null]).toEqual([
          text,
          field,
          actual[field] ?? null,
        ]);
      }
    }),
    { seed: 3, numRuns: 1500 },
  );
});
