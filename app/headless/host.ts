import type { LocalHelper } from '../../protocol/messages.ts';

/** What the helper's command line gives scripted mode. */
export interface Host {
  version: string;
  startHelper(options: { claudePath?: string }): Promise<LocalHelper>;
  /** The owner-only folder that takes the place of IndexedDB. */
  storeFolder(): Promise<string>;
}
