import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { atom } from 'nanostores';
import { type KeyRange, newerStoreError, type Store, STORE_VERSION, type Table } from '../store/store.ts';

const EXTENSION = '.json';
/** Longer file names are split into folders, since file systems allow 255 bytes a name. */
const NAME_PIECE = /.{1,200}/g;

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

  function write(path: string, value: unknown, publish: (draft: string, path: string) => void): void {
    const draft = `${path}.${randomUUID()}`;
    try {
      fs.mkdirSync(join(path, '..'), { recursive: true, mode: 0o700 });
      fs.writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
      publish(draft, path);
      problem.set(null);
    } catch (cause) {
      const message = `Could not save in ${root}: ${(cause as Error).message}. Free some space, or set INQUEST_STATE_DIR to a folder that you can write.`;
      problem.set(message);
      throw new Error(message, { cause });
    } finally {
      if (fs.existsSync(draft)) fs.rmSync(draft);
    }
  }

  function readOrCreate(path: string, value: unknown): unknown {
    if (!fs.existsSync(path)) write(path, value, linkUnlessTaken);
    return read(path);
  }

  if (Number(readOrCreate(join(root, 'version.json'), STORE_VERSION)) > STORE_VERSION) throw newerStoreError(root);

  return {
    problem,
    get: async (table, key) => read(pathOf(table, key)),
    put: async (table, key, value) => write(pathOf(table, key), value, fs.renameSync),
    putIfAbsent: async (table, key, value) => readOrCreate(pathOf(table, key), value),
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

/** When two processes race, the first value stays. */
function linkUnlessTaken(draft: string, path: string): void {
  try {
    fs.linkSync(draft, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
