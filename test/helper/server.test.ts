import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { createServer, request } from 'node:http';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { verifySigned } from '../../app/link/signature.ts';
import { requests } from '../../protocol/messages.ts';
import { challengeText } from '../../protocol/signing.ts';
import { MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from '../../protocol/version.ts';
import { INQUEST, bareEnvironment } from '../support/helper.ts';
import { eventually, folderWith, helperForTest, openWindow } from './rig.ts';
import { codeOf } from './window.ts';

/** `fetch` would not send a Host header of our choosing, nor a path as it is written. */
async function ask(port: number, path: string, headers: Record<string, string> = {}, method = 'GET') {
  const sent = request({ host: '127.0.0.1', port, path, headers, method, agent: false }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return response.resume();
}

async function rawSocket(origin: string, options: object = { origin }) {
  const socket = new WebSocket(`${origin.replace('http', 'ws')}/socket`, options);
  onTestFinished(() => socket.on('error', () => {}).terminate());
  await once(socket, 'open');
  async function call(method: string, params: unknown) {
    socket.send(JSON.stringify({ id: 1, method, params }));
    return JSON.parse(String((await once(socket, 'message'))[0]));
  }
  return { socket, call, hello: (version = PROTOCOL_VERSION) => call('hello', { version, nonce: 'n' }) };
}

const inquest = (home: string, ...args: string[]) =>
  spawnSync(process.execPath, [INQUEST, ...args], { env: bareEnvironment(home), cwd: home, encoding: 'utf8' });

describe('the server', () => {
  test('answers only its own Host and Origin, with the isolation headers and no CORS', async () => {
    const { port, origin } = await helperForTest();
    const { headers } = await ask(port, '/');
    expect(headers).toMatchObject({
      'content-security-policy': expect.stringContaining("frame-ancestors 'none'"),
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    });
    expect(Object.keys(headers).join()).not.toMatch(/access-control|cookie/);
    for (const host of ['example.com', `example.com:${port}`, `localhost:${port}`, '127.0.0.1', '127.0.0.1:1']) {
      expect((await ask(port, '/', { host })).statusCode).toBe(403);
      await expect(rawSocket(origin, { origin, headers: { host } })).rejects.toThrow('403');
    }
    for (const other of ['null', 'http://example.com', `${origin}0`, origin.replace('http', 'https')]) {
      expect((await ask(port, '/', { origin: other })).statusCode).toBe(403);
      await expect(rawSocket(origin, { origin: other })).rejects.toThrow('403');
    }
    await expect(rawSocket(origin, {})).rejects.toThrow('403');
    for (const path of ['/../manifest.json', '/%2e%2e/manifest.json', '/..%2fmanifest.json']) {
      expect([400, 404]).toContain((await ask(port, path)).statusCode);
    }
  });

  test('answers the far end of a tunnel once its port is named', async () => {
    const helper = await helperForTest();
    const tunnel = { host: '127.0.0.1:9000' };
    expect((await ask(helper.port, '/bytes', tunnel)).statusCode).toBe(403);
    expect(helper.launch('--tunnel-port', '9000')).toMatch('http://127.0.0.1:9000/#code=');
    expect((await ask(helper.port, '/bytes', tunnel)).statusCode).toBe(401);
  });

  test('wants the token on every route, and an Origin on a write', async () => {
    const helper = await helperForTest();
    const { files, browser } = await openWindow(helper.url);
    const { path: folder } = await files.grant(folderWith({ 'a.log': 'a' }), 'exchange');
    const authorization = `Bearer ${browser.pairing?.token}`;
    const status = async (path: string, headers = {}, method = 'GET') =>
      (await ask(helper.port, path, headers, method)).statusCode;
    expect(await status(`/bytes?path=${folder}/a.log`, { authorization })).toBe(200);
    expect(await status(`/bytes?path=${folder}/a.log`)).toBe(401);
    expect(await status(`/bytes?path=${folder}/a.log`, { authorization: `${authorization}x` })).toBe(401);
    expect(await status('/relay')).toBe(401);
    expect(await status(`/bytes?path=${folder}/new`, { authorization }, 'PUT')).toBe(403);
    expect(readdirSync(folder)).toEqual(['a.log']);
  });

  test('stays up under malformed, oversized and arbitrary messages', async () => {
    const { origin, url } = await helperForTest();
    const deep = `{"id":1,"method":"hello","params":${'['.repeat(100_000)}${']'.repeat(100_000)},"more":1}`;
    for (const message of ['', '{', 'null', '{"id":1,"method":"__proto__"}', deep, 'x'.repeat(MAX_MESSAGE_BYTES + 1)]) {
      const { socket } = await rawSocket(origin);
      socket.on('error', () => {}).send(message);
      await new Promise((resolve) => socket.on('close', resolve));
    }

    const { call, hello } = await rawSocket(origin);
    for (const method of Object.keys(requests)) expect((await call(method, {})).type).toBe('failure');
    await hello();
    await call('pair', { code: codeOf(url), pageId: 'p', label: '' });
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.keys(requests)), fc.object(), async (method, params) => {
        const { failure } = await call(method, { ...JSON.parse(JSON.stringify(params)), unexpected: 1 });
        expect(failure.code).toMatch(/^(invalid|failed)$/);
      }),
      { seed: 1, numRuns: 200 },
    );
    expect((await call('welcome', {})).type).toBe('reply');
  });

  test('tells each side which of them to update', async () => {
    const { hello } = await rawSocket((await helperForTest()).origin);
    expect((await hello(PROTOCOL_VERSION - 1)).failure.message).toMatch('This window is older');
    expect((await hello(PROTOCOL_VERSION + 1)).failure.message).toMatch('The helper is older');
  });
});

