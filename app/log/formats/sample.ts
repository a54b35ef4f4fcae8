import { readRange, type ByteSource } from '../bytes.ts';
import { LINE_FEED, RETURN, SPACE } from '../time/ascii.ts';
import type { Framing } from './format.ts';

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
export async function readSpread(source: ByteSource, size: number, count: number): Promise<Uint8Array[]> {
  if (size <= count * WINDOW_BYTES) return [await readRange(source, 0, size)];
  const starts = Array.from({ length: count }, (_, at) => Math.floor(((size - WINDOW_BYTES) * at) / (count - 1)));
  const windows: Uint8Array[] = [];
  for (const start of starts) windows.push(await readRange(source, start, start + WINDOW_BYTES));
  return windows;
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

export function firstLine(text: string): string {
  const end = text.indexOf('\n');
  return end < 0 ? text : text.slice(0, text[end - 1] === '\r' ? end - 1 : end);
}

export function lineOf(text: string): SampleLine {
  return new SampleLine(new TextEncoder().encode(text));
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
export function framedTexts(
  framing: Pick<Extract<Framing, { kind: 'custom' }>, 'next'>,
  bytes: Uint8Array,
  whole: boolean,
  limit: number,
): string[] {
  const texts: string[] = [];
  const span = { start: 0, end: 0 };
  while (texts.length < limit && framing.next(bytes, span.end, bytes.length, whole, span)) {
    texts.push(decoder.decode(bytes.subarray(span.start, span.end)));
  }
  return texts;
}
