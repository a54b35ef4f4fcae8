import { BACKSLASH, findClosingQuote, findEither, LF, QUOTE, sameBytes, setSpan, setWord, word } from './bytes';

// Shapes form a tree. Each node is some literal text and then a value, or the record's end. scan/shape-tree.ts writes
// the nodes: 16 bytes of a table of stop characters, then these words, then the literal.
const LENGTH = 16;
const EXTENT = 20;
const CHILD = 24;
const SIBLING = 28;
/** A shape's number at the record's end, and the opening bracket of a bracketed value. */
const DETAIL = 32;
const LITERAL = 36;

const END: u32 = 0;
const QUOTED: u32 = 1;
const UNTIL: u32 = 2;
const FAILED: u32 = 0xffffffff;

function specialsAt(at: u32): u64 {
  const block = v128.load(at);
  const breaking = v128.or(i8x16.eq(block, i8x16.splat(BACKSLASH)), i8x16.eq(block, i8x16.splat(LF)));
  return <u64>i8x16.bitmask(v128.or(breaking, i8x16.eq(block, i8x16.splat(QUOTE))));
}

function endOfQuoted(from: u32, end: u32): u32 {
  // A value is short or of any length. Looking at 32 more bytes at once saves a branch that could not be predicted.
  let hits = specialsAt(from);
  if (!hits) hits = (specialsAt(from + 16) << 16) | (specialsAt(from + 32) << 32) | ((<u64>1) << 48);
  const special = from + <u32>ctz(hits);
  if (load<u8>(special) === QUOTE) return special;
  const close = findClosingQuote(special, end);
  return close < end && findEither(special, close, LF, LF) === close ? close : FAILED;
}

/** Each byte of `stops` has, for one low nibble, a bit for each high nibble that makes a stop character. */
function endOfRun(from: u32, end: u32, stops: v128): u32 {
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  let at = from;
  for (; at < end; at += 16) {
    const block = v128.load(at);
    const low = i8x16.swizzle(stops, v128.and(block, i8x16.splat(15)));
    const high = i8x16.swizzle(bits, v128.and(i16x8.shr_u(block, 4), i8x16.splat(15)));
    const others = i8x16.bitmask(i8x16.eq(v128.and(low, high), i8x16.splat(0)));
    if (others !== 0xffff) {
      at += ctz(~others);
      break;
    }
  }
  return at;
}

function endOfBrackets(from: u32, end: u32, opening: u32): u32 {
  let found = FAILED;
  let depth = 0;
  if (<u32>load<u8>(from) === opening) {
    for (let at = from; at < end; at++) {
      const byte = load<u8>(at);
      if (byte === LF) break;
      if (byte === QUOTE) {
        at = endOfQuoted(at + 1, end);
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
 * Matches rows against the tree, from `row` on, and returns the first that fits no shape. For each it writes the shape
 * and the bounds of its values, which start at `firstValues[row]`; `path` is room for a node for each value.
 */
export function matchShapes(
  root: u32,
  starts: u32,
  ends: u32,
  row: u32,
  rows: u32,
  shapes: u32,
  firstValues: u32,
  path: u32,
): u32 {
  let value = word(firstValues, row);
  for (; row < rows; row++) {
    const end = word(ends, row);
    let at = word(starts, row);
    let node = root;
    let step = path;
    while (true) {
      if (node === 0) {
        if (step === path) return row;
        step -= 4;
        value -= 8;
        const tried = load<u32>(step);
        at = load<u32>(value) - load<u32>(tried, LENGTH);
        node = load<u32>(tried, SIBLING);
        continue;
      }
      const length = load<u32>(node, LENGTH);
      const from = at + length;
      const same = <u32>ctz(~i8x16.bitmask(i8x16.eq(v128.load(at), v128.load(node, LITERAL))));
      if (same >= length || (same === 16 && from <= end && sameBytes(at + 16, node + LITERAL + 16, length - 16))) {
        const extent = load<u32>(node, EXTENT);
        let to = FAILED;
        if (extent === QUOTED) to = endOfQuoted(from, end);
        else if (extent === UNTIL) to = endOfRun(from, end, v128.load(node));
        else if (extent !== END) to = endOfBrackets(from, end, load<u32>(node, DETAIL));
        else if (from === end) break;
        if (to <= end) {
          store<u32>(value, from);
          store<u32>(value, to, 4);
          store<u32>(step, node);
          value += 8;
          step += 4;
          at = to;
          node = load<u32>(node, CHILD);
          continue;
        }
      }
      node = load<u32>(node, SIBLING);
    }
    setWord(shapes, row, load<u32>(node, DETAIL));
    setWord(firstValues, row + 1, value);
  }
  return rows;
}

/**
 * Writes a span for each row. `places` has two words for each shape: which of its values to take, or -1 for an
 * empty span, and the tag.
 */
export function pickValues(shapes: u32, firstValues: u32, rows: u32, places: u32, spans: u32): void {
  for (let row: u32 = 0; row < rows; row++) {
    const place = places + (word(shapes, row) << 3);
    const value = word(firstValues, row) + (load<u32>(place) << 3);
    const tag = load<u32>(place, 4);
    if (load<i32>(place) >= 0) setSpan(spans + row * 12, load<u32>(value), load<u32>(value, 4), tag);
    else setSpan(spans + row * 12, 0, 0, tag);
  }
}
