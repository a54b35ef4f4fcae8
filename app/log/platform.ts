import type { Endpoint } from 'comlink';
import type { ByteAccess, ByteSource } from './bytes.ts';
import type { MaskSettings } from './log.ts';
import type { ByteAddress } from './source.ts';

export interface Masker {
  mask(text: string): string;
  /** For a value that may be secret by its name alone. */
  maskField(name: string, value: string): string;
  /** Whether the name makes some values secret that would not be by themselves. */
  isSecretName(name: string): boolean;
  /**
   * `mask` changes a record only if it has a run of `runLength` token characters in both cases, or one of `words`, in
   * any case, where what lies `ahead` from the word's start matters.
   */
  hints: { words: string[]; runLength: number; matters(ahead: string): boolean };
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

/** Where the indexes of large files are kept between runs. */
export interface IndexFolder {
  /** Rejects when there is none. */
  read(name: string): Promise<ArrayBuffer>;
  /** All or nothing. */
  write(name: string, parts: Uint8Array<ArrayBuffer>[]): Promise<void>;
  list(): Promise<{ name: string; size: number; modifiedMs: number }[]>;
  remove(name: string): Promise<void>;
  /** The smallest file whose index is kept, instead of the usual. */
  minFileBytes?: number;
}

/** What differs between Node and a browser. */
export interface LogPlatform extends ByteAccess {
  workerCount: number;
  startWorker(onCrash: (cause: string) => void): WorkerHandle;
  /** Lets the caller's thread stand in for one worker, and for all of them on a log of at most `maxBytes`. */
  inline?: { host: ScanHost; maxBytes: number; nextTask(): Promise<void> };
  indexes?: IndexFolder;
  /** Where workers keep the bytes that they have read: ranges that get the same number go to the same one. */
  keeperOf?(byteOffset: number): number;
  /** How long a large file's other ranges wait after its first, so that drawing the first rows has the cores. */
  headStartMs?: number;
  /** For how long a file that was found unchanged is taken to be so, where asking costs a round trip. */
  checkLastsMs?: number;
  /** How much of a file one task reads. */
  segmentBytes?: number;
  /** Instead of the usual limits. */
  runawayMs?: number;
  maxRecords?: number;
}
