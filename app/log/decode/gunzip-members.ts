import { Gunzip } from 'fflate';
import { createCRC32 } from 'hash-wasm';
import { joined } from '../joined.ts';
import { pushThrough, wordOf, WRONG_CHECKSUM, type Packed, type Piece } from './packed.ts';

/** A member ends with its checksum and its length, in four bytes each. */
const TRAILER_BYTES = 8;
/** Enough of the input to hold a trailer, the next member's header and a push. */
const KEPT_BYTES = 256 * 1024;

/** Reads every member, and checks each against its trailer, which the library does not. */
export async function* gunzipMembers(packed: Packed): AsyncGenerator<Piece> {
  const sum = await createCRC32();
  let kept: Uint8Array = new Uint8Array();
  let pushed = 0;
  let length = 0;

  function check(memberEnd: number): void {
    const trailer = kept.subarray(kept.length - (pushed - memberEnd) - TRAILER_BYTES);
    if (wordOf(trailer.subarray(4)) !== length >>> 0) throw new Error('unexpected EOF');
    if (wordOf(trailer) !== Number.parseInt(sum.digest(), 16)) throw new Error(WRONG_CHECKSUM);
    sum.init();
    length = 0;
  }

  yield* pushThrough(packed, (emit) => {
    const gunzip = new Gunzip((bytes) => {
      sum.update(bytes);
      length += bytes.length;
      emit(bytes);
    });
    gunzip.onmember = check;
    return {
      push(chunk, final) {
        kept = joined(Uint8Array, [kept.subarray(-KEPT_BYTES), chunk]);
        pushed += chunk.length;
        gunzip.push(chunk, final);
        if (final) check(pushed);
      },
    };
  });
}
