// Every kernel may read up to 128 bytes past the range that it is given; the caller leaves that room.

export const TAB: u8 = 9;
export const LF: u8 = 10;
export const CR: u8 = 13;
export const SPACE: u8 = 32;
export const QUOTE: u8 = 34;
export const BACKSLASH: u8 = 92;

/** A bit for each of the 16 bytes that equals `byte`. */
export function matches(block: v128, byte: u8): u32 {
  return i8x16.bitmask(i8x16.eq(block, i8x16.splat(byte)));
}

export function matchesIn64(at: u32, byte: u8): u64 {
  const low = matches(v128.load(at), byte) | (matches(v128.load(at, 16), byte) << 16);
  const high = matches(v128.load(at, 32), byte) | (matches(v128.load(at, 48), byte) << 16);
  return <u64>low | ((<u64>high) << 32);
}

export function word(array: u32, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

export function setWord(array: u32, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}

/** A span is three words: start, end and a tag that says how to decode it. Tag 0 means that there is no value. */
export function setSpan(span: u32, start: u32, end: u32, tag: u32): void {
  store<u32>(span, start);
  store<u32>(span, end, 4);
  store<u32>(span, tag, 8);
}

/** A bit for each of the 16 bytes that are the same in both places. */
function sameBits(a: u32, b: u32): u32 {
  return i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b)));
}

export function sameBytes(a: u32, b: u32, length: u32): bool {
  let at: u32 = 0;
  while (at + 16 < length && sameBits(a + at, b + at) === 0xffff) at += 16;
  return at + ctz(~sameBits(a + at, b + at)) >= length;
}

/** The first position of either byte, or `end`. */
export function findEither(from: u32, end: u32, a: u8, b: u8): u32 {
  let at = from;
  for (; at < end; at += 16) {
    const block = v128.load(at);
    const hits = i8x16.bitmask(v128.or(i8x16.eq(block, i8x16.splat(a)), i8x16.eq(block, i8x16.splat(b))));
    if (hits) {
      at += ctz(hits);
      break;
    }
  }
  return min(at, end);
}

/** The first double quote that no backslash escapes, or `end`. */
export function findClosingQuote(from: u32, end: u32): u32 {
  let at = findEither(from, end, QUOTE, BACKSLASH);
  while (at < end && load<u8>(at) === BACKSLASH) at = findEither(at + 2, end, QUOTE, BACKSLASH);
  return at;
}
