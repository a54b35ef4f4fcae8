import { setWord, word } from './bytes';

function fits(at: u32, needle: u32, ignored: u32, length: u32): bool {
  let done: u32 = 0;
  let same: u32 = 0;
  do {
    const block = v128.or(v128.load(at + done), v128.load(ignored + done));
    same = ctz(~i8x16.bitmask(i8x16.eq(block, v128.load(needle + done))));
    done += same;
  } while (same === 16 && done < length);
  return done >= length;
}

/**
 * Lists the rows that hold the needle. The bits set in each byte of `ignored` are set in the needle and do not count,
 * which is how case is ignored. Only places where the needle's bytes at `probeA` and `probeB` fit are looked at.
 */
export function findLiteral(
  needle: u32,
  ignored: u32,
  length: u32,
  probeA: u32,
  probeB: u32,
  starts: u32,
  ends: u32,
  rows: u32,
  out: u32,
): u32 {
  if (rows === 0) return 0;
  const wantA = v128.load8_splat(needle + probeA);
  const wantB = v128.load8_splat(needle + probeB);
  const skipA = v128.load8_splat(ignored + probeA);
  const skipB = v128.load8_splat(ignored + probeB);
  const end = word(ends, rows - 1);
  let count: u32 = 0;
  let row: u32 = 0;
  let at = word(starts, 0);
  while (at + length <= end) {
    const a = at + probeA;
    const b = at + probeB;
    const low = v128.and(i8x16.eq(v128.or(v128.load(a), skipA), wantA), i8x16.eq(v128.or(v128.load(b), skipB), wantB));
    const high = v128.and(
      i8x16.eq(v128.or(v128.load(a, 16), skipA), wantA),
      i8x16.eq(v128.or(v128.load(b, 16), skipB), wantB),
    );
    let next = at + 32;
    if (v128.any_true(v128.or(low, high))) {
      for (let hits = i8x16.bitmask(low) | (i8x16.bitmask(high) << 16); hits; hits &= hits - 1) {
        const hit = at + ctz(hits);
        if (hit + length > end || !fits(hit, needle, ignored, length)) continue;
        while (word(ends, row) < hit + length) row++;
        if (hit < word(starts, row)) continue;
        setWord(out, count++, row);
        next = word(ends, row);
        break;
      }
    }
    at = next;
  }
  return count;
}
