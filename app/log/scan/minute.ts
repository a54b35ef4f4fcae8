import type { Kernels } from '../kernels/kernels.ts';

const ZERO = 48;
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
  private readonly modelAt: number;
  private model = { secondsAt: 0, fractionDigits: 0, minuteMs: 0 };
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
    this.modelAt = kernels.allocate(2 * MAX_MODEL_BYTES);
  }

  /** Reads from this row on, and returns the first that it cannot. */
  readFrom(row: number): number {
    if (this.length === 0) return row;
    const { startsAt, endsAt, stride, count } = this.texts;
    const { secondsAt, fractionDigits, minuteMs } = this.model;
    const next = this.kernels.call.readSameMinute(
      startsAt,
      endsAt,
      stride,
      row,
      count,
      this.modelAt,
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
    this.model = { secondsAt: found.index, fractionDigits: fraction.length, minuteMs };
    this.length = end - start;
    this.writeModel(start);
    return true;
  }

  /** The bytes that a text must have: the model's own, but any digits for the seconds, and anything after its end. */
  private writeModel(start: number): void {
    const { bytes } = this.kernels;
    const { secondsAt, fractionDigits } = this.model;
    const lowest = bytes.subarray(this.modelAt, this.modelAt + MAX_MODEL_BYTES);
    const above = bytes.subarray(this.modelAt + MAX_MODEL_BYTES, this.modelAt + 2 * MAX_MODEL_BYTES);
    lowest.set(bytes.subarray(start, start + this.length));
    above.fill(0).fill(255, this.length);
    for (const [from, to] of [
      [secondsAt, secondsAt + 2],
      [secondsAt + 3, secondsAt + 3 + fractionDigits],
    ]) {
      lowest.fill(ZERO, from, to);
      above.fill(9, from, to);
    }
    above[secondsAt] = 5;
  }
}
