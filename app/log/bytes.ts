import type { ByteAddress } from './source.ts';

/** Random access to a file. Failures reject with a message that names the cause and the next step. */
export interface ByteSource {
  /** How the file stands now. */
  stat(): Promise<ByteStat>;
  /** Fills `into` from `position` on, and gives the count of bytes, which is short only at the end of the file. */
  read(into: Uint8Array, position: number): Promise<number>;
  /** Announces that this whole range is about to be read, for a source that gains by fetching and keeping it. */
  expect?(from: number, to: number): Promise<void>;
  /**
   * An address that means this very file until `close`, whatever takes its name. After a rotation `stat` then goes on
   * telling of this file until it has been still for a moment, so that its last lines are not missed.
   */
  pin?(): ByteAddress;
  close(): void;
}

export interface ByteStat {
  size: number;
  /** Absent when unknown. */
  modifiedMs?: number;
  /** Changes when another file takes this one's name. */
  identity?: string;
  /** It is a spool, so nothing about it is worth keeping. */
  temporary?: boolean;
}

/** A private temporary file. What `write` has accepted can be read at `address`, while more is being written. */
export interface Spool {
  address: ByteAddress;
  write(bytes: Uint8Array): Promise<void>;
  /** Nothing more will be written. */
  finish(): Promise<void>;
  /** Deletes it. */
  dispose(): Promise<void>;
}

/** How a platform reaches bytes. */
export interface ByteAccess {
  openBytes(address: ByteAddress): ByteSource;
  createSpool(): Promise<Spool>;
  /** Where there is a faster way than `DecompressionStream`. It throws unless all `size` bytes are sound. */
  gunzip?(this: void, chunks: AsyncIterable<Uint8Array>, size: number): AsyncIterable<Uint8Array>;
}

/** The bytes from `from` up to `to`, or up to the end of the file if that comes first. */
export async function readRange(source: ByteSource, from: number, to: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(Math.max(0, to - from));
  return bytes.subarray(0, await source.read(bytes, from));
}

export class FileChangedError extends Error {
  constructor() {
    super('The file changed while it was being read. Open it again.');
  }
}
