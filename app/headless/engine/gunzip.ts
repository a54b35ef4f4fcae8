import { MIB } from '../../log/limits.ts';

/** Node's `DecompressionStream` hands over 16 KiB at a time, which costs more than the decoding. */
export async function* gunzip(chunks: AsyncIterable<Uint8Array>, size: number): AsyncGenerator<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import('node:stream'), import('node:zlib')]);
  const decoder = createGunzip({ chunkSize: MIB });
  // A failure destroys the decoder, and so reaches whoever reads it.
  yield* pipeline(chunks, decoder, () => {});
  // zlib stops in silence at a zero after a member, though more members may follow.
  if (decoder.bytesWritten < size) throw new Error('bytes after the last member');
}
