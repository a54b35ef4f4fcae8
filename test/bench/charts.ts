// Series and charts over five million points, through MCP and in Chromium.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium, type Page } from '@playwright/test';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findChromium } from '../../scripts/chromium.ts';
import { bareEnvironment, INQUEST, startHelper, temporaryFolder } from '../support/helper.ts';

const POINTS = 5_000_000;
const SPIKE = 9999;
const FRAMES = 240;
const PATIENCE_MS = 300_000;

export interface Timing {
  work: string;
  ms: number;
}

export async function benchCharts(): Promise<Timing[]> {
  const folder = temporaryFolder();
  try {
    const path = writePoints(folder);
    return [...(await timeSeries(path, folder)), ...(await timeChart(path))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Noise on a slow wave, which is the most that a line can ask of a canvas, and one spike. */
function writePoints(folder: string): string {
  const path = join(folder, 'points.csv');
  const valueAt = (n: number) =>
    n === 3_333_333 ? SPIKE : Math.round(400 + 200 * Math.sin(n / 2e5) + 300 * Math.random());
  appendFileSync(path, 'time,latency\n');
  for (let from = 0; from < POINTS; from += 100_000) {
    const rows = Array.from({ length: 100_000 }, (_, n) => `${1.77e12 + (from + n) * 10},${valueAt(from + n)}\n`);
    appendFileSync(path, rows.join(''));
  }
  return path;
}

async function timeSeries(path: string, home: string): Promise<Timing[]> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [INQUEST, 'mcp', path], env: bareEnvironment(home) }),
  );
  async function time(work: string, input: Record<string, unknown>): Promise<Timing> {
    const startMs = performance.now();
    const { content } = await client.callTool({ name: 'analyser_series', arguments: input }, undefined, {
      timeout: PATIENCE_MS,
    });
    const ms = performance.now() - startMs;
    const [{ text }] = content as [{ text: string }];
    const { result } = JSON.parse(text);
    if (result?.points !== POINTS || (input.expr === 'latency' && result.stats.max !== SPIKE))
      throw new Error(`Wrong answer: ${text.slice(0, 300)}`);
    return { work, ms };
  }
  try {
    return [
      await time('series, with opening the log', { expr: 'latency' }),
      await time('series, column cached', { expr: 'latency' }),
      await time('series with buckets and crossings', { expr: 'latency', buckets: 'hour', crossings: { above: 1000 } }),
      await time('series of a one-minute mean', { expr: 'mean(latency, "1m")' }),
    ];
  } finally {
    await client.close();
  }
}

async function timeChart(path: string): Promise<Timing[]> {
  const helper = await startHelper({ args: [path] });
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await page.goto(helper.url);
    await page
      .getByText(/5M|5,000,000/)
      .first()
      .waitFor();
    await page.getByRole('tab', { name: 'Charts' }).click();
    await page.getByRole('tabpanel').getByRole('button', { name: 'latency' }).click();
    const startMs = performance.now();
    await page.getByRole('list', { name: 'Legend' }).getByText(SPIKE.toLocaleString('en')).waitFor();
    const first = { work: 'first drawing of a chart', ms: performance.now() - startMs };
    await page.getByRole('button', { name: 'Zoom the charts in' }).click();
    const { scriptMs, frameMs } = await pan(page);
    const at = (times: number[], share: number) =>
      times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))]!;
    return [
      first,
      { work: 'panning: script in a frame, median', ms: at(scriptMs, 0.5) },
      { work: 'panning: frame to frame, median', ms: at(frameMs, 0.5) },
      { work: 'panning: frame to frame, 95th percentile', ms: at(frameMs, 0.95) },
    ];
  } finally {
    await browser.close();
    await helper.stop();
  }
}

/** Turns the wheel sideways once in each frame, with half of the points in view. */
function pan(page: Page): Promise<{ scriptMs: number[]; frameMs: number[] }> {
  return page.getByRole('slider', { name: 'Cursor of latency' }).evaluate(async (plot, frames) => {
    const [scriptMs, frameMs]: [number[], number[]] = [[], []];
    let lastMs = await new Promise(requestAnimationFrame);
    for (let frame = 0; frame < frames; frame++) {
      const [startMs, was] = [performance.now(), plot.ariaValueMin];
      plot.dispatchEvent(new WheelEvent('wheel', { deltaX: frame % 80 < 40 ? 3 : -3, cancelable: true }));
      await Promise.resolve();
      scriptMs.push(performance.now() - startMs);
      if (plot.ariaValueMin === was) throw new Error('The chart did not move.');
      const nowMs = await new Promise(requestAnimationFrame);
      frameMs.push(nowMs - lastMs);
      lastMs = nowMs;
    }
    return { scriptMs, frameMs };
  }, FRAMES);
}
