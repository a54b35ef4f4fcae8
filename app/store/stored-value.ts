import { atom, type ReadableAtom } from 'nanostores';
import type { ZodType } from 'zod';
import type { Store } from './store.ts';

export interface StoredValue<Value> {
  /** Follows changes made here and in other windows. */
  readonly value: ReadableAtom<Value>;
  /** Takes effect at once; the promise settles when it is stored. */
  update(change: Partial<Value>): Promise<void>;
}

/** An object in the settings table. The schema must give a default, with `catch`, for whatever is absent or invalid. */
export async function openStoredValue<Value extends object>(
  store: Store,
  key: string,
  schema: ZodType<Value>,
): Promise<StoredValue<Value>> {
  const read = (stored: unknown): Value => schema.safeParse(stored).data ?? schema.parse({});
  const load = async (): Promise<Value> => read(await store.get('settings', key));
  const value = atom<Value>(await load());
  store.watch((table, changedKey) => {
    if (table === 'settings' && changedKey === key) void load().then((loaded) => value.set(loaded));
  });
  return {
    value,
    async update(change) {
      value.set({ ...value.get(), ...change });
      await store.update('settings', key, (stored) => ({ ...read(stored), ...change }));
    },
  };
}
