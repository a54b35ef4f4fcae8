import type { HeaderOutline, Span } from '../formats/format.ts';
import { levelHint } from '../formats/layout/level-hint.ts';
import { NO_LEVEL } from '../formats/levels.ts';
import { verbatim } from '../formats/scalar.ts';
import type { Block } from './block.ts';
import { lookUpLevels, readTimes, timesOf, UNREAD, type Heads } from './heads.ts';
import type { Example } from './shape-tree.ts';
import { Shaped } from './shapes.ts';
import { findDistinct } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

/** Room for the span of one of the reader's `headerFields` in each row, as three words. */
export interface WantedField {
  position: number;
  spans: Uint32Array;
}

const MAX_HEADER_BYTES = 2048;
/** For each block. Learning a shape costs as much as reading a hundred lines, and headers may vary without end. */
const MAX_EXAMPLES = 128;

type Headers = Shaped<HeaderOutline>;

/** A shape holds for any line that fits it, so the start of one will do, with letters for what is outside ASCII. */
function exampleOf(block: Block, row: number): Example<HeaderOutline> | undefined {
  const { kernels, reader } = block;
  const start = block.start(row);
  const end = kernels.call.findLineEnd(start, Math.min(block.end(row), start + MAX_HEADER_BYTES));
  const text = kernels.text(start, end).replace(/[^\0-\x7f]/g, 'x');
  const outline = reader.headerOutline!(text);
  return outline && { text, outline, level: outline.level };
}

function locate(headers: Headers, find: (outline: HeaderOutline) => Span | undefined): number {
  return headers.locate((outline) => {
    const span = find(outline);
    return span && { ...span, decode: verbatim };
  }).spansAt;
}

/** Leaves the rows `UNREAD` in which what follows the time's span is more of the time. Each different text is tried once. */
function checkAfterTimes(
  { kernels, rows }: Block,
  headers: Headers,
  readTime: (row: number) => number,
  levels: Uint8Array,
): void {
  const spansAt = locate(headers, ({ afterTime }) => afterTime);
  const { count, codesAt, firstRowsAt } = findDistinct(kernels, spansAt, rows);
  const goesOn = Array.from(
    kernels.words(firstRowsAt, count),
    (row) => kernels.word(headers.shapesAt, row) > 0 && Number.isNaN(readTime(row)),
  );
  if (goesOn.includes(true)) {
    for (const [row, code] of kernels.words(codesAt, rows).entries()) if (goesOn[code - 1]) levels[row] = UNREAD;
  }
  kernels.release(spansAt);
}

function lengthsOf(spans: Uint32Array): Uint16Array {
  const lengths = new Uint16Array(spans.length / 3);
  for (let row = 0; row < lengths.length; row++) {
    lengths[row] = Math.min(spans[row * 3 + 1]! - spans[row * 3]!, NO_MESSAGE);
  }
  return lengths;
}

function hintLevels({ kernels, ends }: Block, headerSpans: Uint32Array, levels: Uint8Array): void {
  const { bytes } = kernels;
  for (let row = 0; row < levels.length; row++) {
    if (levels[row] === NO_LEVEL) levels[row] = levelHint(bytes, headerSpans[row * 3 + 1]!, ends[row]!);
  }
}

/**
 * The heads of the rows whose first line has a header of a known shape. The others are left `UNREAD`. With `fields`, a row
 * may have more lines, so no level is taken from a message.
 */
export function headsOfHeaders(block: Block, fields: WantedField[]): Heads {
  const { kernels, rows, reader } = block;
  let examples = 0;
  const headers = new Shaped(block, (row) => (examples++ < MAX_EXAMPLES ? exampleOf(block, row) : undefined));
  const levels = lookUpLevels(block, headers);
  const times = timesOf(block, headers);
  if (headers.shapes.some(({ outline }) => outline?.afterTime)) checkAfterTimes(block, headers, times.read, levels);
  const timesMs = readTimes(block, times, levels).slice();
  for (const { position, spans } of fields) {
    spans.set(kernels.words(headers.spansOf(reader.headerFields![position]!).spansAt, rows * 3));
  }
  const spans = kernels.words(
    locate(headers, ({ messageStart }) => ({ start: 0, end: messageStart })),
    rows * 3,
  );
  if (fields.length === 0 && levels.includes(NO_LEVEL)) hintLevels(block, spans, levels);
  const messageStarts = lengthsOf(spans);
  kernels.release(headers.shapesAt);
  return { timesMs, levels, messageStarts };
}
