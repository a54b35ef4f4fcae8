import type { RecordReader } from '../formats/format.ts';
import { levelCode, levelOf } from '../formats/levels.ts';
import type { Block } from './block.ts';
import { MinuteReader } from './minute.ts';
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
export const INDEXING_BYTES_PER_ROW = 32;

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

function readLevels(block: Block, shaped: Shaped): Uint8Array {
  const { kernels, rows } = block;
  const { codes, values } = distinctValues(block, shaped.spansOf('level'));
  const levelOfCode = Uint8Array.from(values, (value) => {
    const level = typeof value === 'string' || typeof value === 'number' ? levelOf(value) : null;
    return level ? levelCode(level) : UNREAD;
  });
  const levelOfShape = Uint8Array.from(shaped.shapes, ({ level }) => (level ? levelCode(level) : 0));
  const levelsAt = kernels.allocate(rows);
  const [codesAt, byCode, byShape] = [kernels.store(codes), kernels.store(levelOfCode), kernels.store(levelOfShape)];
  kernels.call.lookUpLevels(codesAt, byCode, shaped.shapesAt, byShape, rows, levelsAt);
  kernels.release(levelsAt);
  return kernels.bytes.slice(levelsAt, levelsAt + rows);
}

function readTimes(block: Block, shaped: Shaped, levels: Uint8Array): Float64Array {
  const { kernels, rows, fileShift } = block;
  const { spansAt } = shaped.spansOf('time');
  const minutes = new MinuteReader(kernels, { startsAt: spansAt, endsAt: spansAt + 4, stride: 3, count: rows }, true);
  kernels.reserve(rows * INDEXING_BYTES_PER_ROW);
  const found = shaped.shapes.map(({ outline }) => outline?.find('time'));
  const readers = found.map((value) => (typeof value === 'object' ? value.readTime : undefined));
  const { bytes } = kernels;
  const { shapeOfRow } = shaped;
  const spans = kernels.words(spansAt, rows * 3);
  const timesMs = kernels.numbers(minutes.timesAt, rows);
  for (let row = minutes.readFrom(0); row < rows; row = minutes.readFrom(row + 1)) {
    const start = spans[row * 3]!;
    const end = spans[row * 3 + 1]!;
    const timeMs = (timesMs[row] = readers[shapeOfRow[row]!]?.(bytes, start, end, start + fileShift) ?? NaN);
    if (!Number.isNaN(timeMs)) minutes.offer(row, start, end, timeMs);
    else if (spans[row * 3 + 2] !== MISSING_TAG) levels[row] = UNREAD;
  }
  return timesMs;
}

export function headsOfShapes(block: Block, shaped: Shaped): Heads {
  const levels = readLevels(block, shaped);
  return { levels, timesMs: readTimes(block, shaped, levels) };
}
