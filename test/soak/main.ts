// The window follows a busy log while the pinned `claude` answers questions about it, and memory must stay flat.
// After a build: npx tsx test/soak/main.ts [--minutes 60]
import { chromium } from '@playwright/test';
import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { ask, askInSafe } from '../../e2e/assistant/fixtures.ts';
import { MIB } from '../../app/log/limits.ts';
import { findChromium } from '../../scripts/chromium.ts';
import { createDice } from '../../scripts/samples/dice.ts';
import { folderWith, jsonLines } from '../support/command-line.ts';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { takeSample } from './memory.ts';
import { judge, type Progress } from './verdict.ts';

const WRITE_MS = 500;
const RECORDS_PER_WRITE = 150;
const TURN_MS = 30_000;
const PATIENCE_MS = 300_000;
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
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: findChromium(),
  args: ['--remote-debugging-port=0'],
  viewport: { width: 1440, height: 900 },
  reducedMotion: 'reduce',
});
const writing = setInterval(writeRecords, WRITE_MS);

async function soak() {
  const page = browser.pages()[0]!;
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => console.log(`Error in the page: ${error.stack}`));
  await page.goto(helper.url);
  await page.locator('#records [aria-selected]').first().waitFor();
  const [chromiumPort] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const [helperUrl] = /ws:\S+/.exec(helper.stderr())!;

  const devtools = await browser.newCDPSession(page);
  const samples: Progress[] = [];
  const startMs = Date.now();
  console.log('minute\trecords\tnodes\tpage\tworkers\thelper\t(heap + buffers, in MiB)');
  for (let turns = 1; turns <= SETTLED_TURN + 1 || Date.now() - startMs < Number(values.minutes) * 60_000; turns++) {
    const nextTurn = sleep(TURN_MS);
    await (turns === 1 ? askInSafe : ask)(page, scriptFor(turns));
    await page.locator('[role=log]', { hasText: `End of turn ${turns}.` }).waitFor();
    await page.locator('[aria-label=Send]').waitFor();
    const refused = api.lastResults().find(({ isError }) => isError);
    if (refused) throw new Error(`A call failed: ${refused.text}`);
    api.requests.length = 0;
    // A window that had stopped following would be flat for the wrong reason.
    const written = records;
    await page.waitForFunction((least) => {
      const total = /of ([\d,]+)/.exec(document.querySelector('.status-count')!.textContent)?.[1];
      return Number(total?.replaceAll(',', '')) >= least;
    }, written);

    const held = await takeSample(chromiumPort!, helperUrl);
    const { nodes } = await devtools.send('Memory.getDOMCounters');
    samples.push({ records, logBytes: statSync(log).size, turns, nodes, held });
    const parts = Object.values(held).map((part) => `${mebibytes(part.heapBytes)}+${mebibytes(part.bufferBytes)}`);
    console.log([((Date.now() - startMs) / 60_000).toFixed(1), records, nodes, ...parts].join('\t'));
    await nextTurn;
  }
  return judge(samples[SETTLED_TURN - 1]!, samples.at(-1)!);
}

try {
  const findings = await soak();
  for (const { what, grew, allowed, ok } of findings)
    console.log(`${ok ? 'ok' : 'GREW'}\t${what}: ${grew.toFixed(1)} of ${allowed.toFixed(1)} allowed`);
  const flat = findings.every(({ ok }) => ok);
  console.log(`Verdict: memory ${flat ? 'stayed flat' : 'grew'}.`);
  process.exitCode = flat ? 0 : 1;
} finally {
  clearInterval(writing);
  await browser.close();
  await helper.stop();
  await api.close();
  for (const folder of [project, profile]) rmSync(folder, { recursive: true, force: true });
}
