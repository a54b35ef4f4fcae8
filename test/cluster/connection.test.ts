// What needs no real cluster. Each server here is a stand-in that answers as the published references say.
import { describe, expect, test } from 'vitest';
import { relayFetch } from '../../app/link/relay.ts';
import { parseAddress, writeAddress } from '../../app/log/cluster/address.ts';
import { EVERYTHING } from '../../app/log/filter/filter.ts';
import { inquest } from '../support/command-line.ts';
import { openTestWorkspace } from '../support/open-workspace.ts';
import { heard, openCluster, type Seen, serve } from './support.ts';

const refusal = (status: number, type: string, headers = {}) =>
  Response.json({ error: { root_cause: [{ type, reason: `because of ${type}` }], type }, status }, { status, headers });
const SOME = { filter: { kind: 'during', fromMs: 5 } } as const;

/** An Elasticsearch with seven records, which gives a new id for its point in time with each answer. */
function elasticsearch(
  interfere: (request: Seen) => Response | null | undefined = () => undefined,
  extra = () => ({}),
) {
  let searches = 0;
  return serve((request) => {
    const given = interfere(request);
    if (given !== undefined) return given;
    const _shards = { total: 2, successful: 2, skipped: 0, failed: 0 };
    const call = `${request.method} ${request.path}`;
    if (call === 'GET /') return Response.json({ version: { number: '8.17.0' }, tagline: 'You Know, for Search' });
    if (call === 'GET /logs/_field_caps?fields=*') {
      return Response.json({
        fields: { '@timestamp': { date: { type: 'date', searchable: true, aggregatable: true } } },
      });
    }
    if (call === 'POST /logs/_pit?keep_alive=3m') return Response.json({ id: 'pit-0', _shards });
    if (call === 'DELETE /_pit') return Response.json({ succeeded: true, num_freed: 2 });
    if (call !== 'POST /_search') return refusal(400, 'illegal_argument_exception');
    const aggregations = { first: { value: 1 }, last: { value: 9 }, sum: { value: 21 } };
    const hits = { total: { value: 7 }, hits: [] };
    return Response.json({ pit_id: `pit-${++searches}`, _shards, hits, aggregations, ...extra() });
  });
}

describe('a cluster’s URL', () => {
  test('holds the prefix, the index, the range and the fields', () => {
    const url = 'https://example.test/es/logs-*,remote:app?since=15m&time=@timestamp';
    const address = { root: 'https://example.test/es/', index: 'logs-*,remote:app', since: '15m', time: '@timestamp' };
    expect([parseAddress(url), writeAddress(address)]).toEqual([address, url]);
  });

  test.each([
    ['https://example.test:9200', 'names no index'],
    ['https://example.test/logs/_search', 'name no API'],
    ['https://example.test/logs?q=x', 'not "q"'],
  ])('%s is refused', (url, reason) => expect(() => parseAddress(url)).toThrow(reason));

  test('with a password in it is refused, and not repeated', async () => {
    const server = await serve(() => null);
    const { status, stderr } = await inquest(['query', `${server.url.replace('//', '//ada:hunter2@')}/logs`]);
    expect([status, stderr.includes('hunter2'), server.seen]).toEqual([2, false, []]);
  });
});

describe('Elasticsearch', () => {
  test('has its own calls for a point in time, whose latest id is used', async () => {
    const { url, seen } = await elasticsearch();
    const log = await openCluster(`${url}/logs`);
    expect(log.state.get()).toMatchObject({ format: 'elasticsearch', records: 7 });
    await log.count(SOME);
    await log.count({ filter: { kind: 'during', fromMs: 6 } });
    expect(JSON.parse(seen.at(-1).body).pit).toEqual({ id: 'pit-3', keep_alive: '3m' });
    await log.close();
    expect(seen.at(-1)).toMatchObject({ method: 'DELETE', path: '/_pit', body: '{"id":"pit-4"}' });
  });

  test('is told by its header when the sign-in may not ask', async () => {
    const denied = refusal(403, 'security_exception', { 'x-elastic-product': 'Elasticsearch' });
    const { url } = await elasticsearch(({ path }) => (path === '/' ? denied : undefined));
    expect(await (await openCluster(`${url}/logs`)).count({ filter: EVERYTHING })).toBe(7);
  });

  test('is refused by name when it is too old', async () => {
    const { url } = await serve(() => Response.json({ version: { number: '7.9.3' } }));
    await expect(openCluster(`${url}/logs`)).rejects.toThrow('Elasticsearch 7.9.3 has no points in time');
  });
});

describe('a request that goes wrong', () => {
  test.each([
    ['a 401', () => refusal(401, 'security_exception'), 'needs a sign-in', 1],
    ['a 403', () => refusal(403, 'security_exception'), 'because of security_exception', 2],
    ['a 429', () => refusal(429, 'es_rejected_execution_exception'), 'too busy', 4],
    ['a lost connection', () => null, 'could not be reached', 4],
    ['a web page', () => new Response('<html>'), 'does not answer as OpenSearch', 1],
  ])('with %s says so, after a bounded number of tries', async (_, answer, message, tries) => {
    const { url, seen } = await serve(answer);
    await expect(openCluster(`${url}/logs`)).rejects.toThrow(message);
    expect(seen).toHaveLength(tries);
  });

  test('for a moment is tried again', async () => {
    const troubles = [refusal(429, 'circuit_breaking_exception'), null];
    const { url } = await elasticsearch(() => troubles.shift());
    expect((await openCluster(`${url}/logs`)).state.get().records).toBe(7);
  });

  test('by timing out on the cluster is named as partial, and numbers no record', async () => {
    let timed_out = false;
    const { url } = await elasticsearch(undefined, () => ({ timed_out }));
    const log = await openCluster(`${url}/logs`);
    timed_out = true;
    expect((await heard((own) => log.count(SOME, own))).caveats).toMatch(/^Partial: .* timeout/);
    await expect(log.locate({ kind: 'time', timeMs: 3 })).rejects.toThrow('cannot be numbered');
  });
});

describe('a cluster that the user has not connected', () => {
  test('is not contacted for a verb, even an approved one, nor for a project file', async () => {
    const { url, seen } = await elasticsearch();
    const files = { '.inquest/project.json': JSON.stringify({ version: 1, logs: [`${url}/logs`] }) };
    const { workspace, call, folder } = await openTestWorkspace({ files });
    for (const input of [{ log: `${url}/logs` }, { baseline: `${url}/logs` }]) {
      await expect(call('open', input)).rejects.toThrow('is not connected');
    }
    await call('open', { project: folder });
    expect([workspace.session.offers.get(), seen]).toEqual([[{ kind: 'cluster', path: `${url}/logs` }], []]);
  });

  test('is not reached through another prefix of the same host', async () => {
    const { url, seen } = await serve(() => Response.json({}));
    const { link } = (await openTestWorkspace({ files: {} })).workspace;
    await link.request('cluster.connect', {
      url: `${url}/a/b/`,
      signIn: { kind: 'bearer', token: 'secret' },
      remember: false,
    });
    const send = (path: string) => relayFetch(link, 'cluster')(url + path, { method: 'POST' });
    for (const path of [
      '/_search',
      '/a/c/logs/_search',
      '/a/b/logs/_doc/_search',
      '/a/b/logs/_delete_by_query',
      '/a/b/x/y/_search',
    ]) {
      await expect(send(path)).rejects.toThrow();
    }
    await send('/a/b/logs/_search');
    expect(seen).toMatchObject([{ path: '/a/b/logs/_search', headers: { authorization: 'Bearer secret' } }]);
  });
});
