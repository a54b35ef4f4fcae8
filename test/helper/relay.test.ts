import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { IncomingMessage, RequestListener } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Anthropic from '@anthropic-ai/sdk';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createLocalLink } from '../../app/link/link.ts';
import { relayFetch } from '../../app/link/relay.ts';
import { Secrets } from '../../helper/extras/secrets.ts';
import { startLocalHelper } from '../../helper/scripted/local-helper.ts';
import { MOCK_MODEL, startMockApi } from '../support/mock-api.ts';
import { eventually, filesWith, folderWith, helperForTest, openWindow } from './rig.ts';

const KEY = 'sk-ant-a-dummy-key-ending-WXYZ';

async function startServer(respond: RequestListener, tls?: { key: string; cert: string }) {
  const seen: IncomingMessage[] = [];
  const server = (tls ? createSecureServer(tls, respond) : createServer(respond)).listen(0, '127.0.0.1');
  server.on('request', (request) => seen.push(request));
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { seen, url: `http${tls ? 's' : ''}://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function useTemporaryHome() {
  const home = folderWith();
  vi.stubEnv('HOME', home);
  vi.stubEnv('XDG_CACHE_HOME', join(home, '.cache'));
  vi.stubEnv('INQUEST_STATE_DIR', home);
  vi.stubEnv('INQUEST_API_KEY', '');
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe('the API key', () => {
  async function setUp(env = {}) {
    const api = await startMockApi();
    onTestFinished(() => api.close());
    const helper = await helperForTest({ env: { ...api.relayEnv, ...env } });
    return { api, helper, ...(await openWindow(helper.url)) };
  }

  test("is attached to the SDK's requests, which stream, and is in no reply, file or output", async () => {
    const { api, helper, link, received } = await setUp();
    const fetch = relayFetch(link, 'assistant');
    await expect(fetch('https://api.anthropic.com/v1/models')).rejects.toThrow('There is no API key');
    expect((await link.request('apiKey.set', { key: ` ${KEY}\n` })).lastFour).toBe('WXYZ');

    let finish = () => {};
    const content = api.script({ text: 'Two words', hold: new Promise<void>((resolve) => (finish = resolve)) });
    const client = new Anthropic({ apiKey: 'unused', authToken: null, baseURL: 'https://api.anthropic.com', fetch });
    const stream = client.messages.stream({ model: MOCK_MODEL, max_tokens: 10, messages: [{ role: 'user', content }] });
    expect(await stream.on('text', () => finish()).finalText()).toBe('Two words');
    expect(api.requests[0]?.headers.authorization).toBe(`Bearer ${KEY}`);
    expect(received.join() + helper.stderr()).not.toContain(KEY);
    expect(filesWith(KEY, helper.home)).toEqual([]);

    await link.request('apiKey.delete', {});
    expect(await link.request('apiKey.status', {})).toBeNull();
  });

  test('goes to no other origin or path, and not for a review that the policy forbids', async () => {
    const INQUEST_POLICY = join(folderWith({ policy: { remoteReview: false } }), 'policy');
    const { api, link } = await setUp({ INQUEST_API_KEY: KEY, INQUEST_POLICY });
    const other = await startServer((_, response) => response.end());
    expect(await link.request('apiKey.status', {})).toEqual({ keptIn: 'environment', lastFour: 'WXYZ' });
    for (const url of [`${other.url}/v1/models`, 'https://api.anthropic.com/v1/files']) {
      await expect(relayFetch(link, 'assistant')(url)).rejects.toMatchObject({ code: 'forbidden' });
    }
    await expect(relayFetch(link, 'cluster')(api.url)).rejects.toMatchObject({ code: 'notGranted' });
    await expect(relayFetch(link, 'review')('https://api.anthropic.com/v1/models')).rejects.toThrow('forbids remote');
    expect([...api.requests, ...other.seen]).toEqual([]);
  });

  test('lasts in a keychain for the origin it was saved for, and says when there is none', async () => {
    useTemporaryHome();
    const entries = new Map<string, string>();
    const keychain = {
      get: async (name: string) => entries.get(name) ?? null,
      set: async (name: string, value: string) => void entries.set(name, value),
      delete: async (name: string) => entries.delete(name),
    };
    await new Secrets(keychain).saveApiKey(KEY);
    expect(await new Secrets(keychain).status('apiKey')).toEqual({ keptIn: 'keychain', lastFour: 'WXYZ' });
    vi.stubEnv('INQUEST_API_URL', 'http://127.0.0.1:1');
    expect(await new Secrets(keychain).status('apiKey')).toBeNull();
    const none = { ...keychain, set: () => Promise.reject(new Error('No keychain')) };
    expect((await new Secrets(none).saveApiKey(KEY)).keptIn).toBe('memory');
  });
});

async function scripted() {
  useTemporaryHome();
  const link = await createLocalLink(startLocalHelper());
  onTestFinished(() => link.close());
  return link;
}

describe.each([
  ['a window', async () => (await openWindow((await helperForTest()).url)).link],
  ['scripted mode', scripted],
])('a cluster, from %s', (_, connect) => {
  const signIn = { kind: 'basic', user: 'ada', password: 'pässword' } as const;

  test('is reached only once connected, only to read, and through no redirect', async () => {
    const link = await connect();
    const { url, seen } = await startServer((request, response) => {
      if (request.url === '/moved/_search') response.writeHead(302, { location: '/elsewhere' });
      void text(request).then((body) => response.end(body));
    });
    const fetch = (call: string, body?: string) =>
      relayFetch(link, 'cluster')(url + call.split(' ')[1], { method: call.split(' ')[0], body });
    await expect(fetch('GET /')).rejects.toThrow('is not connected');
    await link.request('cluster.connect', { url: `${url}/logs-*`, signIn, remember: false });

    const writes = ['DELETE /logs', 'PUT /logs/_mapping', 'POST /logs/_doc/_search', 'POST /logs/_delete_by_query'];
    const disguised = [
      'POST /logs%2F_doc/_search',
      'POST /logs/_search/../_doc',
      'POST /_ingest/_search',
      'POST /_bulk',
    ];
    for (const call of [...writes, ...disguised, 'DELETE /_search/point_in_time/_all', 'GET /_security/user']) {
      await expect(fetch(call)).rejects.toMatchObject({ code: 'forbidden' });
    }
    expect(seen).toEqual([]);

    for (const call of ['POST /logs-*,other/_search?size=0', 'POST /logs/_search/point_in_time', 'DELETE /_pit']) {
      expect(await (await fetch(call, '{"é":1}')).text()).toBe('{"é":1}');
    }
    expect(seen[0]?.headers.authorization).toBe(`Basic ${Buffer.from('ada:pässword').toString('base64')}`);
    await expect(fetch('GET /moved/_search')).rejects.toThrow('redirect');
    expect(seen).toHaveLength(4);
  });

  test('sees its connection close when a query is cancelled', async () => {
    const link = await connect();
    const { url, seen } = await startServer(() => {});
    await link.request('cluster.connect', { url, signIn, remember: false });
    const cancel = new AbortController();
    const pending = relayFetch(link, 'cluster')(`${url}/_search`, {
      method: 'POST',
      body: '{}',
      signal: cancel.signal,
    });
    const { socket } = await eventually(() => seen[0]);
    cancel.abort();
    await expect(pending).rejects.toMatchObject({ name: 'AbortError' });
    await eventually(() => socket.destroyed);
  });

  test('is trusted by its own CA, and gets no password without it', async () => {
    const link = await connect();
    const cwd = folderWith();
    const subject = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    const args = `req -x509 -newkey ed25519 -nodes -keyout key -out cert ${subject}`.split(' ');
    execFileSync('openssl', args, { cwd, stdio: 'ignore' });
    const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name), 'utf8')) as [string, string];
    const { url, seen } = await startServer((_, response) => response.end('hello'), { key, cert });
    const connection = { url, signIn, remember: false };

    await link.request('cluster.connect', connection);
    await expect(relayFetch(link, 'cluster')(url)).rejects.toThrow('give its certificate');
    expect(seen).toEqual([]);
    await expect(link.request('cluster.connect', { ...connection, ca: key })).rejects.toThrow('not a certificate');
    await link.request('cluster.connect', { ...connection, ca: cert });
    expect(await (await relayFetch(link, 'cluster')(url)).text()).toBe('hello');
  });
});
