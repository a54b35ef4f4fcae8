import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { completionAt } from '../../app/log/filter/complete.ts';
import { highlights } from '../../app/log/filter/highlight.ts';
import { FilterError } from '../../app/log/filter/mistake.ts';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import { addTerm, termFor } from '../../app/log/filter/write.ts';
import { jsonLines } from '../support/command-line.ts';
import { openText } from '../support/open-text.ts';

const RECORDS = [
  {
    time: '2026-03-01T09:59:59.999Z',
    level: 'info',
    msg: 'GET https://shop.example/a?b=1&c=(2)',
    path: '/api/',
    took: '340ms',
    ms: 20,
  },
  {
    time: '2026-03-01T10:00:00.000Z',
    level: 'warn',
    msg: 'Connection reset by 10.0.0.1:8080',
    path: '/api/x',
    took: '1.2s',
    ms: 200,
  },
  { time: '2026-03-01T10:00:30.000Z', level: 'error', msg: 'ERROR: disk failed 503', error: 'full', ms: 900 },
  { time: '2026-03-01T10:01:00.000Z', level: 'fatal', msg: 'at shop.Cart.add(Cart.java:12)', user: 'Ada L.' },
  { time: '2026-03-02T00:00:00.000Z', level: 'debug', msg: 'key item:lamp [TOKEN_3fa91c07d2]', user: null, index: 7 },
];
const NOW = { zone: 'UTC', nowMs: Date.parse('2026-03-02T00:10:00Z') };

let log;
beforeEach(() => {
  log = openText(jsonLines(RECORDS));
});

async function select(text, from = log, options = NOW) {
  const { filter } = await resolveFilter(text, from, options);
  return [...(await from.columns({ filter, fields: [] })).indexes];
}

describe('a filter', () => {
  test.each([
    ['', [0, 1, 2, 3, 4]],
    ['CONNECTION', [1]],
    ['"reset by"', [1]],
    ['"by reset"', []],
    ['by reset', [1]],
    [String.raw`/ 5\d\d/`, [2]],
    ['/connection/', []],
    ['/connection/i', [1]],
    ['level:error', [2]],
    ['level=WARNING', [1]],
    ['level>=warn', [1, 2, 3]],
    ['level<info', [4]],
    ['level<trace', []],
    ['level!=info', [1, 2, 3, 4]],
    ['level:(warn OR fatal)', [1, 3]],
    ['level!=(warn OR fatal)', [0, 2, 4]],
    ['level:warn or level:fatal', [1, 3]],
    ['path:/api/', [0]],
    ['path:/api/*', [0, 1]],
    ['path:"/api/*"', []],
    ['path:/x$/', [1]],
    ['message:*"disk failed"*', [2]],
    ['user:*', [3]],
    ['"user":"Ada L."', [3]],
    ["user:'Ada L.' OR “reset by”", [1, 3]],
    ['level >=error', [2, 3]],
    ['ms>200', [2]],
    ['ms >= 200', [1, 2]],
    ['ms:>=200', [1, 2]],
    ['ms:2e2', [1]],
    ['ms>0.5s', [2]],
    ['took>1s', [1]],
    ['time>=2026-03-01T10:00', [1, 2, 3, 4]],
    ['time>2026-03-01T10:00', [2, 3, 4]],
    ['time<2026-03-01 10:00', [0]],
    ['time:2026-03-01T10:00', [1, 2]],
    ['time:2026-03-01', [0, 1, 2, 3]],
    ['time>10:00:30', [3, 4]],
    ['time>-15m', [4]],
    ['index>=3', [3, 4]],
    ['index<0', []],
    ['"index":7', [4]],
    ['disk OR reset level:warn', [1, 2]],
    ['(disk OR reset) AND level:warn', [1]],
    ['NOT ms:* -level:debug', [3]],
    ['-(disk OR reset)', [0, 3, 4]],
  ])('%s selects %j', async (text, indexes) => {
    expect(await select(text)).toEqual(indexes);
  });

  test('reads a time in the given zone', async () => {
    expect(await select('time:2026-03-01T19:00', log, { ...NOW, zone: 'Asia/Tokyo' })).toEqual([1, 2]);
  });

  test.each([
    ['https://shop.example/a?b=1&c=(2)', [0]],
    ['10.0.0.1:8080', [1]],
    ['level:warn 10.0.0.1:8080', [1]],
    ['ERROR: disk failed', [2]],
    ['error: not in this log', []],
    ['\tat shop.Cart.add(Cart.java:12)', [3]],
    ['Cart.java:99', []],
    ['add(Cart', [3]],
    ['item:lamp', [4]],
    ['[TOKEN_3fa91c07d2]', [4]],
    ['10:00:30', [2]],
  ])('searches for %j as text, and can be narrowed', async (text, indexes) => {
    const resolved = await resolveFilter(text, log, NOW);
    expect(resolved.searchedAsText).toBe(true);
    expect(await select(text)).toEqual(indexes);
    expect(await select(addTerm(resolved.text, 'index>=0'))).toEqual(indexes);
  });

  test.each([
    ['disk lvl:error', 'lvl', 'Did you mean "level"?'],
    ['nothing_like_it>3', 'nothing_like_it', 'This log has'],
    ['level:eror2', 'eror2', 'Did you mean "error"?'],
    ['level: error', 'level:', 'no space'],
    ['ms>', 'ms>', 'A value must come'],
    ['ms>slow', 'slow', 'holds numbers'],
    ['time>soon', 'soon', 'not a time'],
    ['time:1h30m', '1h30m', 'needs a comparison'],
    ['(a OR b', '(', 'never closed'],
    ['level:warn)', ')', 'never opened'],
    ['a OR', 'OR', 'needs a term after'],
    ['x "abc', '"abc', 'never closed'],
    ['x /a(/', '/a(/', 'not a regular expression'],
    [`${'('.repeat(5000)}a`, '(', 'levels deep'],
  ])('points at mistake %#', async (text, culprit, reason) => {
    const error = await resolveFilter(text, log, NOW).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(FilterError);
    expect(text.slice(error.start, error.end)).toBe(culprit);
    expect(error.message).toContain(reason);
  });

  test('knows a field that only one record of many has', async () => {
    const lines = Array.from({ length: 30_000 }, (_, i) => (i === 17_123 ? { msg: 'a', rare: 1 } : { msg: 'a' }));
    const large = openText(jsonLines(lines));
    expect(await select('rare:1', large)).toEqual([17_123]);
  });

  test('is either read or refused with a place, whatever is typed', async () => {
    const pieces = [
      ...'()"/\\*:=<>!- \n['.split(''),
      'OR',
      'AND',
      'NOT',
      'or',
      'level',
      'time',
      'index',
      'ms',
      'x',
      '5',
      'é',
      '-1h',
    ];
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }), async (text) => {
        for (let caret = 0; caret <= text.length; caret++) completionAt(text, caret);
        const outcome = await resolveFilter(text, log, NOW).catch((thrown) => thrown);
        if (outcome instanceof Error) {
          expect(outcome).toBeInstanceOf(FilterError);
          expect(0 <= outcome.start && outcome.start <= outcome.end && outcome.end <= text.length).toBe(true);
        } else {
          const narrowed = (await select(text)).filter((index) => index >= 1);
          expect(await select(addTerm(outcome.text, 'index>=1'))).toEqual(narrowed);
        }
      }),
      { seed: 1, numRuns: 3000, examples: [['5 OR é(']] },
    );
  });
});

