import { createInterface } from 'node:readline';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, inquest, jsonLines, startInquest } from '../../support/command-line.ts';
import type { Node } from '../opensearch.ts';
import { at, forward, serve } from '../support.ts';

const event = (n: number, message = `order ${n} placed`) => ({ time: at(n * 1000), level: 'info', message, n });

export function describeCommands(node: Node) {
  describe('the command line', () => {
    let url: string;
    beforeAll(async () => {
      url = await node.load(
        'shop-1',
        [0, 2, 4, 6].map((n) => event(n)),
      );
    });

    test('signs in from the environment, behind a path prefix, and only reads', async () => {
      const authorization = `Basic ${btoa('ada:pa55 word')}`;
      const proxy = await serve((request) =>
        request.headers.authorization === authorization && request.path.startsWith('/search/')
          ? forward(node.url, { ...request, path: request.path.slice('/search'.length) })
          : new Response('Unauthorized', { status: 401 }),
      );
      const args = ['query', `${proxy.url}/search/shop-*`, '-w', 'placed n>1', '--count', '--json'];
      const env = { INQUEST_CLUSTER_USER: 'ada', INQUEST_CLUSTER_PASSWORD: 'pa55 word' };
      const [refused, counted] = await Promise.all([inquest(args), inquest(args, { env })]);
      expect(refused).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('INQUEST_CLUSTER_USER') });
      expect(counted).toMatchObject({
        status: 0,
        json: [{ count: 3, caveats: [expect.stringContaining('whole words')] }],
      });
      expect(counted.stderr).toContain('whole words');
      expect(new Set(proxy.seen.map(({ method, path }) => `${method} ${path.replace(/\?.*/, '')}`))).toEqual(
        new Set([
          'GET /search/',
          'GET /search/shop-*/_field_caps',
          'POST /search/shop-*/_search/point_in_time',
          'POST /search/_search',
          'DELETE /search/_search/point_in_time',
        ]),
      );
    });

    test('takes a cluster wherever it takes a log, merged with a file too', async () => {
      const cwd = folderWith({ 'app.log': jsonLines([1, 3, 5].map((n) => event(n, 'disk full'))) });
      const [info, merged, patterns, diff, run] = await Promise.all(
        [
          ['info', url, '--json'],
          ['query', url, 'app.log', '--since', at(2000), '--json'],
          ['patterns', url, '--assign', '--json'],
          ['diff', url, 'app.log', '--json'],
          ['run', url, '--verb', 'aggregate', '--input', '{"stats":"n"}', '--json'],
        ].map(async (args) => (await inquest(args, { cwd })).json),
      );
      expect(info).toMatchObject([{ format: 'opensearch', records: 4, levels: { info: 4 }, lastTime: at(6000) }]);
      expect(merged.map(({ index, fields }) => [index, fields.n])).toEqual([2, 3, 4, 5, 6].map((n) => [n, n]));
      expect(patterns[0].assignments).toEqual(Array(4).fill(patterns[0].patterns[0].id));
      expect(diff[0].changes).toContainEqual(expect.objectContaining({ kind: 'new', subject: 'disk full' }));
      expect(run).toMatchObject([{ ok: true, result: { stats: { sum: 12 } } }]);
    });

    test('follows without printing a record twice', async () => {
      const child = startInquest(['query', await node.load('tail', [event(10)]), '--follow', '--json', '--limit', '3']);
      onTestFinished(() => void child.kill());
      const printed = [];
      const next = [[event(20)], [event(5), event(30)]];
      for await (const line of createInterface({ input: child.stdout })) {
        printed.push(JSON.parse(line).fields.n);
        if (next.length > 0) await node.add('tail', next.shift());
      }
      expect(printed).toEqual([10, 20, 30]);
    });
  });
}
