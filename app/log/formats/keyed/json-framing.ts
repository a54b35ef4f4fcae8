import { BACKSLASH, CLOSE_BRACE, CLOSE_BRACKET, LINE_FEED, OPEN_BRACE, QUOTE } from '../../time/ascii.ts';
import type { Span } from '../format.ts';
import { byteSet } from '../layout/line-scan.ts';

const BETWEEN = byteSet(' \t\r\n,[]');
const BEFORE_VALUE = byteSet(':[,');
const BLANK = byteSet(' \t\r\n');
const MAX_TRAILER_BYTES = 4096;

/**
 * Finds the next object of a JSON array, or of objects that follow one another over any number of lines. A line of
 * anything else is a record too. `enclosed` says that the array is a member of an object, whose end is a last record.
 */
export function nextObject(
  bytes: Uint8Array,
  from: number,
  to: number,
  atEnd: boolean,
  out: Span,
  enclosed: boolean,
): boolean {
  let start = from;
  for (; start < to && BETWEEN[bytes[start]!]; start++) {
    if (!enclosed || bytes[start] !== CLOSE_BRACKET || to - start > MAX_TRAILER_BYTES) continue;
    out.start = start;
    out.end = trimmedEnd(bytes, start, to);
    return atEnd;
  }
  if (start === to) return false;
  let end = bytes[start] === OPEN_BRACE ? objectEnd(bytes, start, to) : bytes.subarray(0, to).indexOf(LINE_FEED, start);
  if (end < 0 && !atEnd) return false;
  if (end < 0) end = to;
  out.start = start;
  out.end = trimmedEnd(bytes, start, end);
  return true;
}

function objectEnd(bytes: Uint8Array, start: number, to: number): number {
  for (let at = start, depth = 0; at < to; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < to && bytes[at] !== QUOTE && bytes[at] !== LINE_FEED; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_BRACE) {
      // A brace that starts a line where no value is due begins the next record: this one was cut short.
      if (depth > 0 && bytes[at - 1] === LINE_FEED && !BEFORE_VALUE[bytes[trimmedEnd(bytes, start, at) - 1]!])
        return at;
      depth++;
    } else if (byte === CLOSE_BRACE && --depth === 0) return at + 1;
  }
  return -1;
}

function trimmedEnd(bytes: Uint8Array, start: number, end: number): number {
  while (end > start && BLANK[bytes[end - 1]!]) end--;
  return end;
}
