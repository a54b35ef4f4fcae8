import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { FormulaError } from '../../app/log/formula/formula.ts';
import { parseFormula } from '../../app/log/formula/parse.ts';
import { series } from '../../app/log/formula/series.ts';
import { buckets, crossings, seriesStats } from '../../app/log/formula/summary.ts';
import { writeKey } from '../../app/log/formula/tokens.ts';
import { jsonLines } from '../support/command-line.ts';
import { openText } from '../support/open-text.ts';
import { formulas, plainSeries, spell } from './plain-formula.ts';

const START_MS = Date.parse('2026-03-01T10:00:00Z');

/** Records a second apart, unless they have a `second` of their own, or null for no time. */
function textOf(records) {
  return jsonLines(
    records.map(({ second, ...fields }, i) => ({
      time: second === null ? undefined : new Date(START_MS + 1000 * (second ?? i)).toISOString(),
      msg: 'tick',
      ...fields,
    })),
  );
}

async function seriesOf(records, expr, resolve = 'STRICT', options = {}) {
  const log = openText(textOf(records));
  return series(log, { expr, resolve, filter: EVERYTHING }, options);
}

const valuesOf = async (...given) => [...(await seriesOf(...given)).values];
const xs = (...values) => values.map((x) => ({ x }));

describe('a formula', () => {
  test.each([
    ['1 + 2 * -x', xs(3), [-5]],
    ['x − 1 − 1 ≥ 4 ÷ 2 × 2', xs(5, 6), [0, 1]],
    ['6 / x', xs(0, 2), [3]],
    ['if(x, 1, 2) + (x == false)', xs(false, true), [3, 1]],
    ['x == "up"', xs('up', 'down', 3, null), [1, 0, 0]],
    ['or(1, x)', xs(null, 'word', 0), [1]],
    ['if(x > 1, x)', xs(1, 2), [2]],
    ['delta(x)', xs(1, 4, null, 9), [3, 5]],
    ['mean(x, 2)', xs(1, 3, null, 5), [2, 2, 4]],
    ['sum(x, 2)', xs(1e18, 1, 2, 3), [1e18, 3, 5]],
    ['sum(x, "2s")', xs(1, 2, 4), [1, 3, 6]],
    ['rate(x, "1m")', xs(10, 12, 16), [120, 180]],
    ['`odd ``name` * 2', [{ 'odd `name': 2 }], [4]],
    ['x', xs('34ms', '1.5s', '1 of 3', '10.0.0.1'), [34, 1500]],
    ['took', [{ msg: 'job 7 took 34ms' }, { msg: 'mistook 1' }], [34]],
    ['trip.a + trip.b', [{ trip: 'Trip(a=1, b=-2.5)' }], [-1.5]],
  ])('%s', async (expr, records, values) => {
    expect(await valuesOf(records, expr)).toEqual(values);
  });

  test('carries values forward only under LOCF, past records with no time, until a null', async () => {
    const records = [{ a: 1 }, { b: 10 }, { a: 2, second: null }, { b: 20 }, { a: null }, { a: 3, b: 30 }];
    expect(await valuesOf(records, 'a + b', 'STRICT')).toEqual([33]);
    const carried = await seriesOf(records, 'a + b', 'LOCF');
    expect([[...carried.indexes], [...carried.values], carried.untimed]).toEqual([[1, 3, 5], [11, 22, 33], 1]);
  });

  test('agrees with a plain evaluation, record by record', async () => {
    const value = fc.oneof(
      { weight: 5, arbitrary: fc.integer({ min: -4, max: 4 }) },
      fc.constantFrom(null, true, false, 'up', 'down'),
    );
    const second = fc.oneof({ weight: 6, arbitrary: fc.constant(undefined) }, fc.constant(null), fc.nat(20));
    const records = fc.array(fc.record({ a: value, b: value, second }, { requiredKeys: [] }), {
      maxLength: 25,
      size: 'max',
    });
    let points = 0;
    await fc.assert(
      fc.asyncProperty(records, fc.array(formulas, { minLength: 10, maxLength: 10 }), async (rest, list) => {
        const all = [{ a: 1, b: 2 }, ...rest];
        const log = openText(textOf(all));
        const timed = all.map((record, i) => ({
          ...record,
          timeMs: record.second === null ? null : 1000 * (record.second ?? i),
        }));
        for (const formula of list) {
          for (const resolve of ['STRICT', 'LOCF']) {
            const { indexes, values } = await series(log, { expr: spell(formula), resolve, filter: EVERYTHING });
            const expected = plainSeries(formula, timed, resolve);
            expect([...indexes], spell(formula)).toEqual(expected.map(({ index }) => index));
            for (const [i, point] of expected.entries()) expect(values[i], spell(formula)).toBeCloseTo(point.value, 6);
            points += expected.length;
          }
        }
        await log.close();
      }),
      { seed: 3, numRuns: 120 },
    );
    expect(points).toBeGreaterThan(5000);
  });

  test('keeps its windows across a long log', async () => {
    const values = await valuesOf(
      Array.from({ length: 70_000 }, (_, x) => ({ x })),
      'rollingMin(x, 1000) - lag(x, 999) + sum(1, "3s")',
    );
    expect([values.length, new Set(values)]).toEqual([69_001, new Set([3])]);
  });

  test('stops when it is cancelled', async () => {
    const signal = AbortSignal.abort(new Error('No longer wanted.'));
    await expect(seriesOf(xs(1), 'x', 'STRICT', { signal })).rejects.toThrow('No longer wanted.');
  });

  test.each([
    ['latncy + 1', 'latncy', 'Did you mean "latency"?'],
    ['1 < latency < 3', '<', 'do not chain'],
    ['latency + "a"', '"a"', 'Text can only be compared'],
    ['men(latency, 3)', 'men', 'Did you mean'],
    ['mean(latency)', 'mean', 'mean(x, 10)'],
    ['lag(latency, 0)', '0', 'from 1 to 1,000,000'],
    ['sum(latency, "soon")', '"soon"', 'length of time'],
    ['sum(latency, 5s)', '5', 'in quotes'],
    ['latency = 1', '=', '"=="'],
    ['latency and 1', 'and', 'and(a, b)'],
    ['abs(latency', '(', 'never closed'],
    ['latency +', '', 'missing here'],
  ])('points at the mistake in %s', async (expr, culprit, reason) => {
    const error = await seriesOf([{ latency: 1 }], expr).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(FormulaError);
    expect([expr.slice(error.start, error.end), error.reason]).toEqual([culprit, expect.stringContaining(reason)]);
  });

  test('is either read or refused with a place, whatever is typed', () => {
    const pieces = [
      ...'()"`,+-*/<>=! .'.split(''),
      'x',
      '1',
      'if(',
      'mean(',
      'rate(',
      '"5s"',
      'true',
      '≠',
      'constructor(',
    ];
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 10 }), (text) => {
        try {
          expect(parseFormula(text).formula.kind).not.toBe('text');
        } catch (error) {
          expect(error).toBeInstanceOf(FormulaError);
          expect(error.end).toBeLessThanOrEqual(text.length);
        }
      }),
      { seed: 4, numRuns: 5000 },
    );
    expect(() => parseFormula('('.repeat(100_000))).toThrow(FormulaError);
  });

  test('can name any field', () => {
    const name = fc.string({ unit: fc.constantFrom(...'a1 .-`"(é'.split(''), 'true'), minLength: 1 });
    fc.assert(
      fc.property(name, (field) => parseFormula(writeKey(field)).keys[0].name === field),
      { seed: 5 },
    );
  });
});

test('a series is summarised by its figures, its crossings and its buckets', async () => {
  const points = await seriesOf(
    [9, 1, 5, 7, 8, 1].map((x, i) => ({ x, second: 30 * i })),
    'x',
  );
  expect(seriesStats(points)).toMatchObject({
    count: 6,
    p50: 5,
    p90: 9,
    lowest: { index: 1 },
    highest: { index: 0 },
    last: { value: 1 },
  });
  expect(crossings(points, 'above', 5, 9).points.map(({ index }) => index)).toEqual([0, 3]);
  expect(crossings(points, 'below', 5, 1)).toEqual({
    count: 2,
    points: [{ index: 1, timeMs: START_MS + 30_000, value: 1 }],
  });
  expect((await buckets(points, 60_000)).map(({ startMs, ...rest }) => [startMs - START_MS, rest])).toEqual([
    [0, { count: 2, min: 1, max: 9, mean: 5 }],
    [60_000, { count: 2, min: 5, max: 7, mean: 6 }],
    [120_000, { count: 2, min: 1, max: 8, mean: 4.5 }],
  ]);
});
