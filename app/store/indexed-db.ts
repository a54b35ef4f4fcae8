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

  /** The latest `put` of each key, until it is stored. One that failed is tried again when another write succeeds. */
  const unsaved = new Map<string, { failed: boolean; again(): Promise<void> }>();
  const placeOf = (table: Table, key: string): string => `${table} ${key}`;

  async function write<Result>(table: Table, key: string, change: () => Promise<Result>): Promise<Result> {
    let result: Result;
    try {
      result = await change();
    } catch (cause) {
      if (!(cause instanceof DOMException)) throw cause;
      // A closed connection has already said why it closed.
      const message = (isNamed(cause, 'InvalidStateError') && problem.get()) || describeFailedWrite(cause);
      problem.set(message);
      throw new Error(message, { cause });
    }
    channel.postMessage([table, key]);
    const failed = [...unsaved.values()].filter((attempt) => attempt.failed);
    if (failed.length === 0) problem.set(null);
    for (const attempt of failed) attempt.again().catch(() => {});
    return result;
  }

  async function put(table: Table, key: string, value: unknown): Promise<void> {
    const place = placeOf(table, key);
    const attempt = { failed: false, again: () => put(table, key, value) };
    unsaved.set(place, attempt);
    try {
      await write(table, key, () => database.put(table, value, key));
    } catch (error) {
      attempt.failed = isNamed((error as Error).cause, 'QuotaExceededError');
      throw error;
    } finally {
      if (!attempt.failed && unsaved.get(place) === attempt) unsaved.delete(place);
    }
  }

  async function update<Value>(table: Table, key: string, change: (stored: unknown) => Value): Promise<Value> {
    const { store, done } = database.transaction(table, 'readwrite');
    const changed = store.get(key).then(async (stored) => {
      const value = change(stored);
      await store.put(value, key);
      return value;
    });
    return (await Promise.all([changed, done]))[0];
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
    put,
    update: (table, key, change) => write(table, key, () => update(table, key, change)),
    delete(table, key) {
      unsaved.delete(placeOf(table, key));
      return write(table, key, () => database.delete(table, key));
    },
    deleteAll(table, prefix) {
      for (const place of unsaved.keys()) if (place.startsWith(placeOf(table, prefix))) unsaved.delete(place);
      return write(table, prefix, () => database.delete(table, toKeyRange({ prefix })));
    },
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
