import { setWord } from './bytes';

function groupsAt(tables: u32, at: u32): u64 {
  const first = load<u64>(tables + ((<u32>load<u8>(at)) << 3));
  const second = load<u64>(tables + ((<u32>load<u8>(at, 1)) << 3), 2048);
  return first & second & load<u64>(tables + ((<u32>load<u8>(at, 2)) << 3), 4096);
}

/**
 * Lists the places where one of many words may start. `tables` holds, for each of three positions and each byte, a bit
 * for each group of words that may have this byte there.
 */
export function findWordStarts(tables: u32, from: u32, end: u32, out: u32): u32 {
  let count: u32 = 0;
  for (let at = from; at < end; at += 4) {
    if (!(groupsAt(tables, at) | groupsAt(tables, at + 1) | groupsAt(tables, at + 2) | groupsAt(tables, at + 3)))
      continue;
    for (let hit = at; hit < min(at + 4, end); hit++) if (groupsAt(tables, hit)) setWord(out, count++, hit);
  }
  return count;
}

function within(block: v128, first: v128, span: v128): v128 {
  return i8x16.le_u(i8x16.sub(block, first), span);
}

function inToken(byte: u32): bool {
  return (byte | 32) - 97 < 26 || byte - 47 < 11 || byte === 95 || byte === 43 || byte === 45;
}

/** Lists the runs of `A-Za-z0-9_+/-` that have letters of both cases and at least `length` bytes, which is 24 or more. */
export function findMixedRuns(from: u32, end: u32, length: u32, out: u32): u32 {
  let count: u32 = 0;
  let at = from;
  while (at < end) {
    // Such a run covers one of these overlapping windows.
    const block = v128.load(at);
    const letters = within(v128.or(block, i8x16.splat(32)), i8x16.splat(97), i8x16.splat(25));
    const others = v128.or(within(block, i8x16.splat(43), i8x16.splat(14)), i8x16.eq(block, i8x16.splat(95)));
    let next = at + 8;
    if (i8x16.all_true(v128.or(letters, others))) {
      let start = at;
      while (start > from && inToken(load<u8>(start - 1))) start--;
      let cases: u32 = 0;
      let stop = start;
      for (; stop < end && inToken(load<u8>(stop)); stop++) {
        const byte = <u32>load<u8>(stop);
        cases |= <u32>(byte - 65 < 26) | ((<u32>(byte - 97 < 26)) << 1);
      }
      if (cases === 3 && stop - start >= length) setWord(out, count++, start);
      next = max(next, stop);
    }
    at = next;
  }
  return count;
}
