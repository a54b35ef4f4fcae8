import { matches, setSpan, SPACE, word } from './bytes';

function sameBits(a: u32, b: u32): u64 {
  return <u64>i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b)));
}

/**
 * Reads the times of the rows, from `row` on, that start like the `length` (at most 48) bytes of `model` but for its
 * seconds and their fraction, and returns the first row that does not. A row's bounds are `stride` words apart. With
 * `whole`, it must end where the model does.
 */
export function readSameMinute(
  starts: u32,
  ends: u32,
  stride: u32,
  row: u32,
  rows: u32,
  model: u32,
  length: u32,
  secondsAt: u32,
  fractionDigits: u32,
  minuteMs: f64,
  whole: bool,
  times: u32,
): u32 {
  const one: u64 = 1;
  const free = ((<u64>3) << secondsAt) | (((one << fractionDigits) - 1) << (secondsAt + 3)) | ~((one << length) - 1);
  let nanosPerUnit: u32 = 1;
  for (let digit = fractionDigits; digit < 9; digit++) nanosPerUnit *= 10;
  for (; row < rows; row++) {
    const start = word(starts, row * stride);
    const room = word(ends, row * stride) - start;
    if (whole ? room !== length : room < length) break;
    let same = free | sameBits(start, model) | (sameBits(start + 16, model + 16) << 16);
    if (length > 32) same |= sameBits(start + 32, model + 32) << 32;
    const tens = <u32>load<u8>(start + secondsAt) - 48;
    const ones = <u32>load<u8>(start + secondsAt, 1) - 48;
    let wrong = <u32>(~same !== 0) | <u32>(tens > 5) | <u32>(ones > 9);
    let fraction: u32 = 0;
    for (let at: u32 = 0; at < fractionDigits; at++) {
      const digit = <u32>load<u8>(start + secondsAt + at, 3) - 48;
      wrong |= <u32>(digit > 9);
      fraction = fraction * 10 + digit;
    }
    if (wrong) break;
    const micros = (fraction * nanosPerUnit) / 1000;
    store<f64>(times + (row << 3), minuteMs + <f64>((tens * 10 + ones) * 1000) + <f64>micros / 1000);
  }
  return row;
}

/**
 * For each row from `row` up to `end`, writes the span from `skip` bytes into it to the start of the `words`th word
 * after that, which must be a letter or a digit. Tag 2 marks a span that was found, and 0 one that was not.
 */
export function findHeaders(starts: u32, ends: u32, row: u32, end: u32, skip: u32, words: u32, spans: u32): void {
  for (; row < end; row++) {
    const from = word(starts, row) + skip;
    const limit = min(word(ends, row), from + 256);
    let left = words;
    let found = limit;
    for (let at = from; at < limit; at += 31) {
      const spaces = matches(v128.load(at), SPACE) | (matches(v128.load(at, 16), SPACE) << 16);
      let wordStarts = (spaces << 1) & ~spaces;
      const count = popcnt(wordStarts);
      if (count >= left) {
        for (; left > 1; left--) wordStarts &= wordStarts - 1;
        found = at + ctz(wordStarts);
        break;
      }
      left -= count;
    }
    const byte = <u32>load<u8>(found);
    const fits = <u32>(found < limit) & (<u32>((byte | 32) - 97 < 26) | <u32>(byte - 48 < 10));
    setSpan(spans + row * 12, from, found, fits << 1);
  }
}
