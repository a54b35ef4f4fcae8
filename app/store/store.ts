import type { ReadableAtom } from 'nanostores';

/** The version of everything a store holds. A store written by a newer Inquest is refused and left untouched. */
export const STORE_VERSION = 1;

export const TABLES = ['settings', 'pairing', 'folders', 'conversations', 'entries', 'working'] as const;
export type Table = (typeof TABLES)[number];

export interface Row {
  key: string;
  value: unknown;
}

export interface KeyRange {
  prefix?: string;
  /** Only keys that sort before this one. */
  before?: string;
  /** Only this many, from the end of the range. */
  last?: number;
}

/**
 * What outlasts a run: IndexedDB in the window, a folder in scripted mode. Values are JSON, apart from the window's
 * file handles, and come back unchecked. Writes take effect in the order they were asked for.
 */
export interface Store {
  /** Why the latest write failed, such as a full disk; null once writing works again. */
  readonly problem: ReadableAtom<string | null>;
  get(table: Table, key: string): Promise<unknown>;
  put(table: Table, key: string, value: unknown): Promise<void>;
  /**
   * Stores what `change` makes of the stored value, with no other window's or process's write in between, and returns
   * it. If `change` throws, nothing is stored.
   */
  update<Value>(table: Table, key: string, change: (stored: unknown) => Value): Promise<Value>;
  delete(table: Table, key: string): Promise<void>;
  deleteAll(table: Table, prefix: string): Promise<void>;
  /** In key order. */
  list(table: Table, range?: KeyRange): Promise<Row[]>;
  count(table: Table, range?: KeyRange): Promise<number>;
  /** Hears what other windows change; after `deleteAll` the key is the prefix. Returns a function that stops it. */
  watch(listener: (table: Table, key: string) => void): () => void;
}

export function newerStoreError(where: string): Error {
  return new Error(`${where} was written by a newer Inquest, so it was left untouched. Update Inquest to open it.`);
}
