import { setWord } from './bytes';

function pairAt(table: u32, at: u32): u64 {
  return load<u64>(table + ((<u32>load<u16>(at)) << 3));
}

function noteStarts(groups: u64, at: u32, out: u32): u32 {
  store<u32>(out, at);
  out += (<u32>((groups & 0xff) !== 0xff)) << 2;
  store<u32>(out, at + 1);
  return out + ((<u32>((groups & 0xff00) !== 0xff00)) << 2);
}

/**
 * Lists the places where one of many words may start, reading two bytes at a time. For each such pair, `table` has 16
 * bits for it being the first, the second and the third pair of a word. A bit is set if no word of some group allows that:
 * eight groups that start at a pair's first byte, then eight that start at its second.
 */
export function findWordStarts(table: u32, from: u32, end: u32, out: u32): u32 {
  let next = out;
  let state = (pairAt(table, from) << 16) | pairAt(table, from + 2);
  for (let at = from; at < end; at += 8) {
    const early = (state << 32) | (pairAt(table, at + 4) << 16) | pairAt(table, at + 6);
    state = (early << 32) | (pairAt(table, at + 8) << 16) | pairAt(table, at + 10);
    if (<u32>((early & state) >> 32) !== 0xffffffff) {
      next = noteStarts(early >> 48, at, next);
      next = noteStarts(early >> 32, at + 2, next);
      next = noteStarts(state >> 48, at + 4, next);
      next = noteStarts(state >> 32, at + 6, next);
    }
  }
  return (next - out) >> 2;
}

/** Copies `length` bytes, a multiple of 16, from each place to `out`, with `?` for any byte that is not ASCII. */
export function gatherAscii(places: u32, count: u32, length: u32, out: u32): void {
  for (let i: u32 = 0; i < count; i++) {
    const place = load<u32>(places + (i << 2));
    for (let at: u32 = 0; at < length; at += 16) {
      const block = v128.load(place + at);
      v128.store(out + i * length + at, v128.bitselect(i8x16.splat(63), block, i8x16.lt_s(block, i8x16.splat(0))));
    }
  }
}

/** A bit for each of 16 bytes that may be in a token: ASCII from `+` on, but for `:;<=>?`. */
function tokenBits(at: u32): u64 {
  const block = v128.load(at);
  const notColonLike = i8x16.gt_s(i8x16.add(block, i8x16.splat(70)), i8x16.splat(-123));
  return <u64>i8x16.bitmask(v128.and(i8x16.gt_s(block, i8x16.splat(42)), notColonLike));
}

function inToken(byte: u32): bool {
  return (byte | 32) - 97 < 26 || byte - 47 < 11 || byte === 95 || byte === 43 || byte === 45;
}

/** Lists the runs of `A-Za-z0-9_+/-` that have letters of both cases and at least `length` bytes, which is 24 or more. */
export function findMixedRuns(from: u32, end: u32, length: u32, out: u32): u32 {
  let count: u32 = 0;
  let previous: u64 = 0;
  let done = from;
  for (let at = from; at < end; at += 32) {
    // The 32 bytes before `at` and the 32 from it; then a bit for each start of 24 in a row.
    previous = (previous >> 32) | (tokenBits(at) << 32) | (tokenBits(at + 16) << 48);
    let runs = previous & (previous >> 1);
    runs &= runs >> 2;
    runs &= runs >> 4;
    runs &= (runs >> 8) & (runs >> 16);
    for (; runs; runs &= runs - 1) {
      const start = at - 32 + <u32>ctz(runs);
      if (start < done) continue;
      let cases: u32 = 0;
      for (done = start; done < end && inToken(load<u8>(done)); done++) {
        const byte = <u32>load<u8>(done);
        cases |= <u32>(byte - 65 < 26) | ((<u32>(byte - 97 < 26)) << 1);
      }
      if (cases === 3 && done - start >= length) setWord(out, count++, start);
    }
  }
  return count;
}
