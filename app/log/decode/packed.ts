import type { ByteAccess } from '../bytes.ts';
import { MIB } from '../limits.ts';

/** A compressed file or an archive. */
export interface Packed extends Pick<ByteAccess, 'gunzip'> {
  size: number;
  /** Short only at the end of the file. The bytes may be kept, but not changed. */
  read(this: void, from: number, to: number): Promise<Uint8Array<ArrayBuffer>>;
}

/** Begins the next file of an archive. A lone stream has none. */
export interface MemberStart {
  name: string;
  modifiedMs: number | undefined;
}

export type Piece = MemberStart | Uint8Array;

/** Gives what a container holds, in order, and then throws if any of it is damaged. */
export type Extractor = (packed: Packed) => AsyncIterable<Piece>;

/** Takes a container's bytes in order, and throws where they are damaged. */
export interface Decoder {
  push(chunk: Uint8Array, final: boolean): void;
}

/** It bounds what one push can expand to. */
const PUSH_BYTES = 64 * 1024;

export async function* chunksOf({ size, read }: Packed, chunkBytes = MIB): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < size; at += chunkBytes) yield await read(at, at + chunkBytes);
}

/** Runs a decoder that calls back. What it emitted before it failed is kept. */
export async function* pushThrough(
  packed: Packed,
  open: (emit: (piece: Piece) => void) => Decoder,
): AsyncGenerator<Piece> {
  const pieces: Piece[] = [];
  const decoder = open((piece) => pieces.push(piece));
  try {
    for await (const chunk of chunksOf(packed, PUSH_BYTES)) {
      decoder.push(chunk, false);
      yield* pieces.splice(0);
    }
    decoder.push(new Uint8Array(), true);
  } catch (error) {
    yield* pieces;
    throw error;
  }
  yield* pieces;
}

/** Not every browser can iterate over a stream. */
export async function* drain(stream: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  try {
    for (let next; !(next = await reader.read()).done;) yield next.value;
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** The little-endian number in the first four bytes. */
export const wordOf = (bytes: Uint8Array): number =>
  (bytes[0]! | (bytes[1]! << 8) | (bytes[2]! << 16) | (bytes[3]! << 24)) >>> 0;

export const WRONG_CHECKSUM = 'wrong checksum, so some of its text is not what was logged';
