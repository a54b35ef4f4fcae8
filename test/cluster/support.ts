import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { loadMasker } from '../../app/headless/clusters.ts';
import { createLocalLink } from '../../app/link/link.ts';
import { relayFetch } from '../../app/link/relay.ts';
import { parseAddress } from '../../app/log/cluster/address.ts';
import { type ClusterOptions, openClusterLog } from '../../app/log/cluster/cluster-log.ts';
import { resolveFilter } from '../../app/log/filter/resolve.ts';
import type { Log, QueryOptions } from '../../app/log/log.ts';
import { startLocalHelper } from '../../helper/scripted/local-helper.ts';

export const START_MS = Date.parse('2026-03-01T10:00:00Z');
export const at = (offsetMs: number) => new Date(START_MS + offsetMs).toISOString();

interface Options extends Partial<ClusterOptions> {
  /** Stands between the log and the relay. */
  through?: (relay: typeof fetch) => typeof fetch;
}

/** Connects to a server that the test started, and opens a log on it through the real relay until the test ends. */
export async function openCluster(url: string, { through = (relay) => relay, ...options }: Options = {}) {
  const link = await createLocalLink(startLocalHelper());
  const address = parseAddress(url);
  await link.request('cluster.connect', { url: address.root, signIn: { kind: 'none' }, remember: false });
  const access = {
    fetch: through(relayFetch(link, 'cluster')),
    loadMasker,
  };
  const log = openClusterLog(address, { zone: 'UTC', ...options }, access);
  onTestFinished(async () => {
    await log.close();
    await link.close();
  });
  await log.ready;
  return log;
}

export const filterOf = async (log: Log, where: string, options: QueryOptions = {}) =>
  (await resolveFilter(where, log, { zone: 'UTC', ...options })).filter;

/** A query's answer, and its caveats as one text. */
export async function heard<Value>(ask: (options: QueryOptions) => Promise<Value>, options: QueryOptions = {}) {
  const caveats: string[] = [];
  const value = await ask({ ...options, onCaveat: (caveat) => caveats.push(caveat) });
  return { value, caveats: caveats.join('\n') };
}

export const countWhere = (log: Log, where: string, options: QueryOptions = {}) =>
  heard(async (own) => log.count({ filter: await filterOf(log, where, options) }, own), options);

export interface Seen {
  method: string;
  path: string;
  headers: IncomingMessage['headers'];
  body: string;
}

/** A server on loopback until the test ends. It drops the connection when `answer` gives null. */
export async function serve(answer: (request: Seen) => Response | null | Promise<Response | null>) {
  const seen: Seen[] = [];
  const server = createServer(async (request, response) => {
    const each = { method: request.method!, path: request.url!, headers: request.headers, body: await text(request) };
    seen.push(each);
    const given = await answer(each);
    if (!given) return void request.socket.destroy();
    const headers = [...given.headers].filter(([name]) => !/^content-(?:length|encoding)$/.test(name));
    response.writeHead(given.status, Object.fromEntries(headers)).end(await given.text());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as { port: number }).port}`, seen };
}

export const forward = (to: string, { method, path, body }: Seen) =>
  fetch(to + path, { method, body: body || undefined, headers: { 'content-type': 'application/json' } });
