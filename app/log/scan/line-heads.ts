import type { Head } from '../formats/format.ts';
import { SPACE } from '../time/ascii.ts';
import type { Block } from './block.ts';
import { newHeads, UNREAD, type Heads } from './heads.ts';
import { MinuteReader } from './minute.ts';
import { findDistinct, FIRST_DECODER_TAG, MISSING_TAG, PARSE_TAG } from './spans.ts';
import { NO_MESSAGE } from './tasks.ts';

/** Where to write the span of one of the reader's `headerFields`, for each row. */
export interface WantedField {
  position: number;
  spansAt: number;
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
    private readonly field: WantedField | undefined,
  ) {
    const { kernels, startsAt, endsAt, rows } = block;
    this.headersAt = kernels.allocate(rows * 12);
    this.minutes = new MinuteReader(kernels, { startsAt, endsAt, stride: 1, count: rows }, false);
    kernels.reserve(rows * 32);
    this.heads = newHeads(rows, block.reader);
    this.starts = block.starts;
    this.ends = block.ends;
  }

  read(): void {
    const { kernels, rows, startsAt, endsAt, reader } = this.block;
    const { minutes, head, headersAt } = this;
    const headers = kernels.words(headersAt, rows * 3);
    const timeSlot = reader.headerFields?.indexOf('time') ?? -1;
    const times = kernels.numbers(minutes.timesAt, rows);
    let words = 0;
    let repeats = 0;
    for (let row = 0; row < rows; row++) {
      const next = minutes.readFrom(row);
      if (next > row) kernels.call.findHeaders(startsAt, endsAt, row, next, minutes.length, words, headersAt);
      repeats += next - row;
      if ((row = next) === rows) break;
      headers[row * 3] = headers[row * 3 + 2] = 0;
      const isHead = this.ask(row);
      times[row] = this.heads.timesMs[row]!;
      if (!isHead || !head.repeatable || timeSlot < 0) continue;
      const timeEnd = reader.headerSpans![timeSlot * 2 + 1]!;
      if (minutes.offer(row, this.starts[row]!, timeEnd, head.timeMs)) {
        words = kernels.text(timeEnd, head.messageStart).match(/ +/g)?.length ?? 0;
      }
    }
    if (repeats > 0) this.readRepeats(times);
    kernels.release(headersAt);
  }

  private ask(row: number): boolean {
    const { kernels, reader, fileShift } = this.block;
    const { heads, head, field } = this;
    const start = this.starts[row]!;
    const end = this.oneLine ? this.ends[row]! : kernels.call.findLineEnd(start, this.ends[row]!);
    head.repeatable = false;
    const isHead = reader.head!(kernels.bytes, start, end, head, start + fileShift);
    const hasMessage = isHead && head.messageStart >= 0;
    heads.timesMs[row] = head.timeMs;
    heads.levels[row] = isHead ? head.level : UNREAD;
    if (heads.messageStarts && hasMessage) heads.messageStarts[row] = Math.min(head.messageStart - start, NO_MESSAGE);
    if (field) {
      const found = hasMessage ? reader.headerSpans : undefined;
      if (found) this.setField(row, found[field.position * 2]!, found[field.position * 2 + 1]!);
      else kernels.setSpan(field.spansAt, row, 0, 0, PARSE_TAG);
    }
    return isHead;
  }

  private setField(row: number, start: number, end: number): void {
    if (start < 0) this.block.kernels.setSpan(this.field!.spansAt, row, 0, 0, MISSING_TAG);
    else this.block.kernels.setSpan(this.field!.spansAt, row, start, end, FIRST_DECODER_TAG);
  }

  private readRepeats(times: Float64Array): void {
    const { kernels, rows, reader } = this.block;
    const { head, field, starts } = this;
    const { timesMs, levels, messageStarts } = this.heads;
    const { count, codesAt, firstRowsAt } = findDistinct(kernels, this.headersAt, rows);
    const headers = kernels.words(this.headersAt, rows * 3);

    // What the reader makes of the first row with each header; a field's bounds count from the header's start.
    const levelOfCode = new Uint8Array(count + 1).fill(UNREAD);
    const fieldOfCode = new Int32Array((count + 1) * 2);
    kernels.words(firstRowsAt, count).forEach((row, entry) => {
      const [from, to] = [headers[row * 3]!, headers[row * 3 + 1]!];
      if (!this.ask(row) || !head.repeatable || head.messageStart !== to || head.timeMs !== times[row]) return;
      const [start, end] = field ? reader.headerSpans!.subarray(field.position * 2) : [-1, -1];
      if (kernels.bytes[to - 1] !== SPACE || (start! >= 0 && start! < from)) return;
      levelOfCode[entry + 1] = head.level;
      fieldOfCode.set(start! < 0 ? [-1, -1] : [start! - from, end! - from], (entry + 1) * 2);
    });

    timesMs.set(times);
    const codes = kernels.words(codesAt, rows);
    for (let row = 0; row < rows; row++) {
      const code = codes[row]!;
      const from = headers[row * 3]!;
      if (levelOfCode[code] === UNREAD) {
        if (from !== 0) this.ask(row);
        continue;
      }
      levels[row] = levelOfCode[code]!;
      messageStarts![row] = headers[row * 3 + 1]! - starts[row]!;
      if (field)
        this.setField(
          row,
          fieldOfCode[code * 2]! < 0 ? -1 : from + fieldOfCode[code * 2]!,
          from + fieldOfCode[code * 2 + 1]!,
        );
    }
  }
}

/** `oneLine` promises that no row has a second line. Rows that have no head are left `UNREAD`. */
export function headsOfLines(block: Block, oneLine: boolean, field?: WantedField): Heads {
  if (!block.reader.head) return newHeads(block.rows, block.reader);
  const reader = new HeadReader(block, oneLine, field);
  reader.read();
  return reader.heads;
}
