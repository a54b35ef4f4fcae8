// A graph of a thousand nodes in Chromium, and one inferred from a million records on the command line.
import { chromium } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from '../../scripts/chromium.ts';
import { bareEnvironment, INQUEST, startHelper, temporaryFolder } from '../support/helper.ts';
import { layeredGraphml } from '../topology/graphs.ts';
import type { Timing } from './charts.ts';

const NODES = 1000;
const RECORDS = 1_000_000;
const SERVICES = ['gateway', 'cart', 'checkout', 'payments', 'mailer'];
const PATIENCE_MS = 300_000;

export async function benchTopology(): Promise<Timing[]> {
  const folder = temporaryFolder();
  try {
    return [timeInference(folder), ...(await timeLayout(folder))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function timeInference(folder: string): Timing {
  const path = join(folder, 'traces.log');
  const line = (n: number) =>
    `${JSON.stringify({ time: 1.77e12 + n, service: SERVICES[n % 5], trace_id: `t${Math.floor(n / 5)}`, msg: 'done' })}\n`;
  for (let from = 0; from < RECORDS; from += 100_000) {
    appendFileSync(path, Array.from({ length: 100_000 }, (_, n) => line(from + n)).join(''));
  }
  const startMs = performance.now();
  const input = JSON.stringify({ verb: 'topology', input: {} });
  const output = execFileSync(process.execPath, [INQUEST, 'run', path], {
    input,
    env: bareEnvironment(folder),
  }).toString();
  const ms = performance.now() - startMs;
  if (output.match(/"to":/g)?.length !== SERVICES.length - 1) throw new Error(`Wrong answer: ${output.slice(0, 300)}`);
  return { work: 'a graph inferred from a million records, with opening the log', ms };
}

async function timeLayout(folder: string): Promise<Timing[]> {
  mkdirSync(join(folder, '.inquest'));
  writeFileSync(
    join(folder, '.inquest/project.json'),
    JSON.stringify({ version: 1, logs: ['a.log'], topology: 'g.graphml' }),
  );
  writeFileSync(join(folder, 'a.log'), '{"service":"node1","msg":"started"}\n');
  writeFileSync(join(folder, 'g.graphml'), layeredGraphml(NODES));
  const helper = await startHelper({ args: [folder] });
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(helper.url);
    const tab = page.getByRole('tab', { name: 'Topology' });
    await tab.waitFor();
    const pauses = await page.evaluateHandle(() => {
      const durations: number[] = [];
      new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
        type: 'longtask',
      });
      return durations;
    });
    const startMs = performance.now();
    await tab.click();
    await page
      .locator('.graph-node')
      .nth(NODES - 1)
      .waitFor({ state: 'attached' });
    const ms = performance.now() - startMs;
    return [
      { work: 'a graph of a thousand nodes, read, laid out and drawn', ms },
      { work: 'the longest pause of the window meanwhile', ms: Math.max(0, ...(await pauses.jsonValue())) },
    ];
  } finally {
    await browser.close();
    await helper.stop();
  }
}
