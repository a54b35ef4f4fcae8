import type { Store } from './store.ts';

/** This install's key for placeholders, made on first use, so that a placeholder names the same secret every time. */
export async function loadMaskKey(store: Store): Promise<string> {
  const key = await store.get('pairing', 'mask-key');
  if (typeof key === 'string') return key;
  return store.update('pairing', 'mask-key', (stored) => (typeof stored === 'string' ? stored : crypto.randomUUID()));
}
