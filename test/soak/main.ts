// The window follows a busy log while the pinned `claude` answers questions about it, and memory must stay flat.
// After a build: npx tsx test/soak/main.ts [--minutes 60]
import type { Page } from '@playwright/test';
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { askInSafe } from '../../e2e/assistant/fixtures.ts';
import { MIB } from '../../app/log/limits.ts';
import { createDice } from '../../scripts/samples/dice.ts';
import { folderWith, jsonLines } from '../support/command-line.ts';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { startBrowser } from './browser.ts';
import { takeSample } from './memory.ts';
import { judge, type Progress } from './verdict.ts';

const WRITE_MS = 500;
const RECORDS_PER_WRITE = 150;
const TURN_MS = 30_000;
/** Growth counts from this turn, by which every part has been loaded. */
const SETTLED_TURN = 2;

const { values } = parseArgs({ options: { minutes: { type: 'string', default: '60' } } });
const dice = createDice(1);
const project = folderWith({ '.inquest/project.json': JSON.stringify({ version: 1 }) });
const [log, profile] = [join(project, 'busy.jsonl'), temporaryFolder()];
const mebibytes = (bytes: number) => (bytes / MIB).toFixed(1);
let records = 0;

function writeRecords() {
  const batch = Array.from({ length: RECORDS_PER_WRITE }, () => {
    const failed = dice.roll() < 0.03;
    return {
      time: new Date().toISOString(),
      level: failed ? 'error' : 'info',
      msg: `order ${records++} ${failed ? 'failed: pool exhausted' : 'placed'}`,
      service: dice.pick(['checkout', 'cart', 'search']),
      latency: dice.between(1, 900),
      trace: dice.hex(16),
    };
  });
  appendFileSync(log, jsonLines(batch));
}

function scriptFor(turn: number) {
  const looks = [
    { verb: 'aggregate', input: { groupBy: 'pattern' } },
    { verb: 'aggregate', input: { groupBy: 'service', stats: 'latency' } },
    { verb: 'read', input: { where: 'exhausted', offset: -5 } },
  ];
  const shows = [
    { verb: 'filter', input: { where: turn % 2 === 0 ? 'latency>10' : 'service:checkout' } },
    { verb: 'flag', input: { recordIndexes: [turn], note: `Seen in turn ${turn}` } },
  ];
  return api.script({ calls: looks }, { calls: shows }, `The **pool** ran dry at [#${turn}]. End of turn ${turn}.`);
}

writeRecords();
const api = await startMockApi();
const env = { ...api.claudeEnv, NODE_OPTIONS: '--inspect-port=0' };
const helper = await startHelper({ args: [log, '--follow'], cwd: project, env });
helper.process.kill('SIGUSR1');
const browser = await startBrowser(profile, helper.url);
const writing = setInterval(writeRecords, WRITE_MS);

async function askFirst(page: Page) {
  await page.locator('#records [aria-selected]').first().waitFor();
  await askInSafe(page, scriptFor(1));
}

async function takeTurn(turn: number) {
  await (turn === 1 ? browser.setUp(askFirst) : browser.send(scriptFor(turn)));
  await browser.until(`document.querySelector('[role=log]').textContent.includes('End of turn ${turn}.')`);
  await browser.until(`document.querySelector('[aria-label=Send]') !== null`);
  const refused = api.lastResults().find(({ isError }) => isError);
  if (refused) throw new Error(`A call failed: ${refused.text}`);
  api.requests.length = 0;
  // A window that had stopped following would be flat for the wrong reason.
  const count = `document.querySelector('.status-count').textContent.replaceAll(',', '')`;
  await browser.until(`${count}.match(/of ([0-9]+)/)[1] >= ${records}`);
}

async function soak() {
  const samples: Progress[] = [];
  const startMs = Date.now();
  console.log('minute\trecords\tpage\tworkers\thelper\tresident\t(MiB; heap + buffers)');
  for (let turns = 1; turns <= SETTLED_TURN + 1 || Date.now() - startMs < Number(values.minutes) * 60_000; turns++) {
    const nextTurn = sleep(TURN_MS);
    await takeTurn(turns);
    const held = await takeSample(browser.port, /ws:\S+/.exec(helper.stderr())![0]);
    const residentBytes = browser.residentBytes();
    samples.push({ records, logBytes: statSync(log).size, turns, held, residentBytes });
    const parts = Object.values(held).map((part) => `${mebibytes(part.heapBytes)}+${mebibytes(part.bufferBytes)}`);
    console.log([((Date.now() - startMs) / 60_000).toFixed(1), records, ...parts, mebibytes(residentBytes)].join('\t'));
    await nextTurn;
  }
  return judge(samples[SETTLED_TURN - 1]!, samples.at(-1)!);
}

try {
  const findings = await soak();
  for (const { what, grewBytes, allowedBytes, ok } of findings)
    console.log(`${ok ? 'ok' : 'GREW'}\t${what}: ${mebibytes(grewBytes)} MiB of ${mebibytes(allowedBytes)} allowed`);
  const flat = findings.every(({ ok }) => ok);
  console.log(`Verdict: memory ${flat ? 'stayed flat' : 'grew'}.`);
  process.exitCode = flat ? 0 : 1;
} finally {
  clearInterval(writing);
  await browser.close();
  await helper.stop();
  await api.close();
  for (const folder of [project, profile]) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
