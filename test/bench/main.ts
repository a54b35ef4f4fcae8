import { randomInt } from 'node:crypto';
import { rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { temporaryFolder } from '../support/helper.ts';
import { benchCharts } from './charts.ts';
import { cluster } from './cluster.ts';
import { commands } from './commands.ts';
import { everyFormat } from './every-format.ts';
import { investigation } from './investigation.ts';
import { opening } from './opening.ts';
import { realLogs } from './real-logs.ts';
import type { Row, Section } from './section.ts';
import { SHOP_FORMATS, writeShopLog, type ShopFormat } from './shop-log.ts';
import { benchTopology } from './topology.ts';
import { verbs } from './verbs.ts';
import { inWindow } from './window.ts';

const SECTIONS: Record<string, Section> = {
  open: opening,
  investigation,
  verbs,
  commands,
  window: inWindow,
  formats: everyFormat,
  real: realLogs,
  charts: {
    async *once() {
      yield* await benchCharts();
    },
  },
  topology: {
    async *once() {
      yield* await benchTopology();
    },
  },
  cluster,
  assistant: {
    // These print their own figures.
    async *once() {
      await import('./assistant-panel.ts');
      await import('../helper/bench.ts');
      yield* [];
    },
  },
};

const { values } = parseArgs({
  options: {
    size: { type: 'string', default: '1,100,1000' },
    format: { type: 'string', default: SHOP_FORMATS.join() },
    section: { type: 'string', default: Object.keys(SECTIONS).join() },
    runs: { type: 'string', default: '5' },
    seed: { type: 'string', default: String(randomInt(1, 1e6)) },
  },
});

function chosen<Name extends string>(option: 'format' | 'section', known: readonly Name[]): Name[] {
  const names = values[option].split(',') as Name[];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`No ${option} "${unknown}". Choose from ${known.join(', ')}.`);
  return names;
}

const figure = (value: number | undefined, unit: string) =>
  value === undefined ? '' : `${Math.round(value).toLocaleString('en')} ${unit}`;

async function print(title: string, rows: AsyncIterable<Row>) {
  console.log(
    `\n### ${title}\n\n| work | time | CPU | peak memory | others, and how many times as long they took |\n|---|--:|--:|--:|---|`,
  );
  for await (const { work, ms, cpuMs, peakMb, peers = {} } of rows) {
    const others = Object.entries(peers).map(([name, cost]) => {
      if (!cost) return `${name}: not run`;
      const usage = cost.cpuMs === undefined ? '' : ` (CPU ${figure(cost.cpuMs, 'ms')}, ${figure(cost.peakMb, 'MB')})`;
      return `${name}: ${figure(cost.ms, 'ms')}${usage}, ${(cost.ms / ms).toFixed(1)}×`;
    });
    console.log(
      `| ${[work, figure(ms, 'ms'), figure(cpuMs, 'ms'), figure(peakMb, 'MB'), others.join('; ')].join(' | ')} |`,
    );
  }
}

const sections = chosen('section', Object.keys(SECTIONS)).map((name) => [name, SECTIONS[name]!] as const);
const formats = chosen<ShopFormat>('format', SHOP_FORMATS);
const settings = { runs: Number(values.runs), megabytes: values.size.split(',').map(Number) };
const seed = Number(values.seed);
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}, seed ${seed}`);

const scratch = temporaryFolder();
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
process.on('SIGINT', () => process.exit(130));

for (const megabytes of sections.some(([, section]) => 'eachLog' in section) ? settings.megabytes : []) {
  for (const format of formats) {
    process.env.TMPDIR = scratch;
    const folder = (process.env.TMPDIR = temporaryFolder());
    const path = join(folder, `shop.${format}`);
    const log = { path, format, megabytes, seed, truth: writeShopLog(path, { format, megabytes, seed }) };
    for (const [name, section] of sections) {
      if ('eachLog' in section) await print(`${name}: ${megabytes} MB of ${format}`, section.eachLog(log, settings));
    }
    rmSync(folder, { recursive: true });
  }
}
process.env.TMPDIR = scratch;
for (const [name, section] of sections) if ('once' in section) await print(name, section.once(settings));
