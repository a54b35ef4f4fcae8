import { BACKSLASH, LINE_FEED, QUOTE, RETURN, SPACE } from '../../time/ascii.ts';
import type { Span } from '../format.ts';

/** A quote that stays open for longer was a stray one. */
const MAX_CELL_BYTES = 16 * 1024 * 1024;
const NEEDS_MORE = -1;
const NOT_QUOTED = -2;

const decoder = new TextDecoder();

/** Splits the rows of a CSV or TSV file into cells, in their bytes. */
export class RowSplitter {
  /** The start and the end of each cell of the last row, inside any quotes. */
  readonly cells: number[] = [];
  count = 0;
  /** A cell of the last row began with a quote that had not closed when the bytes ran out. */
  open = false;

  private readonly delimiter: number;

  constructor(delimiter: string) {
    this.delimiter = delimiter.charCodeAt(0);
  }

  /** Splits the row at `start` and gives its end. That is -1 when `atEnd` is false and the row may go on past `to`. */
  split(bytes: Uint8Array, start: number, to: number, atEnd: boolean): number {
    const { cells, delimiter } = this;
    let filled = 0;
    this.open = false;
    for (let at = start; ; at++) {
      if (bytes[at] === SPACE && delimiter !== SPACE && at < to) at++;
      const close = at < to && bytes[at] === QUOTE ? this.closingQuote(bytes, at, to, atEnd) : NOT_QUOTED;
      if (close === NEEDS_MORE) return NEEDS_MORE;
      const from = at;
      if (close !== NOT_QUOTED) at = close;
      while (at < to && bytes[at] !== delimiter && bytes[at] !== LINE_FEED) at++;
      if (at === to && !atEnd) return NEEDS_MORE;
      const last = at === to || bytes[at] === LINE_FEED;
      const end = last && at > from && bytes[at - 1] === RETURN ? at - 1 : at;
      cells[filled++] = close === NOT_QUOTED ? from : from + 1;
      cells[filled++] = close === NOT_QUOTED ? end : close;
      if (last) {
        this.count = filled / 2;
        return end;
      }
    }
  }

  /** For `custom` framing. */
  next = (bytes: Uint8Array, from: number, to: number, atEnd: boolean, out: Span): boolean => {
    while (from < to && (bytes[from] === LINE_FEED || bytes[from] === RETURN)) from++;
    const end = from < to ? this.split(bytes, from, to, atEnd) : NEEDS_MORE;
    if (end === NEEDS_MORE) return false;
    out.start = from;
    out.end = end;
    return true;
  };

  /** The cells of the last row, which was in these bytes. */
  texts(bytes: Uint8Array): string[] {
    const { cells } = this;
    return Array.from({ length: this.count }, (_, at) =>
      cellText(decoder.decode(bytes.subarray(cells[2 * at], cells[2 * at + 1]))),
    );
  }

  /** A cell is quoted only when its closing quote ends it: `"GET /" took 3 ms` is plain text. */
  private closingQuote(bytes: Uint8Array, open: number, to: number, atEnd: boolean): number {
    const limit = Math.min(to, open + MAX_CELL_BYTES);
    for (let at = open + 1; at < limit; at++) {
      if (bytes[at] !== QUOTE) continue;
      let after = at + 1;
      if (after < to && bytes[after] === QUOTE) {
        at++;
        continue;
      }
      while (after < to && bytes[after] === SPACE && this.delimiter !== SPACE) after++;
      if (after === to) return atEnd ? at : NEEDS_MORE;
      const next = bytes[after];
      if (next === this.delimiter || next === LINE_FEED || next === RETURN) return at;
      if (bytes[at - 1] !== BACKSLASH) return NOT_QUOTED;
    }
    this.open = true;
    return atEnd || limit < to ? NOT_QUOTED : NEEDS_MORE;
  }
}

export function cellText(raw: string): string {
  return raw.replaceAll('""', '"').trim();
}
