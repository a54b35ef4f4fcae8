import type { LogPlatform } from '../../log/platform.ts';
import { openBrowserBytes } from './browser-bytes.ts';
import { WORKER_COUNT } from './budget.ts';
import { opfsIndexes } from './opfs-indexes.ts';
import { createOpfsSpool, removeAbandonedSpools } from './opfs-spool.ts';
import { stripeAt } from './stripes.ts';

// Where there is no private file system, there is nothing to remove either.
removeAbandonedSpools().catch(() => undefined);

export const browserPlatform: LogPlatform = {
  openBytes: openBrowserBytes,
  createSpool: createOpfsSpool,
  workerCount: WORKER_COUNT,
  keeperOf: (byteOffset) => stripeAt(byteOffset).number,
  headStartMs: 100,
  checkLastsMs: 250,
  indexes: opfsIndexes,
  startWorker(onCrash) {
    const worker = new Worker(new URL('./scan-worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', (event) => onCrash(event.message || 'it could not start'));
    return { endpoint: worker, terminate: () => worker.terminate() };
  },
};
