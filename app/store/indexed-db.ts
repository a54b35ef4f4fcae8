import { type IDBPDatabase, openDB } from 'idb';
import { atom, type WritableAtom } from 'nanostores';
import { type KeyRange, newerStoreError, type Row, type Store, STORE_VERSION, type Table, TABLES } from './store.ts';

const LAST_CHARACTER = '\uffff';

/** Step `n` takes the database from version `n` to `n + 1`. A released step never changes. */
const MIGRATIONS: ((database: IDBPDatabase) => void)[] = [
  (database) => TABLES.forEach((table) => database.createObjectStore(table)),
];

export interface IndexedDbOptions {
  name?: string;
  /** Called when an older window must be closed before this one can upgrade the database. */
  onBlocked?: () => void;
}

export async function openIndexedDbStore({ name = 'inquest', onBlocked }: IndexedDbOptions = {}): Promise<Store> {
  const problem = atom<string | null>(null);
  const database = await connect(name, problem, onBlocked);
  const channel = new BroadcastChannel(`${name}-store`);

  async function write<Result>(table: Table, key: string, change: () => Promise<Result>): Promise<Result> {
    try {
      const result = await change();
      problem.set(null);
      channel.postMessage([table, key]);
      return result;
    } catch (cause) {
      // A closed connection has already said why it closed.
      const message = (isNamed(cause, 'InvalidStateError') && problem.get()) || describeFailedWrite(cause);
      problem.set(message);
      throw new Error(message, { cause });
    }
  }

  async function putIfAbsent(table: Table, key: string, value: unknown): Promise<unknown> {
    const { store, done } = database.transaction(table, 'readwrite');
    const stored: unknown = await store.get(key);
    await Promise.all([stored === undefined && store.put(value, key), done]);
    return stored ?? value;
  }

  async function list(table: Table, range: KeyRange = {}): Promise<Row[]> {
    const { store } = database.transaction(table);
    const keys = (await store.getAllKeys(toKeyRange(range))) as string[];
    const wanted = keys.slice(Math.max(0, keys.length - (range.last ?? keys.length)));
    if (wanted.length === 0) return [];
    const values: unknown[] = await store.getAll(IDBKeyRange.bound(wanted[0], wanted.at(-1)));
    return wanted.map((key, position) => ({ key, value: values[position] }));
  }

  return {
    problem,
    list,
    get: (table, key) => database.get(table, key),
    count: (table, range = {}) => database.count(table, toKeyRange(range)),
    put: async (table, key, value) => {
      await write(table, key, () => database.put(table, value, key));
    },
    putIfAbsent: (table, key, value) => write(table, key, () => putIfAbsent(table, key, value)),
    delete: (table, key) => write(table, key, () => database.delete(table, key)),
    deleteAll: (table, prefix) => write(table, prefix, () => database.delete(table, toKeyRange({ prefix }))),
    watch(listener) {
      const onMessage = ({ data }: MessageEvent<[Table, string]>): void => listener(...data);
      channel.addEventListener('message', onMessage);
      return () => channel.removeEventListener('message', onMessage);
    },
  };
}

async function connect(
  name: string,
  problem: WritableAtom<string | null>,
  blocked?: () => void,
): Promise<IDBPDatabase> {
  try {
    const database = await openDB(name, STORE_VERSION, {
      upgrade: (upgrading, oldVersion) => MIGRATIONS.slice(oldVersion).forEach((migrate) => migrate(upgrading)),
      blocked,
      blocking() {
        database.close();
        problem.set('A newer Inquest opened in another window, so this one can no longer save. Reload it.');
      },
      terminated: () =>
        problem.set('The browser cleared Inquest’s storage, so nothing can be saved. Reload the window.'),
    });
    return database;
  } catch (error) {
    throw isNamed(error, 'VersionError') ? newerStoreError('This browser’s Inquest storage') : error;
  }
}

function toKeyRange({ prefix = '', before = prefix + LAST_CHARACTER }: KeyRange): IDBKeyRange {
  return IDBKeyRange.bound(prefix, before, false, true);
}

function isNamed(error: unknown, name: string): boolean {
  return (error as Error | null)?.name === name;
}

function describeFailedWrite(error: unknown): string {
  return isNamed(error, 'QuotaExceededError')
    ? 'The disk is full, so the latest changes were not saved. Free some space, or export and delete old conversations.'
    : `The latest changes were not saved: ${String(error)}`;
}
