import type { Head, RecordReader } from '../formats/format.ts';
import { levelCode, levelOf } from '../formats/levels.ts';
import type { Block } from './block.ts';
import type { Shaped } from './shapes.ts';
import { distinctValues } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

/** The time and level of each record. */
export interface Heads {
  timesMs: Float64Array;
  /** A level's code, or `UNREAD` where the record has to be parsed. */
  levels: Uint8Array;
  messageStarts?: Uint16Array;
}

export const UNREAD = 255;

export function newHeads(rows: number, reader: RecordReader): Heads {
  return {
    timesMs: new Float64Array(rows),
    levels: new Uint8Array(rows).fill(UNREAD),
    messageStarts: reader.headerFields && new Uint16Array(rows).fill(NO_MESSAGE),
  };
}

export function sliceHeads({ timesMs, levels, messageStarts }: Heads, from: number, to: number): Heads {
  return {
    timesMs: timesMs.slice(from, to),
    levels: levels.slice(from, to),
    messageStarts: messageStarts?.slice(from, to),
  };
}

export function setHead(heads: Heads, row: number, start: number, head: Head): void {
  heads.timesMs[row] = head.timeMs;
  heads.levels[row] = head.level;
  if (heads.messageStarts && head.messageStart >= 0) {
    heads.messageStarts[row] = Math.min(head.messageStart - start, NO_MESSAGE);
  }
}

export function headsOfLines(block: Block): Heads {
  const { kernels, reader, rows, starts, ends, fileShift } = block;
  const heads = newHeads(rows, reader);
  if (!reader.head) return heads;
  const oneLine = reader.framing.kind === 'lines';
  const head: Head = { timeMs: NaN, level: 0, messageStart: -1 };
  for (let row = 0; row < rows; row++) {
    const start = starts[row]!;
    const end = oneLine ? ends[row]! : kernels.call.findLineEnd(start, ends[row]!);
    if (reader.head(kernels.bytes, start, end, head, start + fileShift)) setHead(heads, row, start, head);
  }
  return heads;
}

function readLevels(block: Block, shaped: Shaped, levels: Uint8Array): void {
  const { codes, values } = distinctValues(block, shaped.spansOf('level'));
  const levelOfCode = Uint8Array.from(values, (value) => {
    const level = typeof value === 'string' || typeof value === 'number' ? levelOf(value) : null;
    return level ? levelCode(level) : UNREAD;
  });
  const constants = shaped.shapes.map(({ level }) => (level ? levelCode(level) : 0));
  const shapeOfRow = shaped.shapeOfRow;
  for (let row = 0; row < levels.length; row++) {
    const code = codes[row]!;
    levels[row] = code === 0 ? constants[shapeOfRow[row]!]! : levelOfCode[code]!;
  }
}

export function headsOfShapes(block: Block, shaped: Shaped): Heads {
  const heads = newHeads(block.rows, block.reader);
  const { timesMs, levels } = heads;
  readLevels(block, shaped, levels);
  const spansAt = shaped.spansOf('time').spansAt;
  const found = shaped.shapes.map(({ outline }) => outline?.find('time'));
  const readers = found.map((value) => (typeof value === 'object' ? value.readTime : undefined));
  const { kernels, rows, fileShift } = block;
  const { bytes } = kernels;
  const spans = kernels.words(spansAt, rows * 3);
  const shapeOfRow = shaped.shapeOfRow;
  for (let row = 0; row < rows; row++) {
    const start = spans[row * 3]!;
    const timeMs = readers[shapeOfRow[row]!]?.(bytes, start, spans[row * 3 + 1]!, start + fileShift) ?? NaN;
    timesMs[row] = timeMs;
    if (Number.isNaN(timeMs) && spans[row * 3 + 2] !== 0) levels[row] = UNREAD;
  }
  kernels.release(spansAt);
  return heads;
}
