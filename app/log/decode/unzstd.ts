import { Decompress } from 'fzstd';
import { createXXHash64 } from 'hash-wasm';
import { wordOf, WRONG_CHECKSUM, type Packed } from './packed.ts';

const FRAME_MAGIC = 0xfd_2f_b5_28;
/** Its last four bits are free. */
const SKIPPABLE_MAGIC = 0x18_4d_2a_50;
const BLOCK_HEADER_BYTES = 3;
const CHECKSUM_BYTES = 4;
const REPEATED_BYTE_BLOCK = 1;

/** The library checks no checksum and does not say where a frame ends, so the frames are walked here, by RFC 8878. */
export async function* unzstd({ size, read }: Packed): AsyncGenerator<Uint8Array> {
  const sum = await createXXHash64();
  let at = 0;
  async function take(length: number): Promise<Uint8Array> {
    if (at + length > size) throw new Error('unexpected EOF');
    return read(at, (at += length));
  }

  while (at < size) {
    let pushed = at;
    const magic = wordOf(await take(4));
    if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
      const length = wordOf(await take(4));
      at += length;
      continue;
    }
    if (magic !== FRAME_MAGIC) throw new Error('invalid frame');
    const descriptor = (await take(1))[0]!;
    const hasChecksum = (descriptor & 4) !== 0;
    at += bytesAfter(descriptor);

    const blocks: Uint8Array[] = [];
    const decoder = new Decompress((bytes) => blocks.push(bytes.slice()));
    sum.init();
    for (let last = false; !last; pushed = at) {
      const header = wordOf(await take(BLOCK_HEADER_BYTES));
      last = (header & 1) === 1;
      await take(((header >> 1) & 3) === REPEATED_BYTE_BLOCK ? 1 : header >> 3);
      decoder.push(await read(pushed, at), false);
      // The library waits for a checksum's bytes, though it ignores them.
      if (last) decoder.push(new Uint8Array(hasChecksum ? CHECKSUM_BYTES : 0), true);
      for (const block of blocks.splice(0)) {
        if (hasChecksum) sum.update(block);
        yield block;
      }
    }
    if (hasChecksum && wordOf(await take(CHECKSUM_BYTES)) !== Number.parseInt(sum.digest().slice(-8), 16)) {
      throw new Error(WRONG_CHECKSUM);
    }
  }
  if (at > size) throw new Error('unexpected EOF');
}

/** The rest of a frame's header: its window's size, its dictionary's id and its content's size. */
function bytesAfter(descriptor: number): number {
  const singleSegment = (descriptor >> 5) & 1;
  return 1 - singleSegment + [0, 1, 2, 4][descriptor & 3]! + [singleSegment, 2, 4, 8][descriptor >> 6]!;
}
