// What every kind of Log must answer, checked against plain computations over the same records.
import { beforeEach, describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import { ValueKind, type Log } from '../../app/log/log.ts';

const START_MS = Date.parse('2026-03-01T10:00:00Z');
const KINDS = [
  ['info', (i) => `order ${i} placed`],
  ['info', (i) => `order ${i} placed`],
  ['debug', (i) => `cache hit for item ${i}`],
  ['warn', (i) => `retry ${i} after Timeout`],
  ['info', (i) => `order ${i} placed`],
  ['error', (i) => `upstream answered ${500 + (i % 4)} too late`],
  ['debug', (i) => `cache hit for item ${i}`],
] as const;

/** In order of time, no two at the same time. */
const RECORDS = Array.from({ length: 600 }, (_, i) => {
  const [level, say] = KINDS[i % KINDS.length];
  return {
    time: new Date(START_MS + 250 * i).toISOString(),
    level,
    message: say(i),
    service: ['cart', 'search', 'cart', 'payments', 'cart'][i % 5],
    cached: i % 3 === 0,
    ...(i % 11 === 0 ? {} : { ms: (i * 37) % 401 }),
    ...(i % 50 === 7 ? { user: `user ${i % 4}` } : {}),
  };
});
const INDEXED = RECORDS.map((record, index) => ({ ...record, index }));

const FILTERS = [
  ['', () => true],
  ['timeout', ({ level }) => level === 'warn'],
  ['level>=warn OR user:*', ({ level, user }) => level === 'warn' || level === 'error' || user !== undefined],
  ['service:c* ms>200', ({ service, ms }) => service === 'cart' && ms > 200],
  ['index>=100 -index>333 -cached:true', ({ index, cached }) => index >= 100 && index <= 333 && !cached],
  ['time:2026-03-01T10:01', ({ index }) => index >= 240 && index < 480],
  ['service:nothing', () => false],
] as const;

function plainStats(records) {
  const sorted = records.flatMap(({ ms }) => ms ?? []).sort((a, b) => a - b);
  const [count, sum] = [sorted.length, sorted.reduce((total, ms) => total + ms, 0)];
  const at = (share) => sorted[Math.max(0, Math.ceil(share * count) - 1)] ?? null;
  return {
    count,
    sum,
    min: at(0),
    max: at(1),
    mean: count ? sum / count : null,
    p50: at(0.5),
    p90: at(0.9),
    p99: at(0.99),
  };
}

/** Largest first; ties in order of first appearance. */
function plainGroups(records, keyOf) {
  const groups = new Map();
  for (const record of records) groups.set(keyOf(record), [...(groups.get(keyOf(record)) ?? []), record]);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** `open` makes a Log that holds these flat records, which have `time`, `level` and `message`, for one test. */
export function describeLogContract(name: string, open: (records: object[]) => Log | Promise<Log>) {
  describe(`${name}, as a Log`, () => {
    let log: Log;
    beforeEach(async () => {
      log = await open(RECORDS);
      await log.ready;
    });
    const filterOf = async (text) => (await resolveFilter(text, log, { zone: 'UTC' })).filter;

    test('says what it holds', async () => {
      const levels = Object.fromEntries(
        plainGroups(RECORDS, ({ level }) => level).map((group) => [group[0].level, group.length]),
      );
      expect(log.state.get()).toMatchObject({
        phase: 'ready',
        records: 600,
        levels,
        firstMs: START_MS,
        lastMs: START_MS + 250 * 599,
      });
      const types = Object.fromEntries((await log.fields()).map((field) => [field.name, field.type]));
      expect(types).toMatchObject({ service: 'string', ms: 'number', cached: 'boolean' });
    });

    test('finds a record by index and by time', async () => {
      const at = (timeMs) => log.locate({ kind: 'time', timeMs });
      expect([
        await at(START_MS - 1),
        await at(START_MS + 2500),
        await at(START_MS + 2749),
        await at(2 * START_MS),
      ]).toEqual([0, 10, 10, 599]);
      expect([
        await log.locate({ kind: 'index', index: 599 }),
        await log.locate({ kind: 'index', index: 600 }),
      ]).toEqual([599, null]);
    });

    test('filters by the ids of its patterns', async () => {
      for (const { id, count } of await log.patterns({ filter: EVERYTHING })) {
        expect(await log.count({ filter: await filterOf(`pattern:${id}`) })).toBe(count);
        expect(await log.count({ filter: await filterOf(`-pattern:${id}`) })).toBe(600 - count);
      }
    });

    test('rejects a cancelled query, and answers the next', async () => {
      const filter = await filterOf('placed');
      await expect(log.count({ filter }, { signal: AbortSignal.abort() })).rejects.toThrow();
      expect(await log.count({ filter })).toBe(RECORDS.filter(({ level }) => level === 'info').length);
    });

    describe.each(FILTERS)('under the filter "%s"', (text, holds) => {
      const matching = INDEXED.filter(holds);
      let filter;
      beforeEach(async () => {
        filter = await filterOf(text);
      });

      test('counts, pages and ranks', async () => {
        expect(await log.count({ filter })).toBe(matching.length);
        for (const offset of [0, 13, Math.max(0, matching.length - 3), 1000]) {
          const { total, records } = await log.page({ filter, offset, limit: 20 });
          const expected = matching.slice(offset, offset + 20);
          expect(total).toBe(matching.length);
          expect(records).toMatchObject(
            expected.map(({ index, time, level, message, service }) => ({
              index,
              time,
              level,
              message,
              fields: { service },
            })),
          );
        }
        for (const index of [0, 250, 600]) {
          expect(await log.rank({ filter, index })).toBe(matching.filter((record) => record.index < index).length);
        }
      });

      test('gives exact figures, overall and by group', async () => {
        expect(await log.stats({ filter, field: 'ms' })).toEqual(plainStats(matching));
        for (const by of [['service'], ['level', 'user'], ['cached'], ['time']]) {
          const valuesOf = (record) => by.map((field) => record[field] ?? null);
          const groups = plainGroups(matching, (record) => valuesOf(record).join()).map((group) => ({
            values: valuesOf(group[0]),
            count: group.length,
            firstIndex: group[0].index,
            stats: plainStats(group),
          }));
          const expected = { total: matching.length, groupCount: groups.length, groups: groups.slice(0, 5) };
          expect(await log.group({ filter, by, stats: 'ms', limit: 5 })).toEqual(expected);
        }
      });

      test('counts over time', async () => {
        const { rows } = await log.histogram({
          filter,
          fromMs: START_MS + 10_000,
          bucketMs: 30_000,
          buckets: 4,
          by: 'level',
        });
        const expected = {};
        for (const { index, level } of matching.filter((record) => record.index >= 40 && record.index < 520)) {
          (expected[level] ??= [0, 0, 0, 0])[Math.floor((index - 40) / 120)]++;
        }
        const counted = rows.filter(({ counts }) => counts.some(Boolean));
        expect(Object.fromEntries(counted.map(({ value, counts }) => [value, [...counts]]))).toEqual(expected);
      });

      test('gives columns', async () => {
        const { indexes, timesMs, columns } = await log.columns({ filter, fields: ['ms', 'user'] });
        const [ms, user] = columns;
        const rows = Array.from(indexes, (index, row) => [
          index,
          timesMs[row],
          ms.kinds[row] === ValueKind.number ? ms.values[row] : undefined,
          user.kinds[row] === ValueKind.text ? user.texts[user.values[row]] : undefined,
        ]);
        const having = matching.filter((record) => 'ms' in record || 'user' in record);
        expect(rows).toEqual(having.map((record) => [record.index, Date.parse(record.time), record.ms, record.user]));
      });

      test('groups messages into patterns', async () => {
        const patterns = await log.patterns({ filter });
        expect(patterns).toMatchObject(
          plainGroups(matching, ({ level }) => level).map(([first, ...rest]) => ({
            template: first.message.replace(/\d+/, '<*>'),
            count: rest.length + 1,
            level: first.level,
            firstIndex: first.index,
            firstMs: Date.parse(first.time),
          })),
        );
        const { groups } = await log.group({ filter, by: ['pattern'] });
        expect(groups.map(({ values, count }) => [values[0], count])).toEqual(
          patterns.map(({ id, count }) => [id, count]),
        );
      });
    });
  });
}
