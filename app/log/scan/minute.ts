import type { Kernels } from '../kernels/kernels.ts';

const MAX_MODEL_BYTES = 48;
const SECONDS = /(?<=(?<!\d)\d\d?:\d\d:)(\d\d)(?:[.,](\d{1,9}))?(?!\d)/g;
/** Where few records share a minute, only one miss in this many is made the model. */
const SPARSE_MISSES = 64;

/** Where each of some texts starts and ends: the addresses of the first ones, and how many words apart they are. */
export interface Texts {
  startsAt: number;
  endsAt: number;
  stride: number;
  count: number;
}

/** Reads the times that differ from one that has been read, the model, only in their seconds: in a busy log, nearly all. */
export class MinuteReader {
  /** Where each text's time is written. */
  readonly timesAt: number;
  /** How many bytes from a text's start the model covers; 0 while there is none. */
  length = 0;
  private model = { start: 0, secondsAt: 0, fractionDigits: 0, minuteMs: 0 };
  private readSinceModel = Infinity;
  private misses = 0;
  private lastMiss = -2;

  /** `whole` says that each text is a time and nothing more. */
  constructor(
    private readonly kernels: Kernels,
    private readonly texts: Texts,
    private readonly whole: boolean,
  ) {
    this.timesAt = kernels.allocate(texts.count * 8);
  }

  /** Reads from this row on, and returns the first that it cannot. */
  readFrom(row: number): number {
    if (this.length === 0) return row;
    const { startsAt, endsAt, stride, count } = this.texts;
    const { start, secondsAt, fractionDigits, minuteMs } = this.model;
    const next = this.kernels.call.readSameMinute(
      startsAt,
      endsAt,
      stride,
      row,
      count,
      start,
      this.length,
      secondsAt,
      fractionDigits,
      minuteMs,
      Number(this.whole),
      this.timesAt,
    );
    this.readSinceModel += next - row;
    return next;
  }

  /** Offers a row that had to be read another way, with its time in `bytes[start, end)`. Says if it is now the model. */
  offer(row: number, start: number, end: number, timeMs: number): boolean {
    // One odd spelling among many is no reason to change.
    const repeated = this.length === 0 || row === this.lastMiss + 1;
    this.lastMiss = row;
    if (!repeated || end - start > MAX_MODEL_BYTES) return false;
    if (this.readSinceModel < 4 && ++this.misses % SPARSE_MISSES !== 0) return false;
    this.length = this.readSinceModel = 0;

    const text = this.kernels.text(start, end);
    const [found, another] = text.matchAll(SECONDS);
    if (!found || another || text.length !== end - start) return false;
    const [, seconds, fraction = ''] = found;
    const minuteMs = Math.floor(timeMs / 60_000) * 60_000;
    if (minuteMs + Number(seconds) * 1000 + Number(fraction.padEnd(6, '0').slice(0, 6)) / 1000 !== timeMs) return false;
    this.model = { start, secondsAt: found.index, fractionDigits: fraction.length, minuteMs };
    this.length = end - start;
    return true;
  }
}
