import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { MIB } from '../../log/limits.ts';
import type { LogPlatform, WorkerHandle } from '../../log/platform.ts';
import { createFileSpool } from './file-spool.ts';
import { gunzip } from './gunzip.ts';
import { cacheIndexFolder } from './index-folder.ts';
import { nodeScanHost } from './scan-host.ts';

/** Beyond this, memory is the bottleneck. */
const MAX_WORKERS = 8;

/** A worker runs built code, even when this file is run from source. */
const BUILT_WORKER = import.meta.url.endsWith('.ts') ? '../../../dist/cli/scan-worker.js' : './scan-worker.js';

function startWorker(onCrash: (cause: string) => void): WorkerHandle {
  const worker = new Worker(new URL(BUILT_WORKER, import.meta.url), { execArgv: [] });
  worker.on('error', (error) => onCrash(error.message));
  worker.on('exit', (code) => onCrash(`exit code ${code}`));
  return {
    endpoint: nodeEndpoint(worker),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}

export const nodePlatform: LogPlatform = {
  openBytes: (address) => nodeScanHost.openBytes(address),
  createSpool: createFileSpool,
  gunzip,
  workerCount: Math.min(MAX_WORKERS, availableParallelism()),
  startWorker,
  inline: { host: nodeScanHost, maxBytes: 32 * MIB, nextTask: () => new Promise((resolve) => setImmediate(resolve)) },
  indexes: cacheIndexFolder(),
};
