import { describe, expect, test } from 'vitest';
import { checkCitation } from '../../../app/assistant/transcript/citations.ts';
import { followCitation } from '../../../app/assistant/transcript/follow-citation.ts';
import { recordAt } from '../../../app/log/records-at.ts';
import { evaluateReport } from '../../../app/verbs/report/evaluate.ts';
import { reportSchema } from '../../../app/workspace/reports/report.ts';
import { openTestWorkspace } from '../../support/open-workspace.ts';
import type { Node } from '../opensearch.ts';
import { at } from '../support.ts';

const orders = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, i) => from + i).map((n) => ({
    '@timestamp': at(n * 1000),
    level: n >= 150 && n % 2 === 0 ? 'error' : 'info',
    message: n >= 150 && n % 2 === 0 ? `pool exhausted after ${n} waits` : `order ${n} placed`,
    ms: n,
  }));

export function describeVerbs(node: Node) {
  async function connected(url: string, options = {}) {
    const opened = await openTestWorkspace({ files: {}, ...options });
    await opened.workspace.link.request('cluster.connect', { url, signIn: { kind: 'none' }, remember: false });
    await opened.call('open', { log: url });
    return opened;
  }

  describe('verbs', () => {
    test('answer from a cluster, with its caveats in the very result', async () => {
      const { call, workspace } = await connected(await node.load('verbs', orders(0, 200)));
      expect(await call('context')).toMatchObject({ log: { format: 'opensearch', records: 200 } });
      expect(await call('read', { where: 'exhausted', count: 1 })).toMatchObject({
        caveats: [expect.stringContaining('whole words')],
        total: 25,
        records: [{ recordIndex: 150, documentId: expect.stringMatching(/^verbs#/) }],
      });
      const byPattern = await call('aggregate', { groupBy: 'pattern' });
      expect(byPattern.buckets[1]).toMatchObject({ count: 25, template: 'pool exhausted after <*> waits' });
      expect(byPattern).not.toHaveProperty('caveats');
      expect((await call('aggregate', { groupBy: ['minute', 'level'], where: 'level:error' })).buckets).toMatchObject([
        { count: 15 },
        { count: 10 },
      ]);
      expect(await call('series', { expr: 'ms', crossings: { above: 99 } })).toMatchObject({
        stats: { max: 199, p50: 99 },
        crossings: { aboveEvents: [{ recordIndex: 100 }] },
      });
      expect(await call('filter', { where: `pattern:${byPattern.buckets[1].key}` })).toMatchObject({ showing: 25 });
      expect(await call('goto', { at: at(152_500) })).toMatchObject({ recordIndex: 152 });

      const sections = [{ kind: 'table', call: { verb: 'aggregate', where: 'exhausted', groupBy: 'level' } }];
      const query = { signal: new AbortController().signal };
      const { parts } = await evaluateReport(reportSchema.parse({ name: 'pool', sections }), { workspace, query });
      expect(parts[0].blocks.at(-1)).toEqual({ kind: 'warning', text: expect.stringContaining('whole words') });
    });

    test('a flag and a citation keep their document when earlier records arrive', async () => {
      const url = await node.load('cited', orders(100, 110));
      const before = await connected(url);
      await before.call('flag', { recordIndexes: [3], note: 'here' });
      const results = [
        await before.call('read', { recordIndex: 3, count: 1 }),
        await before.call('aggregate', { where: 'ms:105' }),
      ];
      const entries = results.map((result, id) => ({
        id,
        kind: 'call',
        verb: 'read',
        result: { text: JSON.stringify(result) },
      }));
      await followCitation(checkCitation('[#5]', entries, 9), before.workspace, before.dispatcher);
      expect(before.workspace.view.current.get().selected).toBe(5);

      await node.add('cited', orders(0, 20));
      const { workspace, dispatcher } = await connected(`${url}?since=${at(0)}`, { storeFolder: before.storeFolder });
      await workspace.flags.loaded();
      expect(workspace.flags.all.get()).toMatchObject([{ recordIndex: 23, note: 'here' }]);
      await followCitation(checkCitation('[#3]', entries, 9), workspace, dispatcher);
      expect((await recordAt(workspace.logs.require().log, workspace.view.current.get().selected)).fields.ms).toBe(103);
      await expect(followCitation(checkCitation('[#5]', entries, 9), workspace, dispatcher)).rejects.toThrow(
        'cannot be found again',
      );
    });
  });
}
