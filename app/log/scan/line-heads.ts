import type { Head } from '../formats/format.ts';
import { SPACE } from '../time/ascii.ts';
import type { Block } from './block.ts';
import { INDEXING_BYTES_PER_ROW, newHeads, UNREAD, type Heads } from './heads.ts';
import { MinuteReader } from './minute.ts';
import { distinctBytes, findDistinct, FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

/** Room for the span of one of the reader's `headerFields` in each row, as three words. */
export interface WantedField {
  position: number;
  spans: Uint32Array;
}

function setSpan({ spans }: WantedField, row: number, start: number, end: number): void {
  spans[row * 3] = start < 0 ? 0 : start;
  spans[row * 3 + 1] = start < 0 ? 0 : end;
  spans[row * 3 + 2] = start < 0 ? MISSING_TAG : FIRST_DECODER_TAG;
}

/** Each row's header as a code, and the first row with each. A header whose level is `UNREAD` cannot stand for others. */
interface Repeats {
  codes: Uint32Array;
  levelOfCode: Uint8Array;
  headers: Uint32Array;
  firstRows: Uint32Array;
}

/** Returns the rows that are left for the reader. */
function repeatHeads(
  { codes, levelOfCode, headers }: Repeats,
  starts: Uint32Array,
  levels: Uint8Array,
  messageStarts: Uint16Array,
): number[] {
  const left: number[] = [];
  for (let row = 0; row < codes.length; row++) {
    const level = levelOfCode[codes[row]!]!;
    if (level !== UNREAD) {
      levels[row] = level;
      messageStarts[row] = headers[row * 3 + 1]! - starts[row]!;
    } else if (headers[row * 3] !== 0) left.push(row);
  }
  return left;
}

function repeatSpans({ codes, levelOfCode, headers, firstRows }: Repeats, field: WantedField): void {
  const { spans } = field;
  for (let row = 0; row < codes.length; row++) {
    if (levelOfCode[codes[row]!] === UNREAD) continue;
    const first = firstRows[codes[row]! - 1]! * 3;
    const shift = headers[row * 3]! - headers[first]!;
    setSpan(field, row, spans[first + 2] === MISSING_TAG ? -1 : spans[first]! + shift, spans[first + 1]! + shift);
  }
}

/**
 * Reads the head of each row's first line. The reader is asked once for each minute and for each different header after
 * the time; the other rows are matched to those in the kernels.
 */
class HeadReader {
  readonly heads: Heads;
  private readonly head: Head = { timeMs: NaN, level: 0, messageStart: -1 };
  private readonly minutes: MinuteReader;
  /** For each row that the minute reader could read: the span from its time's end to its message. */
  private readonly headersAt: number;
  private readonly starts: Uint32Array;
  private readonly ends: Uint32Array;

  constructor(
    private readonly block: Block,
    private readonly oneLine: boolean,
    private readonly fields: WantedField[],
  ) {
    const { kernels, startsAt, endsAt, rows } = block;
    this.minutes = new MinuteReader(kernels, { startsAt, endsAt, stride: 1, count: rows }, false);
    this.headersAt = kernels.allocate(rows * 12);
    kernels.reserve(distinctBytes(rows) + rows * INDEXING_BYTES_PER_ROW);
    this.heads = newHeads(kernels.numbers(this.minutes.timesAt, rows), block.reader);
    this.starts = block.starts;
    this.ends = block.ends;
  }

  read(): void {
    const { kernels, rows, startsAt, endsAt, reader } = this.block;
    const { minutes, head, headersAt } = this;
    const headers = kernels.words(headersAt, rows * 3);
    const timeSlot = reader.headerFields?.indexOf('time') ?? -1;
    let words = 0;
    let repeats = 0;
    for (let row = 0; row < rows; row++) {
      const next = minutes.readFrom(row);
      if (next > row) kernels.call.findHeaders(startsAt, endsAt, row, next, minutes.length, words, headersAt);
      repeats += next - row;
      if ((row = next) === rows) break;
      headers[row * 3] = headers[row * 3 + 2] = 0;
      const isHead = this.ask(row);
      if (!isHead || !head.repeatable || timeSlot < 0) continue;
      const timeEnd = reader.headerSpans![timeSlot * 2 + 1]!;
      if (minutes.offer(row, this.starts[row]!, timeEnd, head.timeMs)) {
        words = kernels.text(timeEnd, head.messageStart).match(/ +/g)?.length ?? 0;
      }
    }
    if (repeats > 0) this.readRepeats();
    kernels.release(headersAt);
  }

  private ask(row: number): boolean {
    const { kernels, reader } = this.block;
    const { heads, head } = this;
    const start = this.starts[row]!;
    const end = this.oneLine ? this.ends[row]! : kernels.call.findLineEnd(start, this.ends[row]!);
    head.repeatable = false;
    const limit = (this.oneLine ? this.ends[row + 1] : this.ends[row]) ?? end;
    const isHead = reader.head!(kernels.bytes, start, end, head, this.block.byteOffset(row), limit);
    const hasMessage = isHead && head.messageStart >= 0;
    heads.timesMs[row] = head.timeMs;
    heads.levels[row] = isHead ? head.level : UNREAD;
    if (heads.messageStarts && hasMessage) heads.messageStarts[row] = Math.min(head.messageStart - start, NO_MESSAGE);
    const found = hasMessage ? reader.headerSpans : undefined;
    for (const field of this.fields) {
      if (found) setSpan(field, row, found[field.position * 2]!, found[field.position * 2 + 1]!);
      else field.spans[row * 3 + 2] = PARSE_TAG;
    }
    return isHead;
  }

  private readRepeats(): void {
    const { kernels, rows } = this.block;
    const { head, fields, starts } = this;
    const { timesMs, levels, messageStarts } = this.heads;
    const { count, codesAt, firstRowsAt } = findDistinct(kernels, this.headersAt, rows);
    const headers = kernels.words(this.headersAt, rows * 3);
    const firstRows = kernels.words(firstRowsAt, count);

    const levelOfCode = new Uint8Array(count + 1).fill(UNREAD);
    firstRows.forEach((row, entry) => {
      const [from, to, timeMs] = [headers[row * 3]!, headers[row * 3 + 1]!, timesMs[row]];
      if (!this.ask(row) || !head.repeatable || head.messageStart !== to || head.timeMs !== timeMs) return;
      const followTime = fields.every(({ spans }) => spans[row * 3 + 2] === MISSING_TAG || spans[row * 3]! >= from);
      if (followTime && kernels.bytes[to - 1] === SPACE) levelOfCode[entry + 1] = head.level;
    });

    const repeats = { codes: kernels.words(codesAt, rows), levelOfCode, headers, firstRows };
    for (const field of fields) repeatSpans(repeats, field);
    for (const row of repeatHeads(repeats, starts, levels, messageStarts!)) this.ask(row);
  }
}

/** `oneLine` promises that no row has a second line. Rows that have no head are left `UNREAD`. */
export function headsOfLines(block: Block, oneLine: boolean, fields: WantedField[] = []): Heads {
  if (!block.reader.head) return newHeads(new Float64Array(block.rows), block.reader);
  const reader = new HeadReader(block, oneLine, fields);
  reader.read();
  return reader.heads;
}
