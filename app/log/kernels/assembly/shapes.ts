import { BACKSLASH, findClosingQuote, findEither, LF, QUOTE, sameBytes, setSpan, setWord, word } from './bytes';

// A node of the tree of shapes is some literal text and then a value, or the record's end. scan/shape-tree.ts writes
// each: 16 bytes that say where the value ends, the literal's length, a bit for each of 16 bytes that it leaves free, and
// the literal.
const LENGTH = 16;
const FREE = 20;
const LITERAL = 24;

const END: u32 = 0;
const QUOTED: u32 = 1;
const UNTIL: u32 = 2;
const BRACKETED: u32 = 3;
const WORD: u32 = 4;
const AMONG: u32 = 5;
const FIXED: u32 = 6;
const FAILED: u32 = 0xffffffff;

// Loaded once for each call: V8 would build a constant vector anew at each use.
const QUOTED_STOPS = <u32>memory.data<u8>([QUOTE, BACKSLASH, LF]);
const NIBBLE_BITS = <u32>memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0, 15]);

function anyOf(at: u32, a: v128, b: v128, c: v128): u64 {
  const block = v128.load(at);
  return <u64>(<u32>i8x16.bitmask(v128.or(v128.or(i8x16.eq(block, a), i8x16.eq(block, b)), i8x16.eq(block, c))));
}

function endOfEscaped(from: u32, end: u32): u32 {
  const close = findClosingQuote(from, end);
  return close < end && findEither(from, close, LF, LF) === close ? close : FAILED;
}

function endOfQuoted(from: u32, end: u32, quote: v128, backslash: v128, feed: v128): u32 {
  // A value is short or of any length. Looking at 48 more bytes at once saves a branch that could not be predicted.
  let hits = anyOf(from, quote, backslash, feed);
  if (!hits) {
    hits = (anyOf(from + 16, quote, backslash, feed) << 16) | (anyOf(from + 32, quote, backslash, feed) << 32);
    hits |= (anyOf(from + 48, quote, backslash, feed) | 0x8000) << 48;
  }
  const special = from + <u32>ctz(hits);
  return load<u8>(special) === QUOTE ? special : endOfEscaped(special, end);
}

/** Each byte of `stops` has, for one low nibble, a bit for each high nibble that makes a stop character. */
function endOfRun(from: u32, end: u32, stops: v128, bits: v128, nibble: v128): u32 {
  let at = from;
  let others: u32 = 0;
  do {
    const block = v128.load(at);
    const low = i8x16.swizzle(stops, v128.and(block, nibble));
    const high = i8x16.swizzle(bits, v128.and(i16x8.shr_u(block, 4), nibble));
    others = i8x16.bitmask(i8x16.eq(v128.and(low, high), i8x16.splat(0)));
    if (others !== 0xffff) break;
    at += 16;
  } while (at < end);
  return others === 0xffff ? at : at + ctz(~others);
}

function startsWord(at: u32): bool {
  const byte = <u32>load<u8>(at);
  return (<u32>((byte | 32) - 97 < 26) | <u32>(byte - 48 < 10) | (byte >> 7)) !== 0;
}

/** A line break ends the run, since it is in no range. */
function endOfAmong(from: u32, lowest: v128, highest: v128): u32 {
  let at = from;
  let among: u32 = 0;
  do {
    const block = v128.load(at);
    among = ctz(~i8x16.bitmask(v128.and(i8x16.ge_u(block, lowest), i8x16.le_u(block, highest))));
    at += among;
  } while (among === 16);
  return at > from ? at : FAILED;
}

function endOfBrackets(from: u32, end: u32, opening: u32): u32 {
  let found = FAILED;
  let depth = 0;
  if (<u32>load<u8>(from) === opening) {
    for (let at = from; at < end; at++) {
      const byte = load<u8>(at);
      if (byte === LF) break;
      if (byte === QUOTE) {
        at = endOfEscaped(at + 1, end);
        if (at >= end) break;
      } else if ((byte | 32) === 123) depth++;
      else if ((byte | 32) === 125 && --depth === 0) {
        found = at + 1;
        break;
      }
    }
  }
  return found;
}

