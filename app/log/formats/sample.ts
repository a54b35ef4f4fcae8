import { readRange, type ByteSource } from '../bytes.ts';
import { LINE_FEED, RETURN, SPACE } from '../time/ascii.ts';
import type { Framing, Span } from './format.ts';

const START_LINES = 200;
const WINDOW_BYTES = 64 * 1024;
const MAX_WINDOW_BYTES = 4 * 1024 * 1024;

/** A line that is not blank, without its line break. */
export class SampleLine {
  private decoded: string | undefined;

  constructor(readonly bytes: Uint8Array) {}

  get text(): string {
    return (this.decoded ??= decoder.decode(this.bytes));
  }
}

const decoder = new TextDecoder();

/** The first bytes of a file: enough to hold a few lines, however long they are. */
export async function readStart(source: ByteSource, size: number): Promise<Uint8Array> {
  for (let length = WINDOW_BYTES; ; length *= 4) {
    const bytes = await readRange(source, 0, Math.min(size, length));
    if (length >= Math.min(size, MAX_WINDOW_BYTES) || bytes.indexOf(LINE_FEED) !== bytes.lastIndexOf(LINE_FEED))
      return bytes;
  }
}

/** Evenly spaced parts of a file, from its start to its end; or the whole file, if they would cover it. */
export function readSpread(source: ByteSource, size: number, count: number): Promise<Uint8Array[]> {
  return Promise.all(spread(size, count, WINDOW_BYTES).map(({ start, end }) => readRange(source, start, end)));
}

export function spread(size: number, count: number, length: number): Span[] {
  if (size <= count * length) return [{ start: 0, end: size }];
  const starts = Array.from({ length: count }, (_, at) => Math.floor(((size - length) * at) / (count - 1)));
  return starts.map((start) => ({ start, end: start + length }));
}

/** With `whole` false, the bytes stop short of the file's end, and a last line that was cut is left out. */
export function linesOf(bytes: Uint8Array, whole: boolean, limit = Infinity): SampleLine[] {
  const lines: SampleLine[] = [];
  for (let offset = 0; offset < bytes.length && lines.length < limit;) {
    let end = bytes.indexOf(LINE_FEED, offset);
    if (end < 0 && !whole && lines.length > 0) break;
    if (end < 0) end = bytes.length;
    const line = bytes.subarray(offset, bytes[end - 1] === RETURN ? end - 1 : end);
    if (line.some((byte) => byte > SPACE)) lines.push(new SampleLine(line));
    offset = end + 1;
  }
  return lines;
}

/** How many of these lines look like a text log's headers, which have a time of day near their start. */
export function countHeaders(lines: SampleLine[]): number {
  return lines.filter(({ text }) => /^(?![\s{"]).{0,60}?\d:\d\d:\d\d/.test(text)).length;
}

/** Whether enough lines are headers that the data between them, with no log's keys, is the body of their records. */
export function enclosesData(lines: SampleLine[]): boolean {
  return countHeaders(lines) >= (countHeaders(lines.slice(0, 1)) === 1 ? 2 : Math.max(2, lines.length / 10));
}

export function firstLine(text: string): string {
  const end = text.indexOf('\n');
  return end < 0 ? text : text.slice(0, text[end - 1] === '\r' ? end - 1 : end);
}

/** A run of zeros, as a crash or a truncation leaves in a text file, counts as one odd byte. */
export function isBinary(bytes: Uint8Array): boolean {
  const length = Math.min(bytes.length, 4096);
  let odd = 0;
  let zeros = 0;
  for (let at = 0; at < length; at++) {
    const byte = bytes[at]!;
    if (byte === 0 && bytes[at - 1] === 0) zeros++;
    else if (byte === 0 || (byte > 1 && byte < 7) || (byte > 13 && byte < 27)) odd++;
  }
  return odd > 0.04 * (length - zeros) + 1 || (length > 0 && bytes.every((byte) => byte === 0));
}

/** The beginning of a file, after any byte order mark. */
export interface Start {
  bytes: Uint8Array;
  /** The file has no more. */
  whole: boolean;
  /** The first few hundred. */
  lines: SampleLine[];
}

export function startOf(bytes: Uint8Array, whole: boolean): Start {
  return { bytes, whole, lines: linesOf(bytes, whole, START_LINES) };
}

/** The first records that a custom framing finds. */
export function framedRecords(
  framing: Pick<Extract<Framing, { kind: 'custom' }>, 'next'>,
  bytes: Uint8Array,
  whole: boolean,
  limit: number,
): SampleLine[] {
  const records: SampleLine[] = [];
  const span = { start: 0, end: 0 };
  while (records.length < limit && framing.next(bytes, span.end, bytes.length, whole, span)) {
    records.push(new SampleLine(bytes.subarray(span.start, span.end)));
  }
  return records;
}
