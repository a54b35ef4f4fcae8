import type { Kernels } from '../kernels/kernels.ts';

const MAX_MODEL_BYTES = 48;
const CLOCK = /(?<!\d)(\d\d?):(\d\d):(\d\d)(?:[.,](\d{1,9}))?(?!\d)/g;
/** Making a model costs about as much as reading this many times the general way. */
const MODEL_COST = 64;
/** After a model that did not pay for itself, only one miss in this many is made the next. */
const SPARSE_MISSES = 512;

/** The part of a clock that may differ from the model's, with the highest value of each of its digits. */
const REACHES = [
  { first: '00:00:00', last: '23:59:59', digits: '29:59:59', hourSeconds: 3600, seconds: 86_400 },
  // For a day on which the clocks change, a clock of twelve hours, and one that has no date.
  { first: '00:00', last: '59:59', digits: '59:59', hourSeconds: 0, seconds: 3600 },
];

const encoder = new TextEncoder();

/** Reads the times that differ from one that has been read, the model, only in the time of day: nearly all. */
export class ClockReader {
  /** Where each span's time is written. */
  readonly timesAt: number;
  private readonly modelAt: number;
  private model:
    | { length: number; minuteAt: number; fractionDigits: number; hourSeconds: number; baseMs: number }
    | undefined;
  private readSinceModel = Infinity;
  private misses = 0;
  private lastMiss = -2;

  /** `readTime` is the general way to read a row's time, from the bytes as they are at that moment. */
  constructor(
    private readonly kernels: Kernels,
    private readonly spansAt: number,
    private readonly rows: number,
    private readonly readTime: (row: number) => number,
  ) {
    this.timesAt = kernels.allocate(rows * 8);
    this.modelAt = kernels.allocate(2 * MAX_MODEL_BYTES);
  }

  /** Reads from this row on, and returns the first that it cannot. */
  readFrom(row: number): number {
    if (!this.model) return row;
    const { spansAt, rows, modelAt, timesAt } = this;
    const { length, minuteAt, fractionDigits, hourSeconds, baseMs } = this.model;
    // oxfmt-ignore
    const next = this.kernels.call.readClocks(spansAt, row, rows, modelAt, length, minuteAt, fractionDigits, hourSeconds, baseMs, timesAt);
    this.readSinceModel += next - row;
    return next;
  }

  /** Offers a row that had to be read the general way as the next model. */
  offer(row: number, timeMs: number): void {
    // One odd spelling among many is no reason to change.
    const repeated = !this.model || row === this.lastMiss + 1;
    this.lastMiss = row;
    if (repeated && (this.readSinceModel >= MODEL_COST || ++this.misses % SPARSE_MISSES === 0)) this.study(row, timeMs);
  }

  private study(row: number, timeMs: number): void {
    const { kernels } = this;
    const [start, end] = [kernels.word(this.spansAt, row * 3), kernels.word(this.spansAt, row * 3 + 1)];
    this.model = undefined;
    this.readSinceModel = 0;
    const text = end - start > MAX_MODEL_BYTES ? '' : kernels.text(start, end);
    const [found, another] = text.matchAll(CLOCK);
    if (!found || another || text.length !== end - start) return;
    const [, hours = '', minutes, seconds, fraction = ''] = found;
    const minuteAt = found.index + hours.length + 1;
    const clockEnd = minuteAt + '00:00'.length;
    const fractionMs = Number(fraction.padEnd(6, '0').slice(0, 6)) / 1000;
    const secondMs = Math.floor(timeMs / 1000) * 1000;
    if (secondMs + fractionMs !== timeMs) return;

    for (const { first, last, digits, hourSeconds, seconds: reach } of REACHES.slice(2 - hours.length)) {
      const baseMs = secondMs - (Number(hours) * hourSeconds + Number(minutes) * 60 + Number(seconds)) * 1000;
      const at = clockEnd - first.length;
      if (this.readWith(row, start + at, first) !== baseMs + fractionMs) continue;
      if (this.readWith(row, start + at, last) !== baseMs + (reach - 1) * 1000 + fractionMs) continue;
      const highest = `${text.slice(0, at)}${digits}${text.slice(clockEnd, clockEnd + 1)}${'9'.repeat(fraction.length)}`;
      this.writeModel(text, at, highest);
      this.model = { length: text.length, minuteAt, fractionDigits: fraction.length, hourSeconds, baseMs };
      return;
    }
  }

  /** What the row's time would be with another clock in it. */
  private readWith(row: number, address: number, clock: string): number {
    const place = this.kernels.bytes.subarray(address, address + clock.length);
    const own = place.slice();
    encoder.encodeInto(clock, place);
    const timeMs = this.readTime(row);
    place.set(own);
    return timeMs;
  }

  /** A span must have the model's own bytes, but from `freeAt` on any digit up to that in `highest`. */
  private writeModel(text: string, freeAt: number, highest: string): void {
    const model = this.kernels.bytes.subarray(this.modelAt, this.modelAt + 2 * MAX_MODEL_BYTES);
    encoder.encodeInto(text, model);
    model.fill(0, MAX_MODEL_BYTES).fill(255, MAX_MODEL_BYTES + text.length);
    for (const { 0: digit, index } of highest.slice(freeAt).matchAll(/\d/g)) {
      model[freeAt + index] = '0'.charCodeAt(0);
      model[MAX_MODEL_BYTES + freeAt + index] = Number(digit);
    }
  }
}
