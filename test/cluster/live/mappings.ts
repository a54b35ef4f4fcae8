import { describe, expect, test } from 'vitest';
import { EVERYTHING } from '../../../app/log/filter/filter.ts';
import type { Node } from '../opensearch.ts';
import { at, countWhere, filterOf, heard, openCluster, START_MS } from '../support.ts';

const FIRST = { filter: EVERYTHING, offset: 0, limit: 10 };

export function describeMappings(node: Node) {
  describe('mappings', () => {
    test.each([
      ['ecs', { '@timestamp': at(0), log: { level: 'WARN' }, message: 'disk low', event: { created: at(9) } }],
      ['otel', { '@timestamp': at(0), severity: { text: 'Warning', number: 13 }, body: 'disk low' }],
      ['otel-elastic', { '@timestamp': at(0), severity_number: 13, body: { text: 'disk low' } }],
      ['otel-prepper', { time: at(0), observedTime: at(9), severityText: 'WARN', body: 'disk low' }],
      ['logstash', { '@timestamp': at(0), '@version': '1', level: 'WARN', message: 'disk low' }],
      ['fluent-bit', { '@timestamp': at(0), level: 'warn', log: 'disk low', stream: 'stderr' }],
    ])('finds the time, level and message of %s', async (index, document) => {
      const log = await openCluster(await node.load(index, [document], { settings: { number_of_shards: 1 } }));
      expect((await log.page(FIRST)).records).toMatchObject([{ time: at(0), level: 'warn', message: 'disk low' }]);
      expect((await countWhere(log, 'level:warn message:disk* low')).value).toBe(1);
    });

    test('reads indices with different level fields as one log, and takes other fields and a range from the URL', async () => {
      await node.load('mixed-1', [{ time: at(0), level: 'error', seen: at(9000), note: 'a' }]);
      await node.load('mixed-2', [{ time: at(5000), severity: 'ERR', seen: at(1000), note: 'b' }, { note: 'untimed' }]);
      const log = await openCluster(`${node.url}/mixed-*`);
      expect(log.state.get()).toMatchObject({
        records: 2,
        levels: { error: 2 },
        notices: [expect.stringMatching(/no "time"/)],
      });
      expect((await countWhere(log, 'level:error')).value).toBe(2);
      expect((await countWhere(log, 'file:mixed-2')).value).toBe(1);
      expect((await log.group({ filter: EVERYTHING, by: ['file'] })).groups).toHaveLength(2);

      const chosen = await openCluster(`${node.url}/mixed-1,mixed-2?time=seen&message=note&until=${at(9000)}`);
      expect((await chosen.page(FIRST)).records.map(({ message }) => message)).toEqual(['b', 'a']);
      expect((await openCluster(`${node.url}/mixed-*?since=${at(1)}`)).state.get().records).toBe(1);
      const empty = await openCluster(`${node.url}/mixed-*?since=1m`);
      expect([await empty.page(FIRST), await empty.patterns(FIRST)]).toEqual([{ total: 0, records: [] }, []]);
      await expect(openCluster(`${node.url}/mixed-*?time=note`)).rejects.toThrow('not mapped as a date');
      await expect(openCluster(`${node.url}/absent`)).rejects.toThrow('No index with records matches "absent"');
      await expect(openCluster(`${node.url}/absent-*`)).rejects.toThrow('No index with records');
    });

    test('keeps nanoseconds and 64-bit numbers', async () => {
      const documents = [3, 1, 2].map(
        (i) => `{"time":"2026-03-01T10:00:00.00${i}500900Z","id":900719925474099${i + 2},"odd":${i % 2}}`,
      );
      const mappings = { properties: { time: { type: 'date_nanos' } } };
      const log = await openCluster(await node.load('nanos', documents, { mappings }));
      const { records } = await log.page({ ...FIRST, filter: await filterOf(log, 'odd:1') });
      expect(records).toMatchObject([
        { index: 0, time: '2026-03-01T10:00:00.001500900Z', fields: { id: '9007199254740993' } },
        { index: 2, fields: { id: '9007199254740995' } },
      ]);
      const counts = [
        'id:9007199254740993',
        'time>=2026-03-01T10:00:00.0025',
        'time>2026-03-01T10:00:00.0025',
        'time<=2026-03-01T10:00:00.0025',
      ];
      expect(await Promise.all(counts.map(async (where) => (await countWhere(log, where)).value))).toEqual([
        1, 2, 1, 2,
      ]);
      const { rows } = await log.histogram({ filter: EVERYTHING, fromMs: START_MS, bucketMs: 2, buckets: 2 });
      expect([...rows[0].counts]).toEqual([1, 2]);
      expect((await log.group({ filter: EVERYTHING, by: ['id'] })).groups[0].values).toEqual(['9007199254740993']);
    });

    test('never lets a field that the cluster cannot search match nothing in silence', async () => {
      const properties = {
        time: { type: 'date' },
        message: { type: 'text', fields: { keyword: { type: 'keyword', ignore_above: 256 } } },
        prose: { type: 'text' },
        items: { type: 'nested', properties: { sku: { type: 'keyword' } } },
      };
      const documents = [
        { time: at(0), message: `java.lang.NullPointerException ${'at frame '.repeat(40)}`, prose: 'Two Words' },
        { time: at(1), message: 'short', loose: 'x', items: [{ sku: 'a' }] },
      ];
      const log = await openCluster(await node.load('strict', documents, { mappings: { dynamic: false, properties } }));
      await expect(countWhere(log, 'loose:x')).rejects.toThrow('does not index "loose"');
      await expect(countWhere(log, 'items.sku:a')).rejects.toThrow('does not index "items.sku"');
      await expect(countWhere(log, 'mesage:x')).rejects.toThrow('Did you mean "message"');
      await expect(countWhere(log, String.raw`message:/\bshort/`)).rejects.toThrow(String.raw`nothing like "\b"`);
      expect(await countWhere(log, 'NullPointerException')).toEqual({
        value: 0,
        caveats: expect.stringContaining('message:*part*'),
      });
      expect(await countWhere(log, 'message:*NullPointer*')).toEqual({
        value: 1,
        caveats: expect.stringContaining('in 1 of'),
      });
      expect(await countWhere(log, 'prose:"two words"')).toEqual({
        value: 1,
        caveats: expect.stringContaining('by words'),
      });
      expect((await log.group({ filter: EVERYTHING, by: ['prose'] })).groups[0].values).toEqual(['Two Words']);
    });

    test('names the shards that could not answer a query', async () => {
      const typed = (type: string) => ({
        mappings: { properties: { size: { type } } },
        settings: { number_of_shards: 1 },
      });
      await node.load('clash-1', [{ time: at(0), size: 'big' }], typed('text'));
      await node.load('clash-2', [{ time: at(1), size: 5 }], typed('long'));
      const log = await openCluster(`${node.url}/clash-*`);
      const { caveats } = await heard(async (own) => log.count({ filter: await filterOf(log, 'size:big') }, own));
      expect(caveats).toMatch(/Partial: 1 of 2 shards did not answer \(clash-2/);
    });
  });
}
