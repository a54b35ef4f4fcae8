import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import type { Spool } from '../log/bytes.ts';
import { isClusterUrl } from '../log/cluster/address.ts';
import { UsageError } from '../log/usage-error.ts';
import type { LogSource } from '../workspace/log-request.ts';
import { nodePlatform } from './engine/node-platform.ts';
import { megabytes, showProgress, stopProgress } from './progress.ts';
import { asUsage } from './usage.ts';

export interface NamedSources {
  sources: LogSource[];
  /** Settles when every pipe has ended; null when the sources are not all pipes, and so never end. */
  ended: Promise<unknown> | null;
  /** Deletes the copies of the pipes. */
  dispose(): Promise<unknown>;
}

/** The sources that a command's arguments name. A pipe cannot be read twice, so it is copied as it arrives. */
export async function sourcesNamed(names: string[], follow = false): Promise<NamedSources> {
  const spools: Spool[] = [];
  const copies: Promise<void>[] = [];
  let copiedBytes = 0;
  const dispose = (): Promise<unknown> => Promise.all(spools.map((spool) => spool.dispose()));

  async function sourceOf(path: string): Promise<LogSource> {
    if (isClusterUrl(path))
      return asUsage(import('../workspace/clusters.ts').then((each) => each.clusterSource(path)!));
    const input = pipeAt(path);
    if (!input) return { kind: 'path', path, name: basename(resolve(path)) };
    const spool = await nodePlatform.createSpool();
    spools.push(spool);
    const { started, ended } = copy(input, spool, (bytes) => (copiedBytes += bytes));
    if (!follow) showProgress(() => `Reading a pipe to its end, ${megabytes(copiedBytes)}`);
    copies.push(ended);
    await (follow ? started : ended);
    return { kind: 'local', name: path === '-' ? 'stdin' : basename(path), address: spool.address };
  }

  try {
    const sources = await Promise.all([...new Set(names)].map(sourceOf));
    return { sources, ended: copies.length === sources.length ? Promise.all(copies) : null, dispose };
  } catch (error) {
    await dispose();
    throw error;
  } finally {
    stopProgress();
  }
}

function pipeAt(path: string): Readable | null {
  if (path === '-' || path === '/dev/stdin') {
    if (process.stdin.isTTY) throw new UsageError('`-` reads a pipe, and there is none. Try: cat app.log | inquest …');
    return process.stdin;
  }
  try {
    return statSync(path).isFIFO() ? createReadStream(path) : null;
  } catch {
    // Opening it says what is wrong with it.
    return null;
  }
}

function copy(
  input: Readable,
  spool: Spool,
  onCopied: (bytes: number) => void,
): { started: Promise<unknown>; ended: Promise<void> } {
  const progress = new EventTarget();
  async function pump(): Promise<void> {
    for await (const chunk of input) {
      await spool.write(chunk as Uint8Array);
      onCopied((chunk as Uint8Array).length);
      progress.dispatchEvent(new Event('written'));
    }
    await spool.finish();
  }
  const ended = pump();
  return { started: Promise.race([once(progress, 'written'), ended]), ended };
}
