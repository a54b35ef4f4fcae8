import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EVERYTHING, type Filter } from '../../app/log/filter/filter.ts';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import type { Log } from '../../app/log/log.ts';
import { openLog } from '../../app/log/open.ts';
import { requiredTexts } from '../../app/log/scan/regex.ts';
import { nodePlatform } from '../../app/headless/engine/node-platform.ts';
import { openText, temporaryFile } from '../support/open-text.ts';

const filter = EVERYTHING;
const text = (words: string): Filter => ({ kind: 'text', text: words });
const equals = (field: string, value: string): Filter => ({ kind: 'equals', field, value });
const all = async (log: Log, wanted: Filter = filter) =>
  (await log.page({ filter: wanted, offset: 0, limit: 100 })).records;
const jsonLines = (...objects: object[]) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');
const timed = (...messages: string[]) =>
  messages.map((message, at) => `2026-03-01T10:00:0${at}Z INFO ${message}\n`).join('');

describe('records', () => {
  test('a word in the ninth frame finds the whole stack trace', async () => {
    const trace = `failed\njava.io.IOException${Array.from({ length: 12 }, (_, at) => `\n\tat shop.Step${at + 1}.run(Step.java:1)`).join('')}`;
    const found = await all(openText(timed('before', trace, 'after')), text('step9'));
    expect(found).toMatchObject([{ index: 1, message: 'failed', text: `2026-03-01T10:00:01Z INFO ${trace}` }]);
  });

  test('a 64-bit id is exact in the record, in a filter and in a group', async () => {
    const log = openText('{"id":9007199254740993}\n{"id":9007199254740992}\n{"id":9007199254740991}\n');
    expect(await all(log, equals('id', '9007199254740993'))).toMatchObject([
      { index: 0, fields: { id: '9007199254740993' } },
    ]);
    expect((await log.group({ filter, by: ['id'] })).groupCount).toBe(3);
  });

  test('the stated level beats words in the text', async () => {
    const log = openText('level=info error="" msg="fatal error"\nlevel=warn msg="level=error"\n');
    await log.ready;
    expect(log.state.get().levels).toEqual({ info: 1, warn: 1 });
  });

  test('a line of 8 MB is searched to its end, and clipped for display', async () => {
    const log = openText(jsonLines({ msg: 'one' }, { msg: `${'é'.repeat(4e6)} needle` }, { msg: 'three' }));
    const { records } = await log.page({ filter: text('needle'), offset: 0, limit: 5, maxTextBytes: 101 });
    expect(records).toMatchObject([{ index: 1, text: `{"msg":"${'é'.repeat(46)}`, clippedBytes: 8_000_017 - 100 }]);
    expect(records[0]!.message.length).toBeLessThan(101);
  });

  test('a line that does not parse is still a record, and is reported', async () => {
    const log = openText(
      `${jsonLines({ msg: 'a' }, { msg: 'b' }, { msg: 'c' })}panic!\n{"level":"error","msg":"cut sho`,
    );
    expect((await all(log)).slice(3)).toMatchObject([
      { message: 'panic!', problem: 'not a JSON object' },
      { message: 'cut sho', level: 'error', problem: expect.stringContaining('cut short') },
    ]);
    expect(log.state.get().notices).toEqual([expect.stringMatching(/^Record 3 could not be read in full.*1 more/)]);
  });

  test('a field named __proto__ or constructor is just a field', async () => {
    const log = openText('{"__proto__":"x"}\n{"constructor":"y"}\n', { platform: { inline: undefined } });
    expect((await log.fields()).map(({ name }) => name)).toEqual(['__proto__', 'constructor']);
    expect(await all(log, { kind: 'exists', field: 'constructor' })).toMatchObject([{ index: 1 }]);
    expect(Object.entries((await all(log, equals('__proto__', 'x')))[0]!.fields)).toEqual([['__proto__', 'x']]);
  });

  test('nesting past 256 levels stays text', async () => {
    const [record] = await all(openText(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}\n`, { format: 'jsonl' }));
    const [[name, value]] = Object.entries(record!.fields) as [[string, string]];
    expect([name.split('.').length, value.slice(0, 5)]).toEqual([256, '{"a":']);
  });

  test('every record having a shape of its own changes no answer', async () => {
    const log = openText(
      jsonLines(...Array.from({ length: 20_000 }, (_, at) => ({ [`key${at}`]: 1, n: at, level: 'warn' }))),
    );
    expect(await log.stats({ filter: { kind: 'level', levels: ['warn'] }, field: 'n' })).toMatchObject({
      count: 20_000,
      p50: 9999,
    });
  });

  test('are located by index, byte and time, and ranked under a filter', async () => {
    const content = timed('a x', 'b', 'c x', 'd');
    const log = openText(content, { platform: { segmentBytes: 40 } });
    const at = (time: string) => log.locate({ kind: 'time', timeMs: Date.parse(`2026-03-01T${time}Z`) });
    expect([await at('09:00:00'), await at('10:00:02'), await at('10:00:02.5'), await at('11:00:00')]).toEqual([
      0, 2, 2, 3,
    ]);
    expect(await log.locate({ kind: 'byte', byteOffset: content.indexOf('c x') })).toBe(2);
    expect(await log.locate({ kind: 'byte', byteOffset: content.length })).toBeNull();
    expect(await log.locate({ kind: 'index', index: 4 })).toBeNull();
    expect(await log.rank({ filter: text(' x'), index: 2 })).toBe(1);
  });

  test("take their file's zone and clock offset", async () => {
    const address = { kind: 'path' as const, path: temporaryFile('2026-03-01 10:00:00.123456 INFO up\n') };
    const log = openLog([{ name: 'a', address, zone: 'Asia/Tokyo', offsetMs: 1500 }], { zone: 'UTC' }, nodePlatform);
    expect(await all(log)).toMatchObject([{ time: '2026-03-01T01:00:01.623456Z' }]);
    expect(log.state.get().firstMs).toBeCloseTo(Date.parse('2026-03-01T01:00:01.623Z') + 0.456);
    await log.close();
  });
});

describe('search', () => {
  test.each(['say "hi"', 'café', 'CAFÉ', 'ΟΔΟΣ', 'a/b', 'C:\\tmp'])(
    'finds %s however JSON escapes it',
    async (words) => {
      const escaped = String.raw`{"msg":"say \"hi\" caf\u00e9 \u03bf\u03b4\u03bf\u03c2 a\/b C:\\tmp"}`;
      const log = openText(
        `${escaped}\n${jsonLines({ msg: 'say "HI" Café οδος a/b c:\\tmp' }, { msg: 'say hi cafe' })}`,
      );
      expect(await log.count({ filter: text(words) })).toBe(2);
    },
  );
});

describe('numbers', () => {
  test('in a message are a field on request', async () => {
    const log = openText(timed('took 34ms', 'it took: 1.5s in all', 'mistook 9', 'took 2 tries'));
    for (const field of ['took', 'message.took']) {
      expect(await log.stats({ filter, field })).toMatchObject({ count: 3, min: 2, p50: 34, max: 1500 });
    }
  });

  test("in a node's value are a field on request", async () => {
    const log = openText('eventLogRecord:\n  logTime: 1\n  nodeLogs:\n    - cab: { last: Trip(a=1, b=2)}\n---\n');
    expect(await log.stats({ filter, field: 'cab.last.b' })).toMatchObject({ count: 1, sum: 2 });
  });

  test('with units compare as milliseconds', async () => {
    const log = openText('took=34ms msg=a\ntook=1.1s msg=b\ntook=250µs msg=c\ntook=1m30s msg=d\ntook=12ab msg=e\n');
    expect(await log.stats({ filter, field: 'took' })).toMatchObject({ count: 4, sum: 91_134.25 });
    expect(await log.count({ filter: { kind: 'compare', field: 'took', comparison: '>', value: 200 } })).toBe(2);
  });
});

test.each([
  ['id>9007199254740992', 2],
  ['id>=9007199254740993', 2],
  ['id<9007199254740993', 2],
  ['id<=1764000000123456788', 3],
  ['id>1764000000123456788', 1],
])('integers too long for a double compare exactly: %s', async (where, count) => {
  const ids = ['5', '9007199254740992', '9007199254740993', '1764000000123456789'];
  const log = openText(ids.map((id) => `{"id":${id}}\n`).join(''));
  expect(await log.count(await resolveFilter(where, log, { zone: 'UTC' }))).toBe(count);
});

test.each([
  ['a byte order mark, where two files were joined', '\uFEFF'],
  ['the zeros that a truncated file starts with', '\0\0\0'],
])('a header starts a record after %s', async (_, junk) => {
  const line = (level: string) => `2026-01-01 10:00:00 ${level} up\n`;
  const log = openText(line('INFO').repeat(20) + `${junk}${line('ERROR')}${junk}x\n`.repeat(2));
  const { records } = await log.page({ filter: { kind: 'level', levels: ['error'] }, offset: 0, limit: 9 });
  expect(records).toMatchObject([20, 21].map((index) => ({ index, time: '2026-01-01T10:00:00.000Z', message: 'up' })));
});

test('JSON with no level takes one from its messages, escaped or not', async () => {
  const messages = ['up', 'ERROR down', 'slow\tWARN twice', '"quoted" level=debug', 'an error'];
  const log = openText(messages.map((msg) => `${JSON.stringify({ time: '2026-01-01T00:00:00Z', msg })}\n`).join(''));
  const { groups } = await log.group({ filter, by: ['level'] });
  expect(groups.map(({ values, firstIndex }) => [firstIndex, ...values])).toEqual([
    [0, null],
    [1, 'error'],
    [2, 'warn'],
    [3, 'debug'],
  ]);
});

describe('extract', () => {
  test('turns named groups into fields', async () => {
    const log = openText(timed('GET /a in 5', 'GET /b in 7', 'idle'), {
      extract: ['^GET (?<path>\\S+) in (?<ms>\\d+)'],
    });
    expect(await all(log, equals('path', '/b'))).toMatchObject([{ fields: { path: '/b', ms: 7 } }]);
    expect(await log.stats({ filter, field: 'ms' })).toMatchObject({ count: 2, sum: 12 });
  });

  test.each([
    ['(\\d+)', /Name a group/],
    ['(?<a>', /Invalid regular expression/],
  ])('refuses %s', async (expression, message) => {
    await expect(openText(timed('a'), { extract: [expression] }).ready).rejects.toThrow(message);
  });
});

describe('under a mask', () => {
  const mask = { key: 'test', personalData: false };
  const SECRET = 'hunter2hunter2';
  const logs = {
    jsonl: jsonLines({ msg: 'first' }, { msg: 'login', password: SECRET, n: 1 }, { msg: 'last', n: 2 }),
    text: timed('first', `login password=${SECRET} n=1`, 'last n=2'),
    csv: `time,message,password,n\n2026-03-01T10:00:00Z,first,,\n2026-03-01T10:00:01Z,login,${SECRET},1\n2026-03-01T10:00:02Z,last,,2\n`,
  };

  test.each(Object.entries(logs))('no answer about %s holds or spells out a secret', async (_, content) => {
    const log = openText(content);
    const probes: Filter[] = [
      text('hunter2'),
      { kind: 'wildcard', field: 'password', parts: ['hun', ''] },
      { kind: 'regex', source: 'hunt.r', flags: '' },
    ];
    for (const probe of probes) {
      expect([await log.count({ filter: probe }), await log.count({ filter: probe }, { mask })]).toEqual([1, 0]);
    }
    const page = await log.page({ filter, offset: 0, limit: 5 }, { mask });
    const others = await Promise.all([
      log.fields({ mask }),
      log.group({ filter, by: ['password', 'message'] }, { mask }),
      log.columns({ filter, fields: ['password'] }, { mask }),
      log.patterns({ filter }, { mask }),
    ]);
    expect(JSON.stringify([page, others])).not.toContain('hunter');

    const placeholder = String(page.records[1]!.fields.password);
    expect(await log.count({ filter: text(placeholder) }, { mask })).toBe(1);
    expect(await log.count({ filter: equals('password', placeholder) }, { mask })).toBe(1);
    expect(await log.stats({ filter, field: 'n' }, { mask })).toMatchObject({ sum: 3 });
  });
});

test('a field that one record in 10,000 has is listed', async () => {
  const log = openText(
    jsonLines(...Array.from({ length: 10_000 }, (_, at) => (at === 333 ? { rare: 1 } : { usual: 1 }))),
  );
  expect((await log.fields()).map(({ name }) => name)).toEqual(['usual', 'rare']);
});

test('the texts that an expression requires are in whatever it matches', () => {
  const parts = [
    'a',
    'b',
    'ab',
    '\\.',
    '.',
    '?',
    '*',
    '+',
    '{0,1}',
    '{2}',
    '|',
    '(',
    ')',
    '(?!',
    '[ab]',
    '[|(]',
    '\\x61',
    '\\d',
    '\\b',
    '^',
    '$',
  ];
  const source = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 6 }).map((chosen) => chosen.join(''));
  const isValid = (text: string) => {
    try {
      return Boolean(new RegExp(text));
    } catch {
      return false;
    }
  };
  const property = fc.property(
    source.filter(isValid),
    fc.string({ unit: fc.constantFrom('a', 'b', '.', '1', '|') }),
    (expression, subject) => {
      const required = requiredTexts({ source: expression, flags: '' });
      return !required || !new RegExp(expression).test(subject) || required.some((part) => subject.includes(part));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(requiredTexts({ source: 'answered 5\\d\\d|time-?out', flags: '' })).toEqual(['time', 'answered 5']);
});

test('an id in a field is found in any segment, in its exact case, and not where it is only mentioned', async () => {
  const id = 'req-7f3a9c21b4d8';
  const filler = Array.from({ length: 300 }, (_, at) => ({ trace: `other-${at}`, msg: 'fine' }));
  const mentions = [{ trace: id.toUpperCase() }, { trace: `${id}0` }, { msg: `saw ${id}` }];
  const path = temporaryFile(jsonLines({ trace: id }, ...filler, ...mentions, ...filler, { trace: id }));
  const log = openLog(
    [{ name: 'a', address: { kind: 'path', path } }],
    { zone: 'UTC' },
    { ...nodePlatform, segmentBytes: 2048 },
  );
  expect((await all(log, equals('trace', id))).map(({ index }) => index)).toEqual([0, 604]);
  expect(await log.count({ filter: { kind: 'not', filter: equals('trace', id) } })).toBe(603);
  await log.close();
});

test('an id in a field is found however it is escaped', async () => {
  const log = openText(String.raw`{"trace":"\u0072eq-7f3a9c21b4d8"}` + '\n{"trace":"\\u0073eq-7f3a9c21b4d8"}\n');
  expect(await all(log, equals('trace', 'req-7f3a9c21b4d8'))).toMatchObject([{ index: 0 }]);
});

test.each(['logger', 'declaringType', 'hasNaN', 'hasBreach'])(
  'an audit log’s %s is counted as its records show it',
  async (field) => {
    const headers = [
      '[main] INFO audit',
      '[main] INFO other',
      '[main]  audit',
      '[main] INFO two words',
      '[main] INFO',
      '[main] loud',
    ];
    const events = ['Tick', 'Tick(1)', 'public void shop.Till.ring(int)', 'public void shop.Door.open()'];
    const values = ['a: 1', 'a: NaN', 'a: finance', 'limitBreach: true', 'limitBreach: false'];
    const records = headers.flatMap((header) =>
      events.flatMap((event) =>
        values.map(
          (value) =>
            `#10:00:00.000 ${header}\neventLogRecord:\n    logTime: 1\n    eventToString: ${event}\n    nodeLogs:\n        - n: { ${value}}\n---\n`,
        ),
      ),
    );
    const log = openText(records.join(''), { format: 'fluxtion' });
    const shown = new Map<unknown, number>();
    for (const { fields } of (await log.page({ filter, offset: 0, limit: records.length })).records)
      shown.set(fields[field] ?? null, (shown.get(fields[field] ?? null) ?? 0) + 1);
    const { groups } = await log.group({ filter, by: [field] });
    expect(new Map(groups.map(({ values: [value], count }) => [value, count]))).toEqual(shown);
    expect(shown.size).toBeGreaterThan(1);
  },
);
