import type { LocalHelper } from '../../protocol/messages.ts';
import type { Disk } from '../workspace/log-request.ts';

/** What the helper's command line gives scripted mode. */
export interface Host {
  version: string;
  /** For commands that only read the files that they were given, and so need no helper. */
  disk: Disk;
  /** The real path that each has, or would have if it were created. */
  realPaths(paths: string[]): Promise<string[]>;
  startHelper(options: { claudePath?: string }): Promise<LocalHelper>;
  /** The owner-only folder that takes the place of IndexedDB. */
  storeFolder(): Promise<string>;
}
