import { MIB } from '../../log/limits.ts';

const MAX_WORKERS = 6;
/** What a browser that does not tell is taken to have. */
const USUAL_MEMORY_GIB = 4;

export const WORKER_COUNT = Math.min(MAX_WORKERS, Math.max(1, navigator.hardwareConcurrency));

const { deviceMemory = USUAL_MEMORY_GIB } = navigator as { deviceMemory?: number };

/** The file bytes that each worker keeps: together an eighth of the device's memory, and at most 1 GiB. */
export const KEPT_BYTES_PER_WORKER = Math.floor((Math.min(8, deviceMemory) * 128 * MIB) / WORKER_COUNT);
