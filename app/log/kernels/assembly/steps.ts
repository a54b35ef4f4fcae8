import { setWord, word } from './bytes';

/** Writes `a - b` for each two words, and returns all the bits that the differences have. */
export function subtractWords(a: u32, b: u32, count: u32, out: u32): u32 {
  let bits = i32x4.splat(0);
  let at: u32 = 0;
  for (; at + 4 <= count; at += 4) {
    const steps = i32x4.sub(v128.load(a + (at << 2)), v128.load(b + (at << 2)));
    v128.store(out + (at << 2), steps);
    bits = v128.or(bits, steps);
  }
  const halves = i64x2.extract_lane(bits, 0) | i64x2.extract_lane(bits, 1);
  let all = <u32>(halves | (halves >>> 32));
  for (; at < count; at++) {
    setWord(out, at, word(a, at) - word(b, at));
    all |= word(out, at);
  }
  return all;
}

/**
 * Writes each time's step from the one before, and returns all the bits that their magnitudes have, and the sign if one
 * goes backwards. Returns -1 unless the steps are whole numbers that add up to the times exactly.
 */
export function stepTimes(times: u32, rows: u32, out: u32): i32 {
  let bits = 0;
  let last = load<f64>(times);
  for (let row: u32 = 0; row < rows; row++) {
    const time = load<f64>(times + (row << 3));
    if (!(abs(time - last) < 1e9)) return -1;
    const step = <i32>(time - last);
    if (last + <f64>step !== time) return -1;
    setWord(out, row, step);
    bits |= (step ^ (step >> 31)) | (step & 0x80000000);
    last = time;
  }
  return bits;
}
