import { matches, setSpan, SPACE, word } from './bytes';

/** Not zero where a byte lies outside the range that the model allows it. */
function outside(at: u32, lowest: v128, above: v128): v128 {
  return i8x16.sub_sat_u(i8x16.sub(v128.load(at), lowest), above);
}

/**
 * Reads the times of the rows, from `row` on, that fit the model, and returns the first row that does not. `model` is the
 * lowest value of each of 48 bytes, and then how far above that each may be. A row's bounds are `stride` words apart. With
 * `whole`, it must be `length` long, and otherwise at least that.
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
  const microDigits = (((<u64>0x0f0f) << 32) | 0x0f0f0f0f) & (((<u64>1) << (<u64>min<u32>(fractionDigits, 6) * 8)) - 1);
  const mostExtra: u32 = whole ? 0 : 0x7fffffff;
  for (let place = row * stride; row < rows; row++, place += stride) {
    const start = word(starts, place);
    if (word(ends, place) - start - length > mostExtra) break;
    let wrong = outside(start, v128.load(model), v128.load(model, 48));
    wrong = v128.or(wrong, outside(start + 16, v128.load(model, 16), v128.load(model, 64)));
    if (v128.any_true(v128.or(wrong, outside(start + 32, v128.load(model, 32), v128.load(model, 80))))) break;
    const seconds = <u32>load<u8>(start + secondsAt) * 10 + <u32>load<u8>(start + secondsAt, 1) - 11 * 48;
    const digits = load<u64>(start + secondsAt, 3) & microDigits;
    const pairs = digits * 10 + (digits >> 8);
    const micros = (<u32>pairs & 0xff) * 10000 + (<u32>(pairs >> 16) & 0xff) * 100 + (<u32>(pairs >> 32) & 0xff);
    store<f64>(times + (row << 3), minuteMs + <f64>(<i32>(seconds * 1000)) + <f64>(<i32>micros) / 1000);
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
