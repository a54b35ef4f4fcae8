import type { Endpoint } from 'comlink';
import type { ByteAccess, ByteSource } from './bytes.ts';
import type { MaskSettings } from './log.ts';
import type { ByteAddress } from './source.ts';

export interface Masker {
  mask(text: string): string;
  /** For a value that may be secret by its name alone. */
  maskField(name: string, value: string): string;
  /** When false, `mask` changes no part of the text. */
  mayHoldSecret(text: string): boolean;
}

/** What a scanner needs of the thread that it runs on. */
export interface ScanHost {
  openBytes(address: ByteAddress): ByteSource;
  loadMasker(settings: MaskSettings): Promise<Masker>;
}

export interface WorkerHandle {
  endpoint: Endpoint;
  /** An idle worker must not keep a process alive. */
  setBusy?(busy: boolean): void;
  terminate(): void;
}

/** What differs between Node and a browser. */
export interface LogPlatform extends ByteAccess {
  workerCount: number;
  startWorker(onCrash: (cause: string) => void): WorkerHandle;
  /** Lets a log of at most `maxBytes` be scanned on the caller's thread, where starting a worker would take longer. */
  inline?: { host: ScanHost; maxBytes: number };
  /** Workers keep the bytes that they have read, so a range should go back to the same one. */
  workersKeepBytes?: boolean;
  /** How much of a file one task reads. */
  segmentBytes?: number;
}