describe('a clicked value', () => {
  test('selects its own record and no other, and the reverse when negated', async () => {
    const odd = fc.string({
      unit: fc.constantFrom(...'aO R"\\*/():=<>-\n\tué,'.split(''), 'OR', 'index', '\\u0041'),
      maxLength: 6,
    });
    const value = fc.oneof(
      odd,
      fc.integer(),
      fc.boolean(),
      fc.constantFrom(null, String.raw`C:\tmp\"a"`, '2026-03-01'),
    );
    await fc.assert(
      fc.asyncProperty(odd.filter(Boolean), value, async (field, clicked) => {
        const two = openText(jsonLines([clicked, 'another'].map((each) => ({ msg: 'm', [field]: each }))));
        expect(await select(termFor(field, clicked), two)).toEqual([0]);
        expect(await select(termFor(field, clicked, true), two)).toEqual([1]);
        await two.close();
      }),
      { seed: 2, numRuns: 150 },
    );
  });

  test.each([
    ['', 'a:1', 'a:1'],
    ['x OR y', 'a:1', '(x OR y) a:1'],
    ['(x OR y) z', 'a:1', '(x OR y) z a:1'],
    ['x a:1', 'a:1', 'x a:1'],
    ['a:1 x', '-a:1', 'x -a:1'],
    ['x', 'a:1 OR a:2', 'x (a:1 OR a:2)'],
    ['file not', 'a:1', 'file "not" a:1'],
  ])('narrows %j by %j', (text, term, narrowed) => {
    expect(addTerm(text, term)).toBe(narrowed);
  });
});

test.each([
  ['|', { kind: 'field', prefix: '', start: 0, end: 0 }],
  ['x -lev|el:warn', { kind: 'field', prefix: 'lev', start: 3, end: 8 }],
  ['level:|', { kind: 'value', field: 'level', prefix: '', start: 6, end: 6 }],
  ['user:"Ada |', { kind: 'value', field: 'user', prefix: 'Ada ', start: 5, end: 10 }],
  ['level:(warn OR e|', { kind: 'value', field: 'level', prefix: 'e', start: 15, end: 16 }],
  ['level:(warn) |', { kind: 'field', prefix: '', start: 13, end: 13 }],
  ['"some te|xt"', null],
])('completes %s', (marked, completion) => {
  expect(completionAt(marked.replace('|', ''), marked.indexOf('|'))).toEqual(completion);
});

describe('highlighting', () => {
  const marked = async (filterText, text, field) =>
    highlights((await resolveFilter(filterText, log, NOW)).filter, text, field).map(({ start, end }) =>
      text.slice(start, end),
    );

  test('marks what is searched for, joined where it overlaps, and not what is excluded', async () => {
    expect(await marked(String.raw`ÉMI mile -in /5\d+/`, 'İ émile in 503')).toEqual(['émile', '503']);
    expect(await marked('path:/api/*', '/api/x', 'path')).toEqual(['/api/']);
    expect(await marked('path:/api/*', '/api/x', 'message')).toEqual([]);
  });

  test.each([
    '/(a+)+b/',
    '/(a|a)*b/',
    '/a*a*a*a*a*a*b/',
    '/(a*)\\1*b/',
    `/${'a?'.repeat(40)}${'a'.repeat(40)}b/`,
    `/${'(a|a)'.repeat(40)}b/`,
    `/${'((a)|(a))'.repeat(40)}b/`,
  ])('returns from a runaway expression (%#)', async (filterText) => {
    expect(await marked(filterText, 'a'.repeat(100_000))).toEqual([]);
  });
});
