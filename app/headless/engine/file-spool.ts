import { rmSync } from 'node:fs';
import { mkdtemp, open } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Spool } from '../../log/bytes.ts';
import { SPOOL_PREFIX } from './scan-host.ts';

const folders = new Set<string>();

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true });
  folders.delete(folder);
}

function removeAll(): void {
  folders.forEach(remove);
}

/** A file that only its owner can read, deleted when the process exits if not before. */
export async function createFileSpool(): Promise<Spool> {
  const folder = await mkdtemp(join(tmpdir(), SPOOL_PREFIX));
  if (!process.listeners('exit').includes(removeAll)) process.on('exit', removeAll);
  folders.add(folder);
  const path = join(folder, 'bytes');
  const file = await open(path, 'ax', 0o600);
  return {
    address: { kind: 'path', path },
    write: (bytes) =>
      file.appendFile(bytes).catch((error: Error) => {
        throw new Error(`Cannot write to ${tmpdir()} (${error.message}). Free some space there, or set TMPDIR.`);
      }),
    finish: () => file.close(),
    dispose: () => file.close().finally(() => remove(folder)),
  };
}
