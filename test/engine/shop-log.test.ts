import { expect, test } from 'vitest';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { PHRASES, SHOP_FIELDS, SHOP_FORMATS, writeShopLog } from '../bench/shop-log.ts';
import { openPaths, temporaryFile } from '../support/open-text.ts';

test.each(SHOP_FORMATS)('gives exact answers about a generated %s log', async (format) => {
  const path = temporaryFile('');
  const truth = writeShopLog(path, { format, megabytes: 4, seed: 7 });
  const fields = SHOP_FIELDS[format];
  const log = openPaths([path], { platform: { inline: undefined, workerCount: 2, segmentBytes: 300_007 } });
  const filter = EVERYTHING;
  const countsBy = async (field: string) =>
    Object.fromEntries(
      (await log.group({ filter, by: [field] })).groups.map(({ values, count }) => [values[0], count]),
    );

  expect(await countsBy(fields.service)).toEqual(truth.byService);
  expect(await countsBy(fields.status)).toEqual(truth.byStatus);
  expect(await countsBy('level')).toEqual(truth.byLevel);
  if (format !== 'text') expect(await countsBy('event')).toEqual(truth.byEvent);
  const { records, firstMs, lastMs, byLevel } = truth;
  expect(log.state.get()).toMatchObject({ phase: 'ready', format, records, firstMs, lastMs, levels: byLevel });

  for (const text of Object.values(PHRASES)) {
    expect(await log.count({ filter: { kind: 'text', text } })).toBe(truth.containing[text]);
  }
  const { over200, ...figures } = truth.latency;
  expect(await log.stats({ filter, field: fields.latency })).toMatchObject({ ...figures, count: records });
  expect(await log.count({ filter: { kind: 'compare', field: fields.latency, comparison: '>', value: 200 } })).toBe(
    over200,
  );

  const minutes = Object.values(truth.byMinute);
  const { rows } = await log.histogram({
    filter,
    fromMs: firstMs - (firstMs % 60_000),
    bucketMs: 60_000,
    buckets: minutes.length,
  });
  expect([...rows[0]!.counts]).toEqual(minutes);

  const incident = (await log.patterns({ filter })).find(({ template }) => template.includes(PHRASES.incident))!;
  expect(incident).toMatchObject({ count: truth.containing[PHRASES.incident], level: 'error' });
  expect(await log.count({ filter: { kind: 'equals', field: 'pattern', value: incident.id } })).toBe(incident.count);
});
