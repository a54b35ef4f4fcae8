import type { FoundValue, Outline, RecordReader } from '../formats/format.ts';
import { levelCode, levelOf } from '../formats/levels.ts';
import type { Block } from './block.ts';
import { ClockReader } from './clock.ts';
import type { AnyOutline } from './shape-tree.ts';
import type { Shaped } from './shapes.ts';
import { distinctValues, MISSING_TAG } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

/** The time and level of each record. */
export interface Heads {
  /** It may lie in the kernels' memory, where room for building an index from it has been reserved. */
  timesMs: Float64Array;
  /** A level's code, or `UNREAD` where the record has to be parsed. */
  levels: Uint8Array;
  messageStarts?: Uint16Array;
}

export const UNREAD = 255;
/** What building an index allocates, at most. */
const INDEXING_BYTES_PER_ROW = 32;

export function newHeads(timesMs: Float64Array, reader: RecordReader): Heads {
  const rows = timesMs.length;
  return {
    timesMs,
    levels: new Uint8Array(rows).fill(UNREAD),
    messageStarts: reader.headerFields && new Uint16Array(rows).fill(NO_MESSAGE),
  };
}

export function sliceHeads({ timesMs, levels, messageStarts }: Heads, from: number, to: number): Heads {
  return {
    timesMs: timesMs.subarray(from, to),
    levels: levels.slice(from, to),
    messageStarts: messageStarts?.slice(from, to),
  };
}

/** Each row's level: by its code where it has one, or else by its shape. Rows with no shape are `UNREAD`. */
export function lookUpLevels(
  { kernels, rows }: Block,
  shaped: Shaped<AnyOutline>,
  coded?: { codes: Uint32Array; levelOfCode: Uint8Array },
): Uint8Array {
  const byShape = Uint8Array.from(shaped.shapes, ({ outline, level }) =>
    !outline ? UNREAD : level ? levelCode(level) : 0,
  );
  const levelsAt = kernels.allocate(rows);
  const byShapeAt = kernels.store(byShape);
  const codesAt = coded ? kernels.store(coded.codes) : shaped.shapesAt;
  const byCodeAt = coded ? kernels.store(coded.levelOfCode) : byShapeAt;
  kernels.call.lookUpLevels(codesAt, byCodeAt, shaped.shapesAt, byShapeAt, rows, levelsAt);
  kernels.release(levelsAt);
  return kernels.bytes.slice(levelsAt, levelsAt + rows);
}

/** Where each row's time is, and the general way to read it. */
export interface Times {
  spansAt: number;
  read: (row: number) => number;
}

export function timesOf(block: Block, shaped: Shaped<AnyOutline>): Times {
  const { kernels, fileShift } = block;
  const { spansAt } = shaped.spansOf('time');
  const found = shaped.shapes.map(({ outline }) => outline?.find('time'));
  const readers = found.map((value) => (typeof value === 'object' ? value.readTime : undefined));
  function read(row: number): number {
    const start = kernels.word(spansAt, row * 3);
    const reader = readers[kernels.word(shaped.shapesAt, row)];
    return reader ? reader(kernels.bytes, start, kernels.word(spansAt, row * 3 + 1), start + fileShift) : NaN;
  }
  return { spansAt, read };
}

/** Marks the rows `UNREAD` whose time is there but cannot be read. */
export function readTimes({ kernels, rows }: Block, { spansAt, read }: Times, levels: Uint8Array): Float64Array {
  const clocks = new ClockReader(kernels, spansAt, rows, read);
  kernels.reserve(rows * INDEXING_BYTES_PER_ROW);
  const spans = kernels.words(spansAt, rows * 3);
  const timesMs = kernels.numbers(clocks.timesAt, rows);
  for (let row = clocks.readFrom(0); row < rows; row = clocks.readFrom(row + 1)) {
    const timeMs = (timesMs[row] = read(row));
    if (!Number.isNaN(timeMs)) clocks.offer(row, timeMs);
    else if (spans[row * 3 + 2] !== MISSING_TAG) levels[row] = UNREAD;
  }
  return timesMs;
}

function readHintedLevels(
  { kernels, rows }: Block,
  shaped: Shaped,
  readers: FoundValue['readLevel'][],
  levels: Uint8Array,
): void {
  const { spansAt } = shaped.spansOf('level');
  const spans = kernels.words(spansAt, rows * 3);
  const { bytes } = kernels;
  const { shapeOfRow } = shaped;
  for (let row = 0; row < rows; row++) {
    const read = readers[shapeOfRow[row]!];
    if (read) levels[row] = read(bytes, spans[row * 3]!, spans[row * 3 + 1]!);
  }
  kernels.release(spansAt);
}

const hintReaderOf = (level: ReturnType<Outline['find']>): FoundValue['readLevel'] =>
  typeof level === 'object' ? level.readLevel : undefined;

function readLevels(block: Block, shaped: Shaped): Uint8Array {
  const stated = shaped.locate((outline) => {
    const level = outline.find('level');
    return hintReaderOf(level) ? undefined : level;
  });
  const { codes, values } = distinctValues(block, stated);
  const levelOfCode = Uint8Array.from(values, (value) => {
    const level = typeof value === 'string' || typeof value === 'number' ? levelOf(value) : null;
    return level ? levelCode(level) : UNREAD;
  });
  const levels = lookUpLevels(block, shaped, { codes, levelOfCode });
  const hintReaders = shaped.shapes.map(({ outline }) => hintReaderOf(outline?.find('level')));
  if (hintReaders.some(Boolean)) readHintedLevels(block, shaped, hintReaders, levels);
  return levels;
}

export function headsOfShapes(block: Block, shaped: Shaped): Heads {
  const levels = readLevels(block, shaped);
  return { levels, timesMs: readTimes(block, timesOf(block, shaped), levels) };
}
