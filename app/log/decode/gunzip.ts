import { joined } from '../joined.ts';
import type { Expander } from './containers.ts';

type Write = (bytes: Uint8Array) => void;

/** A member ends with its checksum and its length, in four bytes each. */
const TRAILER_BYTES = 8;
/** Enough of the input to hold a trailer, the next member's header and a step. */
const KEPT_BYTES = 256 * 1024;

const wordAt = (bytes: Uint8Array, at: number): number =>
  bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24);

/** The platform's own. Platforms differ on what follows a first member, so it fails on anything but one whole member. */
export function nativeGunzip(write: Write): Expander {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  const reader = readable.getReader();
  let written = 0;
  let lastWord = 0;
  async function drain(): Promise<void> {
    try {
      for (let next; !(next = await reader.read()).done; written += next.value.length) write(next.value);
    } catch (error) {
      await reader.cancel().catch(() => {});
      throw error;
    }
  }
  const draining = drain();
  draining.catch(() => {});
  return {
    async push(chunk, final) {
      for (const byte of chunk.subarray(-4)) lastWord = (lastWord >>> 8) | (byte << 24);
      const pushing = final ? writer.close() : writer.write(chunk as Uint8Array<ArrayBuffer>);
      await Promise.race([draining, pushing.catch(() => draining)]);
      if (!final) return;
      await draining;
      if (lastWord !== (written | 0)) throw new Error('more than one member');
    },
  };
}

/** Reads every member, and checks each against its trailer, which the library does not. */
export async function checkedGunzip(write: Write): Promise<Expander> {
  const { Gunzip, ZipPassThrough } = await import('fflate');
  // A zip entry has the same checksum, and this is the library's one way to it.
  const newSum = (): InstanceType<typeof ZipPassThrough> => Object.assign(new ZipPassThrough(''), { ondata() {} });
  let sum = newSum();
  let kept: Uint8Array = new Uint8Array();
  let pushed = 0;
  const gunzip = new Gunzip((bytes) => {
    sum.push(bytes);
    write(bytes);
  });
  function check(memberEnd: number): void {
    const at = kept.length - (pushed - memberEnd) - TRAILER_BYTES;
    sum.push(new Uint8Array(), true);
    if (wordAt(kept, at + 4) !== (sum.size | 0)) throw new Error('unexpected EOF');
    if (wordAt(kept, at) !== (sum.crc | 0))
      throw new Error('wrong checksum, so some of its text is not what was logged');
    sum = newSum();
  }
  gunzip.onmember = check;
  return {
    push(chunk, final) {
      kept = joined(Uint8Array, [kept.subarray(-KEPT_BYTES), chunk]);
      pushed += chunk.length;
      gunzip.push(chunk, final);
      if (final) check(pushed);
    },
  };
}
