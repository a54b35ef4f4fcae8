import type { Head } from '../formats/format.ts';
import type { Block } from './block.ts';
import { headsOfHeaders, type WantedField } from './header-shapes.ts';
import { newHeads, UNREAD, type Heads } from './heads.ts';
import { FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

function setSpan({ position, spans }: WantedField, row: number, found: Int32Array | undefined): void {
  const isFound = found !== undefined && found[position * 2]! >= 0;
  spans[row * 3] = isFound ? found[position * 2]! : 0;
  spans[row * 3 + 1] = isFound ? found[position * 2 + 1]! : 0;
  spans[row * 3 + 2] = isFound ? FIRST_DECODER_TAG : found ? MISSING_TAG : PARSE_TAG;
}

/** Such rows come in runs, within which a search would cost more than it saves. */
function nextUnread(levels: Uint8Array, from: number): number {
  return from < levels.length && levels[from] === UNREAD ? from : levels.indexOf(UNREAD, from);
}

function askReader(block: Block, oneLine: boolean, heads: Heads, fields: WantedField[]): void {
  const { kernels, reader, starts, ends } = block;
  const { timesMs, levels, messageStarts } = heads;
  const head: Head = { timeMs: NaN, level: 0, messageStart: -1 };
  for (let row = nextUnread(levels, 0); row >= 0; row = nextUnread(levels, row + 1)) {
    const start = starts[row]!;
    const end = oneLine ? ends[row]! : kernels.call.findLineEnd(start, ends[row]!);
    const limit = ends[oneLine ? Math.min(row + 1, ends.length - 1) : row]!;
    const isHead = reader.head!(kernels.bytes, start, end, head, block.byteOffset(row), limit);
    const hasMessage = isHead && head.messageStart >= 0;
    timesMs[row] = head.timeMs;
    if (isHead) levels[row] = head.level;
    if (messageStarts) messageStarts[row] = hasMessage ? Math.min(head.messageStart - start, NO_MESSAGE) : NO_MESSAGE;
    for (const field of fields) setSpan(field, row, hasMessage ? reader.headerSpans : undefined);
  }
}

/**
 * Reads the head of each row's first line: by its shape where it has one, and otherwise with the reader. `oneLine` promises
 * that no row has a second line. Rows that have no head are left `UNREAD`.
 */
export function headsOfLines(block: Block, oneLine: boolean, fields: WantedField[] = []): Heads {
  const { reader, rows } = block;
  const heads = reader.headerOutline ? headsOfHeaders(block, fields) : newHeads(new Float64Array(rows), reader);
  if (reader.head) askReader(block, oneLine, heads, fields);
  return heads;
}
