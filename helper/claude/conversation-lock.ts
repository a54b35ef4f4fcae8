// Keeps a conversation in one place at a time across processes: a helper, and any number of scripted runs.
import { readFileSync, rmSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { createOnce, errorCode } from '../files/disk.ts';
import { stateFolder } from '../install/folders.ts';

/** A lock of any version holds: it is another Inquest's, and must not be taken for a dead one. */
const lockFile = z.object({ pid: z.int(), at: z.number(), by: z.enum(['window', 'script']).catch('window') });
type Holder = z.infer<typeof lockFile>['by'];

const ours = new Set<string>();

const lockPath = (conversation: string): string => join(stateFolder('locks'), conversation);

function livingHolder(path: string): Holder | undefined {
  let lock: z.infer<typeof lockFile> | undefined;
  try {
    lock = lockFile.parse(JSON.parse(readFileSync(path, 'utf8')));
    // After a restart of the machine the number may be another program's, and in a container it may be ours.
    if (lock.at < Date.now() - uptime() * 1000 || (lock.pid === process.pid && !ours.has(path))) return undefined;
    process.kill(lock.pid, 0);
    return lock.by;
  } catch (error) {
    return errorCode(error) === 'EPERM' ? lock?.by : undefined;
  }
}

/** Takes the lock, or says who has it. */
export function lock(conversation: string, by: Holder): Holder | undefined {
  const path = lockPath(conversation);
  while (!createOnce(path, JSON.stringify({ version: 1, pid: process.pid, at: Date.now(), by }))) {
    const holder = livingHolder(path);
    if (holder) return holder;
    rmSync(path, { force: true });
  }
  ours.add(path);
  return undefined;
}

export function unlock(conversation: string): void {
  const path = lockPath(conversation);
  ours.delete(path);
  rmSync(path, { force: true });
}
