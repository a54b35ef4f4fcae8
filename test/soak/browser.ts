import { chromium, type Page } from '@playwright/test';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { KIB } from '../../app/log/limits.ts';
import { findChromium } from '../../scripts/chromium.ts';
import { type Ask, evaluate, inspect, targetsOf } from './inspector.ts';

const FLAGS = [
  '--headless',
  '--no-sandbox',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--disable-background-networking',
  '--disable-component-update',
  '--no-first-run',
  '--force-prefers-reduced-motion',
  '--window-size=1440,900',
  '--remote-debugging-port=0',
];

const PATIENCE_MS = 300_000;
const POLL_MS = 500;

/**
 * Playwright is for setting up only: while it is attached Chromium keeps a copy of every response, and each time that
 * it attaches it leaves a script in the page.
 */
export async function startBrowser(profile: string, url: string) {
  const child = spawn(findChromium() ?? chromium.executablePath(), [...FLAGS, `--user-data-dir=${profile}`, url], {
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(child, 'exit');
  const port = await new Promise<string>((resolve, reject) => {
    createInterface({ input: child.stderr }).on('line', (line) => {
      const listening = /ws:\/\/[\d.]+:(\d+)/.exec(line);
      if (listening) resolve(listening[1]!);
    });
    exited.then(() => reject(new Error('Chromium did not start.')), reject);
  });

  const inPage = async (work: (ask: Ask) => Promise<void>) => inspect((await targetsOf(port, 'page'))[0]!, work);

  return {
    port,
    async setUp(work: (page: Page) => Promise<void>) {
      const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`, { timeout: 0 });
      try {
        browser.contexts()[0]!.setDefaultTimeout(PATIENCE_MS);
        await work(browser.contexts()[0]!.pages()[0]!);
      } finally {
        await browser.close();
      }
    },
    send: (text: string) =>
      inPage(async (ask) => {
        await evaluate(ask, `document.querySelector('[aria-label=Question]').focus()`);
        await ask('Input.insertText', { text });
        await evaluate(ask, `document.querySelector('[aria-label=Send]').click()`);
      }),
    until: (expression: string) =>
      inPage(async (ask) => {
        for (const endMs = Date.now() + PATIENCE_MS; !(await evaluate(ask, expression)); await sleep(POLL_MS))
          if (Date.now() > endMs) throw new Error(`The page never came to ${expression}`);
      }),
    residentBytes() {
      const processes = execFileSync('ps', ['-axww', '-o', 'rss=,command='], { encoding: 'utf8' }).split('\n');
      return processes.reduce((sum, line) => sum + (line.includes(profile) ? parseInt(line) * KIB : 0), 0);
    },
    async close() {
      child.kill();
      await exited;
    },
  };
}
