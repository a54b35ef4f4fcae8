import { LF, sameBytes, setSpan, setWord, word } from './bytes';

/** Read from `32 - length` on, it keeps the first `length` of 32 bytes. */
// oxfmt-ignore
const KEEP = <u32>memory.data<i64>([-1, -1, -1, -1, 0, 0, 0, 0]);

function mixed(hash: u64, low: v128, high: v128): u64 {
  const odd = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
  const both = i32x4.add(low, i32x4.mul(high, i32x4.splat(0x2c1b3c6d)));
  const first = (hash ^ <u64>i64x2.extract_lane(both, 0)) * odd;
  return (rotl(first, 29) ^ <u64>i64x2.extract_lane(both, 1)) * odd;
}

/**
 * Numbers the different spans from 1, writes each row's number to `codes` (0 for no value) and the first row of each to
 * `firstRows`, and returns how many there are. `table` is room for 2 ** `slotBits` slots, each a span and its number. It
 * gives up with -1 when over three quarters of them are needed.
 */
export function findDistinct(spans: u32, rows: u32, table: u32, slotBits: u32, codes: u32, firstRows: u32): i32 {
  const tableBytes: u32 = 16 << slotBits;
  memory.fill(table, 0, tableBytes);
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows; row++, spans += 12) {
    const tag = load<u32>(spans, 8);
    let code: u32 = 0;
    if (tag) {
      const start = load<u32>(spans);
      const length = load<u32>(spans, 4) - start;
      // Most values are short, and of lengths that no branch could predict, so there is none for up to 32 bytes.
      const keep = KEEP + 32 - min<u32>(length, 32);
      const low = v128.and(v128.load(start), v128.load(keep));
      const high = v128.and(v128.load(start, 16), v128.load(keep, 16));
      let hash = mixed(0, low, high);
      for (let at: u32 = 32; at < length; at += 32) {
        const from = start + min(at, length - 32);
        hash = mixed(rotl(hash, 29), v128.load(from), v128.load(from, 16));
      }
      for (let place = (<u32>(hash >> <u64>(64 - slotBits))) << 4; ; place = (place + 16) & (tableBytes - 1)) {
        const slot = table + place;
        code = load<u32>(slot, 12);
        if (!code) {
          if (count === (tableBytes >> 6) * 3) return -1;
          setWord(firstRows, count++, row);
          setSpan(slot, start, length, tag);
          store<u32>(slot, (code = count), 12);
          break;
        }
        const other = load<u32>(slot);
        const otherLow = v128.and(v128.load(other), v128.load(keep));
        const otherHigh = v128.and(v128.load(other, 16), v128.load(keep, 16));
        if (v128.any_true(v128.or(v128.xor(low, otherLow), v128.xor(high, otherHigh)))) continue;
        if ((load<u32>(slot, 4) ^ length) | (load<u32>(slot, 8) ^ tag)) continue;
        if (length <= 32 || sameBytes(start + 32, other + 32, length - 32)) break;
      }
    }
    setWord(codes, row, code);
  }
  return count;
}

/** Copies these rows' spans to `out`, each followed by a line feed, and returns where they end. */
export function gatherSpans(spans: u32, rowList: u32, count: u32, out: u32): u32 {
  for (let i: u32 = 0; i < count; i++) {
    const span = spans + word(rowList, i) * 12;
    const start = load<u32>(span);
    const length = load<u32>(span, 4) - start;
    for (let at: u32 = 0; at < length; at += 16) v128.store(out + at, v128.load(start + at));
    store<u8>(out + length, LF);
    out += length + 1;
  }
  return out;
}
