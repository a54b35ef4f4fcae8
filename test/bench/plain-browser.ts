// Chromium with one page, driven over the DevTools protocol. Playwright would turn on the inspection of network traffic,
// which copies every response and so makes a served log several times as slow as a user finds it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { WebSocket } from 'ws';
import { findChromium } from '../../scripts/chromium.ts';
import { temporaryFolder } from '../support/helper.ts';

const FLAGS = [
  '--headless',
  '--remote-debugging-port=0',
  '--window-size=1440,900',
  '--lang=en',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-extensions',
  '--disable-gpu',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** What each method returns is given in the protocol's reference. */
type Reply = ReturnType<typeof JSON.parse>;

export async function openPlainBrowser(url: string, initScript: string) {
  // A profile on disk, as a user has: a private one keeps files in memory.
  const profile = temporaryFolder();
  const child = spawn(
    findChromium() ?? chromium.executablePath(),
    [...FLAGS, `--user-data-dir=${profile}`, 'about:blank'],
    {
      stdio: ['ignore', 'ignore', 'pipe'],
    },
  );
  const exited = once(child, 'close');
  const address = await new Promise<string>((resolve, reject) => {
    createInterface({ input: child.stderr }).on('line', (line) => /ws:\S+/.exec(line)?.forEach(resolve));
    void exited.then(() => reject(new Error('Chromium did not start.')));
  });
  const socket = new WebSocket(address);
  await once(socket, 'open');

  const waiting = new Map<number, (reply: { result: Reply; error?: { message: string } }) => void>();
  socket.on('message', (data: Buffer) => {
    const reply = JSON.parse(data.toString());
    waiting.get(reply.id)?.(reply);
  });
  function call(method: string, params = {}, sessionId?: string) {
    const id = waiting.size + 1;
    socket.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise<Reply>((resolve, reject) =>
      waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result),
      ),
    );
  }

  const { targetId } = await call('Target.createTarget', { url: 'about:blank' });
  const { sessionId } = await call('Target.attachToTarget', { targetId, flatten: true });
  const send = (method: string, params = {}) => call(method, params, sessionId);
  await send('Page.enable');
  await send('Page.addScriptToEvaluateOnNewDocument', { source: initScript });
  await send('Page.navigate', { url });

  return {
    send,
    pid: child.pid!,
    async evaluate<Value>(expression: string): Promise<Value> {
      const { result, exceptionDetails } = await send('Runtime.evaluate', {
        expression,
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
      return result.value;
    },
    async press(key: string, modifiers = 0) {
      const event = { key, modifiers, ...(key === 'Enter' && { text: '\r', windowsVirtualKeyCode: 13 }) };
      await send('Input.dispatchKeyEvent', { type: 'keyDown', ...event });
      await send('Input.dispatchKeyEvent', { type: 'keyUp', key });
    },
    /** Of the largest process, which holds the page and its workers. Known on Linux. */
    async peakMb() {
      if (process.platform !== 'linux') return undefined;
      const { processInfo } = (await call('SystemInfo.getProcessInfo')) as { processInfo: { id: number }[] };
      const peakKb = (id: number) =>
        Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0);
      return Math.max(...processInfo.map(({ id }) => peakKb(id))) / 1024;
    },
    async close() {
      socket.send(JSON.stringify({ id: 0, method: 'Browser.close' }));
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}

export type PlainBrowser = Awaited<ReturnType<typeof openPlainBrowser>>;
