import { LF, sameBytes, setWord, word } from './bytes';

/** The first `length` bytes from `start`, at most 8. */
function firstBytes(start: u32, length: u32): u64 {
  return load<u64>(start) & select<u64>(-1, ((<u64>1) << ((<u64>length) << 3)) - 1, length >= 8);
}

/** Most values are short, and of lengths that no branch could predict, so there is none for up to 16 bytes. */
function hashOf(start: u32, length: u32): u32 {
  const odd = ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
  let hash = (firstBytes(start, length) + length) * odd;
  hash = (rotl(hash, 29) ^ firstBytes(start + 8, <u32>max<i32>(0, length - 8))) * odd;
  for (let at: u32 = 16; at < length; at += 8) hash = (rotl(hash, 29) ^ firstBytes(start + at, length - at)) * odd;
  return <u32>(((hash ^ (hash >> 32)) * odd) >> 32);
}

/**
 * Numbers the different spans from 1, writes each row's number to `codes` (0 for no value) and the first row of each to
 * `firstRows`, and returns how many there are. `table` is room for `slots` words, a power of two above `rows`.
 */
export function findDistinct(spans: u32, rows: u32, table: u32, slots: u32, codes: u32, firstRows: u32): u32 {
  memory.fill(table, 0, slots << 2);
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows; row++) {
    const span = spans + row * 12;
    const tag = load<u32>(span, 8);
    let code: u32 = 0;
    if (tag) {
      const start = load<u32>(span);
      const length = load<u32>(span, 4) - start;
      let slot = hashOf(start, length) & (slots - 1);
      while ((code = word(table, slot))) {
        const other = spans + word(firstRows, code - 1) * 12;
        const otherStart = load<u32>(other);
        const alike = load<u32>(other, 4) - otherStart === length && load<u32>(other, 8) === tag;
        if (alike && sameBytes(start, otherStart, length)) break;
        slot = (slot + 1) & (slots - 1);
      }
      if (!code) {
        setWord(firstRows, count++, row);
        setWord(table, slot, (code = count));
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
