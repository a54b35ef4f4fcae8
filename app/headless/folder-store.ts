import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { atom } from 'nanostores';
import { type KeyRange, newerStoreError, type Store, STORE_VERSION, type Table } from '../store/store.ts';

const EXTENSION = '.json';
/** Longer file names are split into folders, since file systems allow 255 bytes a name. */
const NAME_PIECE = /.{1,200}/g;
/** A lock is held for one read and one write, so one this old was left by a process that died. */
const STALE_LOCK_MS = 10_000;
const LOCK_POLL_MS = 5;

/** Scripted mode's store: an owner-only folder with a file for each value, so that processes can share it. */
export function openFolderStore(root: string): Store {
  const problem = atom<string | null>(null);

  // Hexadecimal keeps keys apart on file systems that ignore case.
  const pathOf = (table: Table, key: string): string =>
    join(root, table, ...(Buffer.from(key).toString('hex').match(NAME_PIECE) ?? ['_'])) + EXTENSION;

  function keysIn(table: Table, { prefix = '', before, last }: KeyRange = {}): string[] {
    const folder = join(root, table);
    const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
    const keys = names
      .filter((name) => name.endsWith(EXTENSION))
      .map((name) => Buffer.from(name.slice(0, -EXTENSION.length).replaceAll(/[\\/]/g, ''), 'hex').toString())
      .filter((key) => key.startsWith(prefix) && (before === undefined || key < before))
      .toSorted();
    return keys.slice(Math.max(0, keys.length - (last ?? keys.length)));
  }

  function saving(path: string, work: () => void): void {
    try {
      fs.mkdirSync(join(path, '..'), { recursive: true, mode: 0o700 });
      work();
      problem.set(null);
    } catch (cause) {
      const message = `Could not save in ${root}: ${(cause as Error).message}. Free some space, or set INQUEST_STATE_DIR to a folder that you can write.`;
      problem.set(message);
      throw new Error(message, { cause });
    }
  }

  const write = (path: string, value: unknown): void => saving(path, () => replace(path, value));

  function update<Value>(path: string, change: (stored: unknown) => Value): Value {
    const lock = `${path}.lock`;
    saving(path, () => takeLock(lock));
    try {
      const value = change(read(path));
      write(path, value);
      return value;
    } finally {
      fs.rmSync(lock, { force: true });
    }
  }

  const versionPath = join(root, 'version.json');
  if (!fs.existsSync(versionPath)) write(versionPath, STORE_VERSION);
  if (Number(read(versionPath)) > STORE_VERSION) throw newerStoreError(root);

  return {
    problem,
    get: async (table, key) => read(pathOf(table, key)),
    put: async (table, key, value) => write(pathOf(table, key), value),
    update: async (table, key, change) => update(pathOf(table, key), change),
    delete: async (table, key) => fs.rmSync(pathOf(table, key), { force: true }),
    deleteAll: async (table, prefix) =>
      keysIn(table, { prefix }).forEach((key) => fs.rmSync(pathOf(table, key), { force: true })),
    list: async (table, range) => keysIn(table, range).map((key) => ({ key, value: read(pathOf(table, key)) })),
    count: async (table, range) => keysIn(table, range).length,
    watch: () => () => {},
  };
}

function read(path: string): unknown {
  return fs.existsSync(path) ? JSON.parse(fs.readFileSync(path, 'utf8')) : undefined;
}

function replace(path: string, value: unknown): void {
  const draft = `${path}.${randomUUID()}`;
  try {
    fs.writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
    fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** Blocks while it waits, so that this process's writes stay in order. */
function takeLock(lock: string): void {
  for (;;) {
    try {
      return fs.writeFileSync(lock, '', { flag: 'wx', mode: 0o600 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
    const takenMs = fs.statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - takenMs) > STALE_LOCK_MS) fs.rmSync(lock, { force: true });
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, LOCK_POLL_MS);
  }
}
