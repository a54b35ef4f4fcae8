// Single verb calls on an open log, through MCP. They run on masked text, as a model's calls do.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { deepEqual, equal } from 'node:assert/strict';
import which from 'which';
import { bareEnvironment, INQUEST, temporaryFolder } from '../support/helper.ts';
import { stepsOf, type Aggregate } from './investigation.ts';
import { medianOf, timeProcess } from './processes.ts';
import { timed, type Section, type ShopLog } from './section.ts';
import { PHRASES, SHOP_FIELDS } from './shop-log.ts';

const RIPGREP = which.sync('rg', { nothrow: true });

export async function ripgrep({ path, truth }: ShopLog, phrase: string, runs: number) {
  if (!RIPGREP) return null;
  const result = await medianOf(runs, () => timeProcess([RIPGREP, '-icF', phrase, path]));
  equal(Number(result.stdout), truth.containing[phrase]);
  return result;
}

export const verbs: Section = {
  async *eachLog(log, { runs }) {
    const { truth } = log;
    const { service, latency, trace } = SHOP_FIELDS[log.format];
    const client = new Client({ name: 'bench', version: '1' });
    const env = bareEnvironment(temporaryFolder());
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [INQUEST, 'mcp', log.path], env, stderr: 'ignore' }),
    );
    async function call(verb: string, input: Record<string, unknown>) {
      const { ms, value } = await timed(() =>
        client.callTool({ name: `analyser_${verb}`, arguments: input }, undefined, { timeout: 600_000 }),
      );
      const [{ text }] = value.content as [{ text: string }];
      if (value.isError) throw new Error(text);
      return { ms, result: JSON.parse(text).result as Aggregate };
    }
    async function count(work: string, where: string, right: number | undefined) {
      const { ms, result } = await call('aggregate', { where });
      equal(result.total, right);
      return { work, ms };
    }

    try {
      for (const { work, input, read, right } of stepsOf(log)) {
        const { ms, result } = await call('aggregate', input);
        deepEqual(read(result), right);
        yield { work: `first ${work}`, ms };
      }
      // Another spelling each time, so that no answer comes from the cache.
      let spellings = 0;
      const respelt = (phrase: string) =>
        phrase.slice(0, ++spellings % phrase.length) + phrase.slice(spellings % phrase.length).toUpperCase();
      for (const phrase of [PHRASES.incident, PHRASES.common].filter((each) => truth.containing[each])) {
        const cost = await medianOf(Math.min(runs, 5), () =>
          count(`search for "${phrase}"`, `"${respelt(phrase)}"`, truth.containing[phrase]),
        );
        yield { ...cost, peers: { 'rg -ic': await ripgrep(log, phrase, runs) } };
      }
      yield count(
        'regular expression',
        String.raw`/upstream answered 5\d\d/`,
        truth.byStatus[502]! - truth.containing[PHRASES.rare]!,
      );
      yield count('filter on a cached column', `${latency}>200`, truth.latency.over200);
      yield {
        work: 'group on a cached column',
        ...(await call('aggregate', { groupBy: service, where: 'level:info' })),
      };
      yield { work: 'percentiles in each group', ...(await call('aggregate', { groupBy: service, stats: latency })) };
      yield { work: 'histogram by level', ...(await call('aggregate', { groupBy: ['hour', 'level'] })) };
      yield { work: 'read', ...(await call('read', { recordIndex: truth.records >> 1 })) };
      yield { work: 'context', ...(await call('context', {})) };
      yield count('one id in a field', `${trace}:0123456789abcdef`, 0);
      yield { work: 'filter the view', ...(await call('filter', { where: `level>=warn ${latency}>100` })) };
      yield { work: 'go to a time', ...(await call('goto', { at: truth.firstMs + 1000, reveal: true })) };
      yield { work: 'series', ...(await call('series', { expr: latency, buckets: 'hour' })) };
      yield { work: 'patterns', ...(await call('aggregate', { groupBy: 'pattern' })) };
      yield { work: 'what sets errors apart', ...(await call('aggregate', { where: 'level:error', compare: 'rest' })) };
    } finally {
      await client.close();
    }
  },
};
