import { FileChangedError, type ByteSource } from '../bytes.ts';
import type { Framing, Span } from '../formats/format.ts';
import { LASTING, type Kernels } from '../kernels/kernels.ts';
import { KIB, MAX_RECORD_BYTES, MIB } from '../limits.ts';
import { rowsBefore } from '../query/rows.ts';
import { Block } from './block.ts';
import { sliceHeads, UNREAD, type Heads } from './heads.ts';
import { headsOfLines } from './line-heads.ts';
import type { OpenFile } from './open-file.ts';
import { unpackPlaces } from './packing.ts';
import type { Bounds, IndexTask } from './tasks.ts';

const LF = 10;
/** Framing that starts this far ahead of a range has nearly always fallen into step when it gets there. */
const LOOKBACK_BYTES = 8 * KIB;
const OVERRUN_BYTES = 16 * KIB;
const MAX_GUESS_OVERRUN_BYTES = MIB;

export interface Framed {
  block: Block;
  /** Set when framing had to read the heads anyway. */
  heads?: Heads;
  first: number;
  next: number;
  /** Whether the block's last record is followed by a separator or by another record. */
  closed: boolean;
  /** False when finding the lines showed that they hold no escape character. */
  mayHoldEscape: boolean;
}

/** Bytes in memory, from where framing starts. */
interface Window {
  kernels: Kernels;
  file: OpenFile;
  fileShift: number;
  from: number;
  end: number;
  /** No more bytes follow, and none are expected. */
  final: boolean;
}

interface Found {
  startsAt: number;
  endsAt: number;
  count: number;
  heads?: Heads;
}

/** Frees all memory, and reads a range of the file to an address in it. */
async function load(source: ByteSource, kernels: Kernels, from: number, to: number, address: number): Promise<void> {
  const end = address + to - from;
  kernels.release();
  kernels.allocate(end - LASTING.end);
  if ((await source.read(kernels.bytes.subarray(address, end), from)) < to - from) throw new FileChangedError();
  kernels.bytes[end] = LF;
}

function afterLastLineFeed({ kernels, from, end }: Window): number {
  return from + kernels.bytes.subarray(from, end).lastIndexOf(LF) + 1;
}

function mostLines({ kernels: { bytes }, from, end }: Window): number {
  if (end - from < 8 * MIB) return ((end - from) >>> 1) + 1;
  let count = 1;
  for (let at = bytes.indexOf(LF, from); at < end; at = bytes.indexOf(LF, at + 1)) count++;
  return count;
}

/** `find` is given where the last whole line ends, and room for as many records as there are lines. */
function findBounds(window: Window, find: (end: number, startsAt: number, endsAt: number) => number): Found {
  const { kernels, end, final } = window;
  const room = mostLines(window) * 4;
  const startsAt = kernels.allocate(room);
  const endsAt = kernels.allocate(room);
  return { startsAt, endsAt, count: find(final ? end + 1 : afterLastLineFeed(window), startsAt, endsAt) };
}

function findLines(window: Window): Found {
  return findBounds(window, (...rest) => window.kernels.call.findLines(window.from, ...rest));
}

/** Joins each line that has no head to the record before it, in place, and returns how many records there are. */
function joinLines({ starts, ends }: Block, { timesMs, levels, messageStarts }: Heads): number {
  const moving = [starts, ends, timesMs, levels, ...(messageStarts ? [messageStarts] : [])];
  let count = 0;
  for (let first = 0; first < levels.length;) {
    // A stretch of one-line records, the last of which takes in the lines that have no head.
    const found = levels.indexOf(UNREAD, first + 1);
    const end = found < 0 ? levels.length : found;
    let next = end;
    while (next < levels.length && levels[next] === UNREAD) next++;
    ends[end - 1] = ends[next - 1]!;
    if (count < first) for (const array of moving) array.copyWithin(count, first, end);
    count += end - first;
    first = next;
  }
  return count;
}

function findHeaded(window: Window): Found {
  const { startsAt, endsAt, count } = findLines(window);
  const lines = new Block(window.kernels, window.file, window.fileShift, startsAt, endsAt, count);
  const heads = headsOfLines(lines, true);
  return { startsAt, endsAt, count: joinLines(lines, heads), heads };
}

function findDocuments(window: Window, separator: string): Found {
  const { kernels, from } = window;
  const mark = new TextEncoder().encode(separator);
  const markAt = kernels.store(mark);
  return findBounds(window, (...rest) => kernels.call.findDocuments(markAt, mark.length, from, ...rest));
}

function findCustom({ kernels, from, end, final }: Window, framing: Extract<Framing, { kind: 'custom' }>): Found {
  const starts: number[] = [];
  const ends: number[] = [];
  const span: Span = { start: 0, end: 0 };
  for (let at = from; at < end && framing.next(kernels.bytes, at, end, final, span); at = Math.max(span.end, at + 1)) {
    starts.push(span.start);
    ends.push(span.end);
  }
  const store = (words: number[]): number => kernels.store(Uint32Array.from(words));
  return { startsAt: store(starts), endsAt: store(ends), count: starts.length };
}

