import { LINE_FEED, RETURN } from '../../time/ascii.ts';
import { TimeReader } from '../../time/time-reader.ts';
import type { Layout } from './layout.ts';
import { LayoutMatcher } from './layout-matcher.ts';

/** Reads the line below a header, in a format that keeps its message there. Its fields describe the last one found. */
export class SecondLine {
  level = 0;
  messageStart = 0;
  messageEnd = 0;
  private readonly header: LayoutMatcher;
  private readonly own: LayoutMatcher;

  constructor(header: Layout, own: Layout) {
    // The file's own time reader must go on describing the header's time.
    const times = new TimeReader({ zone: 'UTC' });
    this.header = new LayoutMatcher(header, times);
    this.own = new LayoutMatcher(own, times);
  }

  /** Whether a line that fits, and is no header itself, lies in `bytes[headerEnd, limit)`. */
  find(bytes: Uint8Array, headerEnd: number, limit: number): boolean {
    const start = headerEnd + (bytes[headerEnd] === RETURN ? 2 : 1);
    let end = start;
    while (end < limit && bytes[end] !== LINE_FEED) end++;
    if (bytes[end - 1] === RETURN) end--;
    if (end <= start || !this.own.match(bytes, start, end) || this.header.match(bytes, start, end)) return false;
    this.level = this.own.level;
    this.messageStart = this.own.end;
    this.messageEnd = end;
    return true;
  }
}
