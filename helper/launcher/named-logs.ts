import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { accessSync, constants, createWriteStream, openSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { basename, join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { describeFailure } from '../../protocol/failure.ts';
import type { Launch } from '../../protocol/pairing.ts';
import { explain } from '../files/disk.ts';
import { spoolFolder } from '../install/folders.ts';

const MAX_SPOOL_BYTES = 64 * 2 ** 30;

type Log = Launch['logs'][number];

export type NamedLog = Log | { kind: 'stream'; name: string; open(): Readable };

/** What one argument of the launcher names. A mistake is refused in the terminal, before a window opens. */
export function namedLog(named: string): NamedLog {
  if (named === '-') return { kind: 'stream', name: 'stdin', open: () => process.stdin };
  if (/^https?:\/\//i.test(named)) {
    const url = URL.parse(named);
    if (url && !url.username && !url.password) return { kind: 'cluster', path: named, name: url.host + url.pathname };
    throw new Error('Give a cluster as https://host:port/index, with no password in it: the window asks for that.');
  }
  try {
    const stats = statSync(named);
    const name = basename(resolve(named));
    accessSync(named, constants.R_OK);
    if (stats.isFIFO()) {
      // As a socket, since a file stream that waits on a pipe keeps the process from exiting.
      const open = (): Readable => new Socket({ fd: openSync(named, constants.O_NONBLOCK), writable: false });
      return { kind: 'stream', name: `pipe ${name}`, open };
    }
    if (!stats.isFile() && !stats.isDirectory()) throw new Error(`${named} is not a file. Pipe it to \`inquest -\`.`);
    return { kind: stats.isFile() ? 'file' : 'folder', path: realpathSync.native(named), name };
  } catch (error) {
    throw explain(error, named);
  }
}

async function* bounded(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > MAX_SPOOL_BYTES) throw new Error(`It passed ${MAX_SPOOL_BYTES / 2 ** 30} GiB.`);
    yield chunk;
  }
}

/** Copies a stream, as it arrives, to a private file that the helper on this port deletes when it exits. */
export function spooled(log: NamedLog, port: number): { log: Log; begun?: Promise<unknown> } {
  if (log.kind !== 'stream') return { log };
  const path = join(spoolFolder(port), randomUUID());
  writeFileSync(path, '', { mode: 0o600 });
  const input = log.open();
  const copied = pipeline(input, bounded, createWriteStream(path)).catch((error: unknown) => {
    console.error(`inquest: Stopped reading ${log.name}. ${describeFailure(explain(error, path)).message}`);
    process.exitCode = 1;
  });
  const begun = Promise.race([copied, once(input, 'readable').catch(() => copied)]);
  return { log: { kind: 'file', path, name: log.name }, begun };
}
