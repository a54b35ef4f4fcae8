import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createWriteStream, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { describeFailure } from '../../protocol/failure.ts';
import { explain } from '../files/disk.ts';
import { spoolFolder } from '../install/folders.ts';

const MAX_SPOOL_BYTES = 64 * 2 ** 30;

async function* bounded(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let bytes = 0;
  for await (const chunk of chunks) {
    if ((bytes += chunk.length) > MAX_SPOOL_BYTES) throw new Error(`It passed ${MAX_SPOOL_BYTES / 2 ** 30} GiB.`);
    yield chunk;
  }
}

/** Copies standard input, as it arrives, to a private file that the helper on this port deletes when it exits. */
export function spoolStdin(port: number): { path: string; begun: Promise<unknown> } {
  const path = join(spoolFolder(port), randomUUID());
  writeFileSync(path, '', { mode: 0o600 });
  const copied = pipeline(process.stdin, bounded, createWriteStream(path)).catch((error: unknown) => {
    console.error(`Stopped reading standard input. ${describeFailure(explain(error, path)).message}`);
    process.exitCode = 1;
  });
  return { path, begun: Promise.race([copied, once(process.stdin, 'readable').catch(() => {})]) };
}
