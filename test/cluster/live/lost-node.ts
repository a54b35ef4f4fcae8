import { expect, onTestFinished, test } from 'vitest';
import { EVERYTHING } from '../../../app/log/filter/filter.ts';
import type { Log } from '../../../app/log/log.ts';
import { inquest } from '../../support/command-line.ts';
import { type Node, startNode } from '../opensearch.ts';
import { at, heard, openCluster } from '../support.ts';

const DOCUMENTS = Array.from({ length: 4000 }, (_, n) => ({ time: at(n), level: 'info', n }));
const PARTIAL = /Partial: \d of 4 shards did not answer/;

/** Each asks something new, so that no kept answer serves. It gives `right`, `wrong`, or what it was told. */
async function ask(log: Log, round: number) {
  const filter = { kind: 'compare', field: 'n', comparison: '>=', value: round } as const;
  const questions = [
    async (own) => (await log.count({ filter }, own)) === 4000 - round,
    async (own) => (await log.stats({ filter, field: 'n' }, own)).count === 4000 - round,
    async (own) => {
      const { records } = await log.page({ filter, offset: 2000, limit: 20 }, own);
      return (
        records.length === 20 &&
        records.every(({ index, fields }, row) => index === fields.n && index === round + 2000 + row)
      );
    },
  ];
  const outcomes = questions.map((question) =>
    heard(question).then(({ value, caveats }) => caveats || (value ? 'right' : 'wrong'), String),
  );
  return Promise.all(outcomes);
}

export function describeLostNode(node: Node) {
  test(
    'when one of two nodes dies mid-query, an answer is right or is named as partial',
    { timeout: 300_000 },
    async () => {
      const second = await startNode({ joins: node, heap: '256m' });
      onTestFinished(() => second.stop());
      await node.call('GET', '/_cluster/health?wait_for_nodes=2&timeout=60s');
      const spread = { number_of_shards: 4, 'routing.allocation.include._name': 'first,second' };
      const urls = [
        await node.load('copied', DOCUMENTS, { settings: { ...spread, number_of_replicas: 1 } }),
        await node.load('single', DOCUMENTS, {
          settings: { ...spread, 'routing.allocation.total_shards_per_node': 2 },
        }),
      ];
      await node.call('GET', '/_cluster/health/copied,single?wait_for_status=green&timeout=60s');
      await node.call('POST', '/copied/_refresh');
      const [copied, single] = await Promise.all(urls.map((url) => openCluster(url)));

      const outcomes = { copied: [], single: [] };
      for (let round = 0; round < 8; round++) {
        const asking = Promise.all([ask(copied, round), ask(single, round)]);
        if (round === 2) await second.stop();
        const [ofCopied, ofSingle] = await asking;
        outcomes.copied.push(...ofCopied);
        outcomes.single.push(...ofSingle);
      }
      for (const outcome of Object.values(outcomes).flat()) expect(outcome).toMatch(/^right$|shards/);
      expect(outcomes.single.slice(0, 6)).toEqual(Array(6).fill('right'));
      expect(outcomes.single.slice(-3)).toEqual(Array(3).fill(expect.stringMatching(PARTIAL)));
      expect(outcomes.copied.slice(-3)).toEqual(Array(3).fill('right'));
      expect((await heard((own) => single.count({ filter: EVERYTHING }, own))).caveats).toMatch(PARTIAL);

      const counted = await inquest(['query', urls[1], '--count', '--json']);
      expect(counted).toMatchObject({ status: 1, json: [{ caveats: [expect.stringMatching(PARTIAL)] }] });
    },
  );
}