describe('pairing', () => {
  test('takes a code once, and the token outlives a restart, after which grants are renewed', async () => {
    const home = folderWith({ 'a.log': 'text' });
    const first = await helperForTest({ home });
    expect((await openWindow(first.origin)).link.state.get()).toMatchObject({ reason: 'unpaired' });
    const { link, files, browser } = await openWindow(first.url);
    expect((await openWindow(first.url)).link.state.get()).toMatchObject({ reason: 'unpaired' });
    await files.grant('~/a.log', 'read');

    await first.stop('SIGKILL');
    await eventually(() => link.state.get().status === 'away');
    await expect(files.readText('~/a.log')).rejects.toMatchObject({ code: 'away' });
    await helperForTest({ home, port: first.port });
    await eventually(() => link.state.get().status === 'connected');
    expect(link.state.get()).toMatchObject({ helper: { fresh: false } });
    expect(await files.readText('~/a.log')).toBe('text');

    const { stateFolder } = await link.request('welcome', {});
    for (const name of ['.', ...readdirSync(stateFolder, { recursive: true, encoding: 'utf8' })]) {
      const stats = statSync(join(stateFolder, name));
      expect(stats.mode & 0o077).toBe(0);
      if (stats.isFile()) expect(readFileSync(join(stateFolder, name), 'utf8')).not.toContain(browser.pairing?.token);
    }
  });

  test('shows the token to no other install on the port, and pairs with it only by a new code', async () => {
    const first = await helperForTest();
    const { link, browser, sent } = await openWindow(first.url);
    const { token } = browser.pairing!;
    await first.stop();
    sent.length = 0;
    const other = await helperForTest({ port: first.port });
    await eventually(() => link.state.get().status === 'refused');
    expect(link.state.get()).toMatchObject({ reason: 'identity' });
    link.redeem(codeOf(other.url));
    await eventually(() => link.state.get().status === 'connected');
    expect(sent.join()).not.toContain(token);
  });

  test('refuses by name a pairing that a newer Inquest wrote, and leaves it until it is revoked', async () => {
    const helper = await helperForTest();
    const { link, browser } = await openWindow(helper.url);
    const folder = join((await link.request('welcome', {})).stateFolder, 'pairings');
    const path = join(folder, readdirSync(folder)[0]!);
    await writeFile(path, '{"version":2}');
    const refused = await openWindow(helper.origin, { ...browser });
    expect(refused.link.state.get()).toMatchObject({ reason: 'version', message: expect.stringContaining('newer') });
    await expect(link.request('welcome', {})).rejects.toThrow('newer Inquest');
    expect((await openWindow(helper.launch(), { ...browser })).link.state.get().status).toBe('connected');
    expect(readFileSync(path, 'utf8')).toBe('{"version":2}');
    inquest(helper.home, 'windows', '--revoke', 'all');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('asks before it accepts another signer', async () => {
    const helper = await helperForTest();
    const { browser } = await openWindow(helper.url);
    const { link } = await openWindow(helper.origin, { pairing: { ...browser.pairing!, signer: 'ab'.repeat(32) } });
    expect(link.state.get()).toMatchObject({ reason: 'signer', message: expect.stringContaining('a local build') });
    link.acceptSigner();
    await eventually(() => link.state.get().status === 'connected');
  });

  test('binds a challenge to the origin, and never lets one stand for a bundle', async () => {
    const { origin, url } = await helperForTest();
    const { proof } = (await (await rawSocket(origin)).hello()).result;
    const text = challengeText(origin, 'n');
    expect(await verifySigned('challenge', text, proof)).toBe(true);
    expect(await verifySigned('challenge', challengeText('http://127.0.0.1:1', 'n'), proof)).toBe(false);
    expect(await verifySigned('bundle', text, proof)).toBe(false);
    const signed = await (await openWindow(url)).files.signBundle(text);
    expect(await verifySigned('bundle', text, signed)).toBe(true);
    expect(await verifySigned('challenge', text, signed)).toBe(false);
  });

  test('lists paired windows, and revoking one cuts it off at once, from a window or from the terminal', async () => {
    const helper = await helperForTest();
    const mine = await openWindow(helper.url);
    const theirs = await openWindow(helper.launch());
    const windows = await mine.link.request('pairing.list', {});
    expect(windows).toHaveLength(2);
    await mine.link.request('pairing.revoke', { id: windows.find(({ current }) => !current)!.id });
    await eventually(() => theirs.link.state.get().status === 'refused');
    const authorization = `Bearer ${theirs.browser.pairing?.token}`;
    expect((await ask(helper.port, '/bytes', { authorization })).statusCode).toBe(401);

    const [id] = inquest(helper.home, 'windows').stdout.split(' ');
    expect(inquest(helper.home, 'windows', '--revoke', id!).stdout).toContain('No browser is paired');
    await expect(mine.files.browse()).rejects.toThrow('not paired');
  });
});

describe('the launcher', () => {
  test('hands its logs to the helper that runs, for the window that comes with its code', async () => {
    const helper = await helperForTest({ home: folderWith({ 'a.log': 'first', 'logs/b.log': 'second' }) });
    const { link, files } = await openWindow(helper.launch('a.log', 'logs', '--follow'));
    expect(link.launch.get()).toMatchObject({
      follow: true,
      logs: [
        { kind: 'file', path: join(helper.home, 'a.log'), name: 'a.log' },
        { kind: 'folder', path: join(helper.home, 'logs') },
      ],
    });
    expect(await files.readText(join(helper.home, 'logs/b.log'))).toBe('second');
  });

  test('hands over from a home folder too deep for a socket', async () => {
    const helper = await helperForTest({ env: { INQUEST_STATE_DIR: join(folderWith(), 'deep'.repeat(30)) } });
    expect(helper.launch()).toContain(`${helper.origin}/#code=`);
  });

  test.runIf(process.platform === 'linux')(
    "keeps the code out of the browser's arguments, and runs on with no browser",
    async () => {
      const home = folderWith({ 'bin/xdg-open': '#!/bin/sh\necho "$1" > "$HOME/opened"' });
      chmodSync(join(home, 'bin/xdg-open'), 0o755);
      async function launch(PATH: string) {
        const child = spawn(process.execPath, [INQUEST, '--port', '0'], { env: { HOME: home, PATH } });
        onTestFinished(() => void child.kill('SIGKILL'));
        return String((await once(child.stdout, 'data'))[0]).trim();
      }
      const url = await launch(join(home, 'bin'));
      const opened = await eventually(
        () => existsSync(join(home, 'opened')) && readFileSync(join(home, 'opened'), 'utf8'),
      );
      expect(opened).not.toContain(codeOf(url));
      expect(readFileSync(new URL(opened), 'utf8')).toContain(url);

      const { link } = await openWindow(await launch(home));
      expect(await link.request('pairing.newCode', {})).toEqual({ opened: false });
    },
  );

  test('spools standard input and a named pipe as they arrive, and deletes them on exit', async () => {
    const pipe = join(folderWith(), 'pipe');
    execFileSync('mkfifo', [pipe]);
    const helper = await helperForTest({ args: ['-', pipe], home: folderWith() });
    const { link, files } = await openWindow(helper.url);
    const [stdin, piped] = link.launch.get()!.logs.map(({ path }) => path) as [string, string];
    for (const line of ['one\n', 'two\n']) {
      helper.process.stdin.write(line);
      await eventually(async () => (await files.readText(stdin)).endsWith(line));
    }
    await writeFile(pipe, 'three\n');
    await eventually(async () => (await files.readText(piped)) === 'three\n');
    await helper.stop();
    expect([stdin, piped].filter((path) => existsSync(path))).toEqual([]);
  });

  test('explains a taken port and a missing log, and never moves to another port', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const port = String((other.address() as AddressInfo).port);
    const home = folderWith();
    expect(inquest(home, '--no-open', '--port', port)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/taken by another program.*--port/),
    });
    expect(inquest(home, 'gone.log', '--no-open', '--port', '0').stderr).toContain('There is no gone.log');
    expect(inquest(home, '--port', 'eighty').status).toBe(2);
  });
});