/**
 * Moves the rows that fit a node from `list` to `fitting`, and returns how many it moved. `reached` has each row's place
 * before the node, and `next` gets its place after. No row waits for another, so the processor works on several at once.
 */
function advance(extent: u32, node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  const length = load<u32>(node, LENGTH);
  const free = load<u32>(node, FREE);
  const literal = v128.load(node, LITERAL);
  const a = extent === QUOTED ? v128.load8_splat(QUOTED_STOPS) : v128.load(node);
  const b = extent === QUOTED ? v128.load8_splat(QUOTED_STOPS, 1) : v128.load(NIBBLE_BITS);
  const c = v128.load8_splat(extent === QUOTED ? QUOTED_STOPS + 2 : NIBBLE_BITS + 16);
  const last = list + (count << 2);
  let moved = fitting;
  for (let item = list; item < last; item += 4) {
    const row = load<u32>(item);
    const at = word(reached, row);
    const end = word(ends, row);
    const from = at + length;
    let to = FAILED;
    let same = i8x16.bitmask(i8x16.eq(v128.load(at), literal)) | free;
    if (length > 16) if (from > end || !sameBytes(at + 16, node + LITERAL + 16, length - 16)) same = 0;
    if (same === 0xffff) {
      if (extent === QUOTED) to = endOfQuoted(from, end, a, b, c);
      else if (extent === UNTIL) to = endOfRun(from, end, a, b, c);
      else if (extent === WORD) to = startsWord(from) ? endOfRun(from, end, a, b, c) : FAILED;
      else if (extent === AMONG) to = endOfAmong(from, v128.load8_splat(node), v128.load8_splat(node, 1));
      else if (extent === FIXED) to = from + load<u32>(node);
      else if (extent === BRACKETED) to = endOfBrackets(from, end, load<u8>(node));
      else if (from === end) to = end;
    }
    if (to <= end) {
      setWord(next, row, to);
      store<u32>(moved, row);
      moved += 4;
    } else {
      store<u32>(item - (moved - fitting), row);
    }
  }
  return (moved - fitting) >> 2;
}

// Each extent has a loop of its own, small enough to keep what it needs in registers.

export function passQuoted(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(QUOTED, node, list, count, fitting, reached, next, ends);
}

export function passRun(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(UNTIL, node, list, count, fitting, reached, next, ends);
}

export function passWord(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(WORD, node, list, count, fitting, reached, next, ends);
}

export function passAmong(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(AMONG, node, list, count, fitting, reached, next, ends);
}

export function passFixed(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(FIXED, node, list, count, fitting, reached, next, ends);
}

export function passBrackets(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(BRACKETED, node, list, count, fitting, reached, next, ends);
}

export function passEnd(node: u32, list: u32, count: u32, fitting: u32, reached: u32, next: u32, ends: u32): u32 {
  return advance(END, node, list, count, fitting, reached, next, ends);
}

/** Writes a shape for each of the rows in a list. */
export function setShape(list: u32, count: u32, shapes: u32, shape: u32): void {
  for (let at: u32 = 0; at < count; at++) setWord(shapes, word(list, at), shape);
}

/**
 * Writes a span for each row. `picks` has five words for each shape: for the start and then for the end, an array of the
 * rows' places (0 for an empty span) and how far on from those; and the tag.
 */
export function pickValues(shapes: u32, rows: u32, picks: u32, spans: u32): void {
  for (let row: u32 = 0; row < rows; row++, spans += 12) {
    const pick = picks + word(shapes, row) * 20;
    const places = load<u32>(pick);
    const tag = load<u32>(pick, 16);
    if (!places) setSpan(spans, 0, 0, tag);
    else
      setSpan(spans, word(places, row) + load<u32>(pick, 4), word(load<u32>(pick, 8), row) + load<u32>(pick, 12), tag);
  }
}