function findRecords(window: Window): Found {
  const { framing } = window.file.reader;
  if (framing.kind === 'custom') return findCustom(window, framing);
  if (framing.kind === 'documents') return findDocuments(window, framing.separator);
  return framing.kind === 'headed' ? findHeaded(window) : findLines(window);
}

function tooLong(name: string, byteOffset: number): Error {
  return new Error(
    `${name} has a record of over ${MAX_RECORD_BYTES / MIB} MiB, the limit, at about byte ${byteOffset}. ` +
      'Split that record, or name another format.',
  );
}

/** The records that start in the task's range; undefined when that cannot be told from these bytes. */
function frameWindow(window: Window, task: IndexTask, atEnd: boolean): Framed | undefined {
  const { kernels, file, fileShift } = window;
  const { reader } = file;
  const { startsAt, endsAt, count, heads } = findRecords(window);
  const mayHoldEscape = reader.framing.kind === 'custom' || kernels.call.passedEscape() !== 0;
  const starts = kernels.words(startsAt, count);
  const ends = kernels.words(endsAt, count);
  let high = rowsBefore(starts, task.to - fileShift);
  const low = Math.min(high, rowsBefore(starts, task.from - fileShift));
  const offsetOf = (row: number): number => (row < count ? starts[row]! + fileShift : task.fileSize);

  if (window.end - window.from > MAX_RECORD_BYTES) {
    const row = starts.findIndex((start, at) => ends[at]! - start > MAX_RECORD_BYTES);
    if (row >= 0) throw tooLong(task.file.name, offsetOf(row));
  }
  if (high === count && !atEnd) return undefined;

  const [first, next] = [offsetOf(low), offsetOf(high)];
  let closed = true;
  if (high === count && high > low && reader.framing.kind === 'documents') {
    closed = kernels
      .text(ends[high - 1]!, window.end)
      .trimStart()
      .startsWith(reader.framing.separator);
    if (!closed && offsetOf(high - 1) >= (task.holdFrom ?? Infinity)) [high, closed] = [high - 1, true];
  }
  const block = new Block(kernels, file, fileShift, startsAt + low * 4, endsAt + low * 4, high - low);
  return { block, heads: heads && sliceHeads(heads, low, high), first, next, closed, mayHoldEscape };
}

/** The bytes that framing is likely to read. */
export function likelyRange({ from, to, fileSize }: IndexTask): [from: number, to: number] {
  return [Math.max(0, from - LOOKBACK_BYTES), Math.min(fileSize, to + OVERRUN_BYTES)];
}

/** Reads the records that start in the task's range. Undefined when no guess at the first one's start can be made. */
export async function frame(file: OpenFile, kernels: Kernels, task: IndexTask): Promise<Framed | undefined> {
  const { dataStart } = task.file.choice;
  const readFrom = task.exact ? task.from : Math.max(dataStart, task.from - LOOKBACK_BYTES);
  const maxOverrun = task.exact ? 2 * MAX_RECORD_BYTES : MAX_GUESS_OVERRUN_BYTES;
  for (let overrun = OVERRUN_BYTES; overrun <= maxOverrun; overrun *= overrun < MIB ? 8 : 2) {
    const readTo = Math.min(task.fileSize, task.to + overrun);
    const address = LASTING.end;
    await load(file.source, kernels, readFrom, readTo, address);
    const atEnd = readTo === task.fileSize;
    const fileShift = readFrom - address;
    const window: Window = { kernels, file, fileShift, from: address, end: readTo - fileShift, final: atEnd };
    if (!task.exact && readFrom > dataStart) window.from = kernels.bytes.indexOf(LF, address) + 1;
    if (window.from > window.end) return undefined;
    if (atEnd && task.holdFrom !== undefined) window.final = afterLastLineFeed(window) + fileShift < task.holdFrom;
    const framed = frameWindow(window, task, atEnd);
    if (framed) return framed;
  }
  if (task.exact) throw tooLong(task.file.name, task.to);
  return undefined;
}

/** Puts records back at the addresses that they had when they were indexed. */
export async function reload(file: OpenFile, kernels: Kernels, bounds: Bounds): Promise<Block> {
  const { origin, firstStart, lastEnd, lengths } = bounds;
  if (lengths.length === 0) kernels.release();
  else await load(file.source, kernels, origin + firstStart, origin + lastEnd, firstStart);
  const allocate = (): number => kernels.allocate(lengths.length * 4);
  const block = new Block(kernels, file, origin, allocate(), allocate(), lengths.length);
  unpackPlaces(bounds, block.starts, block.ends);
  return block;
}
