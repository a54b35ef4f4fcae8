import { setWord } from './bytes';

function groupsAt(table: u32, at: u32): u32 {
  return <u32>load<u16>(table + ((<u32>load<u16>(at)) << 1));
}

/**
 * Lists the places where one of many words may start. For each two bytes, `table` has a bit for each of eight groups of
 * words that may start with them, and then one for each group that may have them as its second and third.
 */
export function findWordStarts(table: u32, from: u32, end: u32, out: u32): u32 {
  let count: u32 = 0;
  let a = groupsAt(table, from);
  for (let at = from; at < end; at += 4) {
    const b = groupsAt(table, at + 1);
    const c = groupsAt(table, at + 2);
    const d = groupsAt(table, at + 3);
    const e = groupsAt(table, at + 4);
    if ((a & (b >> 8)) | (b & (c >> 8)) | (c & (d >> 8)) | (d & (e >> 8))) {
      setWord(out, count, at);
      count += <u32>((a & (b >> 8)) !== 0);
      setWord(out, count, at + 1);
      count += <u32>((b & (c >> 8)) !== 0);
      setWord(out, count, at + 2);
      count += <u32>((c & (d >> 8)) !== 0);
      setWord(out, count, at + 3);
      count += <u32>((d & (e >> 8)) !== 0);
    }
    a = e;
  }
  return count;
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

function within(block: v128, first: i8, span: i8): v128 {
  return i8x16.le_u(i8x16.sub(block, i8x16.splat(first)), i8x16.splat(span));
}

/** A bit for each of 16 bytes that is a letter, an underscore, or between `+` and `9`. */
function tokenBits(at: u32): u64 {
  const block = v128.load(at);
  const others = v128.or(within(block, 43, 14), i8x16.eq(block, i8x16.splat(95)));
  return <u64>i8x16.bitmask(v128.or(within(v128.or(block, i8x16.splat(32)), 97, 25), others));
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
