import { setWord, word } from './bytes';

/** Writes each row's level: the byte in `byCode` for its code, or where that is 0, the byte in `byShape` for its shape. */
export function lookUpLevels(codes: u32, byCode: u32, shapes: u32, byShape: u32, rows: u32, levels: u32): void {
  for (let row: u32 = 0; row < rows; row++) {
    const code = word(codes, row);
    store<u8>(levels + row, load<u8>(code ? byCode + code : byShape + word(shapes, row)));
  }
}

/** Writes a word for each byte value below `values`: how often it occurs. */
export function countBytes(bytes: u32, length: u32, values: u32, counts: u32): void {
  for (let value: u32 = 0; value < values; value++) {
    const wanted = i8x16.splat(<i8>value);
    let count: u32 = 0;
    for (let at: u32 = 0; at < length; at += 16) {
      const hits = i8x16.bitmask(i8x16.eq(v128.load(bytes + at), wanted));
      count += popcnt(hits & ((1 << min<u32>(16, length - at)) - 1));
    }
    setWord(counts, value, count);
  }
}
