import type { AsyncEntry } from '@napi-rs/keyring';
import { stateFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';

/** Long enough to unlock a keychain that asks for its password. */
const UNLOCK_TIMEOUT_MS = 60_000;

export interface Keychain {
  get(name: string): Promise<string | null>;
  set(name: string, text: string): Promise<void>;
  delete(name: string): Promise<unknown>;
}

async function entry(name: string): Promise<AsyncEntry> {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Left to choose, the library falls back to the kernel's store, which forgets at a reboot.
  return new AsyncEntry('inquest', `${name} ${sha256(stateFolder()).slice(0, 8)}`, {
    linux: { store: 'secret-service' },
  });
}

const timeout = (): AbortSignal => AbortSignal.timeout(UNLOCK_TIMEOUT_MS);

/** Each method rejects on a machine with no keychain. Each state folder has entries of its own. */
export const systemKeychain: Keychain = {
  get: async (name) => (await entry(name)).getPassword(timeout()),
  set: async (name, text) => (await entry(name)).setPassword(text, timeout()),
  delete: async (name) => (await entry(name)).deleteCredential(timeout()),
};
