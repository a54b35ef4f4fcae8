import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { bareEnvironment, INQUEST, temporaryFolder } from '../support/helper.ts';

const GNU_TIME = process.platform === 'linux' && existsSync('/usr/bin/time');

export interface Cost {
  ms: number;
  /** Known where GNU time is installed. */
  cpuMs?: number;
  peakMb?: number;
}

export interface Launch {
  /** Where the program keeps what it caches. A new one by default, so that it starts cold. */
  home?: string;
  stdin?: string;
  /** Counts the output's lines instead of keeping it. */
  countLines?: boolean;
}

async function lineCount(stream: AsyncIterable<Buffer>) {
  let lines = 0;
  for await (const chunk of stream) for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
  return String(lines);
}

/** Runs a whole process, which must succeed. */
export async function timeProcess(command: string[], { home = temporaryFolder(), stdin, countLines }: Launch = {}) {
  const usage = join(home, 'usage.txt');
  const [program, ...args] = GNU_TIME ? ['/usr/bin/time', '-f', '%U %S %M', '-o', usage, ...command] : command;
  const startMs = performance.now();
  const child = spawn(program!, args, { env: { ...bareEnvironment(home), TZ: 'UTC' } });
  child.stdin.on('error', () => {}).end(stdin);
  const [stdout, stderr, [status]] = await Promise.all([
    (countLines ? lineCount : text)(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  const cost: Cost = { ms: performance.now() - startMs };
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr}${stdout.slice(0, 2000)}`);
  if (GNU_TIME) {
    const [user = 0, system = 0, peakKb = 0] = readFileSync(usage, 'utf8').split(' ').map(Number);
    Object.assign(cost, { cpuMs: (user + system) * 1000, peakMb: peakKb / 1024 });
  }
  return { ...cost, stdout };
}

export const timeInquest = (args: string[], launch?: Launch) =>
  timeProcess([process.execPath, INQUEST, ...args], launch);

/** The run with the median time. */
export async function medianOf<T extends Cost>(runs: number, run: () => Promise<T>) {
  const results: T[] = [];
  while (results.length < runs) results.push(await run());
  return results.sort((a, b) => a.ms - b.ms)[(runs - 1) >> 1]!;
}
