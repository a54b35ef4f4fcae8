import { chunksOf, drain, wordOf, type Packed } from './packed.ts';

/** By the platform's own decoder. It fails on a file that it cannot vouch for. */
export function quickGunzip(packed: Packed): AsyncIterable<Uint8Array> {
  return packed.gunzip?.(chunksOf(packed), packed.size) ?? singleMember(packed);
}

/** Browsers differ on what follows a first member, so the length at the file's end must be that of the whole text. */
async function* singleMember(packed: Packed): AsyncGenerator<Uint8Array> {
  const chunks = chunksOf(packed, 64 * 1024);
  const input = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  let written = 0;
  for await (const bytes of drain(input.pipeThrough(new DecompressionStream('gzip')))) {
    written += bytes.length;
    yield bytes;
  }
  if (wordOf(await packed.read(packed.size - 4, packed.size)) !== written >>> 0) throw new Error('several members');
}
