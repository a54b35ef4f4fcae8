import type { Store } from '../../store/store.ts';
import { loadTranscript, type Transcript } from './transcript-store.ts';

const KEY = 'conversation';

export interface TabStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

export interface LastConversation {
  load(): Promise<Transcript | undefined>;
  remember(id: string): void;
}

/** A reloaded tab comes back to its own conversation, and a new one to whichever was shown last. */
export function lastConversation(store: Store, tab: TabStorage | undefined): LastConversation {
  return {
    async load() {
      const id = tab?.getItem(KEY) ?? (await store.get('working', KEY));
      return typeof id === 'string' ? ((await loadTranscript(store, id)) ?? undefined) : undefined;
    },
    remember(id) {
      tab?.setItem(KEY, id);
      // The store shows its own problem.
      store.put('working', KEY, id).catch(() => {});
    },
  };
}
