import { CR, findEither, LF, matchesIn64, sameBytes, setSpan, setWord, SPACE, TAB, word } from './bytes';

const ESCAPE: u8 = 0x1b;

let hasPassedEscape = false;

/** Whether the last search for lines or documents met an escape character, there or just past its end. */
export function passedEscape(): bool {
  return hasPassedEscape;
}

/** Has a lane set if any of 64 bytes is an escape character. */
function escapesIn64(at: u32): v128 {
  const escape = i8x16.splat(ESCAPE);
  return v128.or(
    v128.or(i8x16.eq(v128.load(at), escape), i8x16.eq(v128.load(at, 16), escape)),
    v128.or(i8x16.eq(v128.load(at, 32), escape), i8x16.eq(v128.load(at, 48), escape)),
  );
}

function isSpace(at: u32): bool {
  return load<u8>(at) === SPACE || load<u8>(at) === TAB || load<u8>(at) === CR;
}

function isBlank(start: u32, end: u32): bool {
  let at = start;
  while (at < end && isSpace(at)) at++;
  return at === end;
}

/** Writes the bounds of each line that is not blank, without its line break. `end` follows a line feed. */
export function findLines(from: u32, end: u32, starts: u32, ends: u32): u32 {
  let count: u32 = 0;
  let start = from;
  let escapes = i8x16.splat(0);
  for (let at = from; at < end; at += 64) {
    escapes = v128.or(escapes, escapesIn64(at));
    for (let hits = matchesIn64(at, LF); hits; hits &= hits - 1) {
      const feed = at + <u32>ctz(hits);
      if (feed >= end) break;
      if (load<u8>(start) > SPACE || !isBlank(start, feed)) {
        setWord(starts, count, start);
        setWord(ends, count++, load<u8>(feed - 1) === CR ? feed - 1 : feed);
      }
      start = feed + 1;
    }
  }
  hasPassedEscape = v128.any_true(escapes);
  return count;
}

function startOfLine(first: u32, at: u32): u32 {
  while (at > first && load<u8>(at - 1) !== LF) at--;
  return at;
}

/** Notes the lines from `from` up to `end` as a document, without the blank ones around them, unless all are blank. */
function addDocument(from: u32, end: u32, starts: u32, ends: u32, count: u32): u32 {
  let first = from;
  while (first < end && (isSpace(first) || load<u8>(first) === LF)) first++;
  if (first === end) return count;
  let last = end - 1;
  while (isSpace(last) || load<u8>(last) === LF) last--;
  setWord(starts, count, startOfLine(from, first));
  setWord(ends, count, findLineEnd(last, end));
  return count + 1;
}

/** Writes the bounds of the documents that lie between lines that trim to the separator. `end` follows a line feed. */
export function findDocuments(separator: u32, length: u32, from: u32, end: u32, starts: u32, ends: u32): u32 {
  const first = load<u8>(separator);
  const last = load<u8>(separator + length - 1);
  let count: u32 = 0;
  let open = from;
  let escapes = i8x16.splat(0);
  for (let at = from; at < end; at += 64) {
    escapes = v128.or(escapes, escapesIn64(at));
    for (let hits = matchesIn64(at, first) & matchesIn64(at + length - 1, last); hits; hits &= hits - 1) {
      const hit = at + <u32>ctz(hits);
      if (hit + length >= end || !sameBytes(hit, separator, length)) continue;
      let start = hit;
      while (start > open && isSpace(start - 1)) start--;
      if (hit < open || (start > open && load<u8>(start - 1) !== LF)) continue;
      let feed = hit + length;
      while (load<u8>(feed) <= SPACE && load<u8>(feed) !== LF) feed++;
      if (load<u8>(feed) !== LF) continue;
      count = addDocument(open, start, starts, ends, count);
      open = feed + 1;
    }
  }
  hasPassedEscape = v128.any_true(escapes);
  return addDocument(open, end, starts, ends, count);
}

/** Where the line that holds `from` ends, before its line break and at most at `end`. */
export function findLineEnd(from: u32, end: u32): u32 {
  const feed = findEither(from, end, LF, LF);
  return feed < end && feed > from && load<u8>(feed - 1) === CR ? feed - 1 : feed;
}

/** Writes a span for each row, from its 16-bit offset into it up to the end of that line, or up to another `stop`. */
export function findMessages(starts: u32, ends: u32, offsets: u32, rows: u32, stop: u8, tag: u32, spans: u32): void {
  for (let row: u32 = 0; row < rows; row++, spans += 12) {
    const end = word(ends, row);
    const start = min(end, word(starts, row) + <u32>load<u16>(offsets + (row << 1)));
    setSpan(spans, start, stop === LF ? findLineEnd(start, end) : findEither(start, end, stop, stop), tag);
  }
}
