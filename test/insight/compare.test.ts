import { expect, test } from 'vitest';
import { compare, setApart } from '../../app/log/compare/compare.ts';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import { PHRASES, SHOP_FORMATS, writeShopLog } from '../bench/shop-log.ts';
import { jsonLines } from '../support/command-line.ts';
import { openPaths, openText, temporaryFile } from '../support/open-text.ts';

const MESSAGES = [
  'order %d placed',
  'cache hit for %d',
  'mail %d was queued',
  'report %d is ready',
  'index %d refreshed',
];

/** A steady log, with `alter` giving the fields of each record that differ, or null to drop it. */
async function sideOf(length, alter = () => ({})) {
  const records = Array.from({ length }, (_, i) => {
    const steady = {
      level: 'info',
      msg: MESSAGES[i % 5].replace('%d', i),
      zone: 'abc'[i % 3],
      ms: 10 + ((i * 7) % 41),
    };
    const altered = alter(i);
    return altered && { time: new Date(1_772_359_200_000 + 1000 * i).toISOString(), ...steady, ...altered };
  });
  const log = openText(jsonLines(records.filter(Boolean)));
  return { log, filter: EVERYTHING };
}

const changesTo = async (alter, length = 1000) =>
  (await compare(await sideOf(1000), await sideOf(length, alter))).changes;

test('finds nothing between runs that differ only in length', async () => {
  expect(await changesTo(undefined, 3333)).toEqual([]);
});

test('puts one new error before a pattern that is gone', async () => {
  const changes = await changesTo((i) =>
    i === 500 ? { level: 'error', msg: 'disk 3 is full' } : i % 5 === 4 ? null : {},
  );
  expect(changes.map(({ kind, subject, before, after }) => [kind, subject, before, after])).toEqual([
    ['new', 'disk <*> is full', 0, 1],
    ['gone', 'index <*> refreshed', 200, 0],
  ]);
});

test('reports a flood, and not the shares that it dilutes', async () => {
  const changes = await changesTo((i) => (i < 1000 ? {} : { msg: `mail ${i} was queued` }), 4000);
  expect(changes).toMatchObject([{ kind: 'changed', subject: 'mail <*> was queued', before: 200, after: 3200 }]);
});

test('reports a slower tail and a shifted value, and ignores ids that differ between runs', async () => {
  const before = await sideOf(1000, (i) => ({ pid: 17, request_id: i }));
  const after = await sideOf(1000, (i) => ({
    pid: 99,
    request_id: 5000 + i,
    ...(i % 20 === 0 ? { ms: 900 } : {}),
    ...(i % 7 === 0 ? { zone: 'd' } : {}),
  }));
  const { changes } = await compare(before, after);
  expect(changes.toSorted((a, b) => a.kind.localeCompare(b.kind))).toMatchObject([
    { kind: 'percentile', subject: 'ms p99', before: 50, after: 900, filter: 'ms>50' },
    { kind: 'value', subject: 'zone:d', before: 0, after: 143 },
  ]);
});

test('gives each change a filter that shows its records', async () => {
  const sides = {
    before: await sideOf(1000),
    after: await sideOf(1000, (i) => (i % 5 === 0 ? { msg: 'lost', zone: 'far "away"' } : {})),
  };
  const { changes } = await compare(sides.before, sides.after);
  expect(changes.map(({ kind }) => kind).sort()).toEqual(['gone', 'new', 'value']);
  for (const change of changes) {
    const { log } = sides[change.side];
    expect(await log.count(await resolveFilter(change.filter, log, { zone: 'UTC' }))).toBe(change[change.side]);
  }
});

test('says what sets a selection apart, even one value among hundreds', async () => {
  const { log } = await sideOf(3000, (i) => ({ user_id: i >= 2000 && i < 2100 && i % 2 ? 'u7' : `u${i % 200}` }));
  const { totals, changes } = await setApart(log, { selection: { kind: 'indexes', first: 2000, last: 2099 } });
  expect(totals).toEqual({ before: 2900, after: 100 });
  expect(changes).toMatchObject([{ kind: 'value', subject: 'user_id:u7', before: 14, after: 50 }]);
});

test('the ids of a stretch’s own requests do not set it apart', async () => {
  const lines = Array.from({ length: 900 }, (_, i) =>
    JSON.stringify({ msg: 'step', trace_id: `t${Math.floor(i / 3)}` }),
  );
  const log = openPaths([temporaryFile(lines.join('\n'))]);
  expect((await setApart(log, { selection: { kind: 'indexes', first: 300, last: 329 } })).changes).toEqual([]);
});

test('refuses a side with no records', async () => {
  const { log } = await sideOf(10);
  await expect(setApart(log, { selection: EVERYTHING })).rejects.toThrow('no records in the rest of the log');
});

test.each(SHOP_FORMATS)(
  'puts the shop’s incident first in %s, and finds next to nothing without it',
  async (format) => {
    const shop = (seed, megabytes, healthy) => {
      const path = temporaryFile('');
      writeShopLog(path, { format, megabytes, seed, healthy });
      return { log: openPaths([path]), filter: EVERYTHING };
    };
    const good = shop(1, 2, true);
    expect((await compare(good, shop(2, 2, false))).changes[0].subject).toContain(PHRASES.incident);
    const { changes } = await compare(good, shop(3, 5, true));
    expect(changes.filter(({ subject }) => !subject.includes(PHRASES.rare))).toEqual([]);
  },
);
