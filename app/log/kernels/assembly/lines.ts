import { CR, findEither, LF, matchesIn64, setWord, SPACE, TAB, word } from './bytes';

function isBlank(start: u32, end: u32): bool {
  let at = start;
  while (at < end && (load<u8>(at) === SPACE || load<u8>(at) === TAB || load<u8>(at) === CR)) at++;
  return at === end;
}

/** Writes the bounds of each line that is not blank, without its line break. `end` follows a line feed. */
export function findLines(from: u32, end: u32, starts: u32, ends: u32): u32 {
  let count: u32 = 0;
  let start = from;
  for (let at = from; at < end; at += 64) {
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
  return count;
}

/** Joins lines, in place, into the documents that lie between lines that trim to the separator. */
export function joinDocuments(starts: u32, ends: u32, lines: u32, separator: u32, length: u32): u32 {
  let count: u32 = 0;
  let open = false;
  for (let line: u32 = 0; line < lines; line++) {
    const start = word(starts, line);
    const end = word(ends, line);
    let last = end;
    while (load<u8>(last - 1) <= SPACE && last > start) last--;
    const first = last - length;
    const separates =
      last - start >= length &&
      load<u8>(first) === load<u8>(separator) &&
      memory.compare(first, separator, length) === 0 &&
      isBlank(start, first);
    if (!separates) {
      if (!open) setWord(starts, count++, start);
      setWord(ends, count - 1, end);
    }
    open = !separates;
  }
  return count;
}

/** Where the line that holds `from` ends, before its line break and at most at `end`. */
export function findLineEnd(from: u32, end: u32): u32 {
  const feed = findEither(from, end, LF, LF);
  return feed < end && feed > from && load<u8>(feed - 1) === CR ? feed - 1 : feed;
}
