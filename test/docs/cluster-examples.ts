import { expect, test } from 'vitest';
import type { Node } from '../cluster/opensearch.ts';
import { countWhere, filterOf, forward, openCluster, serve } from '../cluster/support.ts';
import { EXAMPLES, isForCluster, runInShell } from './examples.ts';
import { filtersOn } from './pages.ts';

const event = (minutesAgo: number, level: string, message: string, code: string) => ({
  time: new Date(Date.now() - minutesAgo * 60_000).toISOString(),
  service: 'cart',
  level,
  message,
  code,
});

/** The manual's examples that need a real server. They join the tests that share one. */
export function describeManual(node: Node) {
  test('the manual’s commands and filters run on a cluster', async () => {
    const url = await node.load('logs-manual', [
      event(90, 'error', 'too old', '200'),
      event(2, 'warn', 'timeout in a part of two words by regex', '504'),
      event(1, 'info', 'fine', '200'),
    ]);
    const proxy = await serve((request) =>
      request.headers.authorization === 'ApiKey dummy'
        ? forward(node.url, { ...request, path: request.path.replace('/logs-*', '/logs-manual') })
        : new Response('Unauthorized', { status: 401 }),
    );
    const [signIn, query, launch, ...others] = EXAMPLES.map(({ command }) => command)
      .filter(isForCluster)
      .map((command) => command.replace('https://search.example.com:9200', proxy.url));
    expect(others).toEqual([]);
    expect(await runInShell(`${signIn}; ${query}`)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^cart +1$/m),
    });
    expect((await runInShell(`${signIn}; ${launch}`, { launches: true })).stdout).toContain('http://127.0.0.1:');

    const log = await openCluster(url);
    const patterns = await log.patterns({ filter: await filterOf(log, 'level:warn') });
    for (const filter of filtersOn('docs/clusters.md')) {
      expect.soft((await countWhere(log, filter.replace(':ID', `:${patterns[0].id}`))).value, filter).toBe(1);
    }
  });
}
