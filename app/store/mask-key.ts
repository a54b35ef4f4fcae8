import type { Store } from './store.ts';

/** This install's key for placeholders, made on first use, so that a placeholder names the same secret every time. */
export async function loadMaskKey(store: Store): Promise<string> {
  return String(await store.putIfAbsent('pairing', 'mask-key', crypto.randomUUID()));
}
