import { MIB } from '../limits.ts';
import { KERNEL_BINARY } from './binary.generated.ts';

export type Pass = (
  node: number,
  list: number,
  count: number,
  fitting: number,
  reached: number,
  next: number,
  ends: number,
) => number;

/** The functions in `assembly`, which documents them. Arrays are passed by address. */
interface KernelFunctions {
  findLines(from: number, end: number, starts: number, ends: number): number;
  findDocuments(separator: number, length: number, from: number, end: number, starts: number, ends: number): number;
  passedEscape(): number;
  findMessages(
    starts: number,
    ends: number,
    offsets: number,
    rows: number,
    stop: number,
    tag: number,
    spans: number,
  ): void;
  findLineEnd(from: number, end: number): number;
  findLiteral(
    needle: number,
    ignored: number,
    length: number,
    probeA: number,
    probeB: number,
    starts: number,
    ends: number,
    rows: number,
    out: number,
  ): number;
  passQuoted: Pass;
  passRun: Pass;
  passWord: Pass;
  passAmong: Pass;
  passFixed: Pass;
  passBrackets: Pass;
  passEnd: Pass;
  setShape(list: number, count: number, shapes: number, shape: number): void;
  pickValues(shapes: number, rows: number, picks: number, spans: number): void;
  findPairs(messages: number, rows: number, key: number, length: number, tag: number, spans: number): void;
  findDistinct(spans: number, rows: number, table: number, slotBits: number, codes: number, firstRows: number): number;
  gatherAscii(places: number, count: number, length: number, out: number): void;
  findWordStarts(table: number, from: number, end: number, out: number): number;
  findMixedRuns(from: number, end: number, length: number, out: number): number;
  readClocks(
    spans: number,
    row: number,
    rows: number,
    model: number,
    length: number,
    minuteAt: number,
    fractionDigits: number,
    hourSeconds: number,
    baseMs: number,
    times: number,
  ): number;
  lookUpLevels(codes: number, byCode: number, shapes: number, byShape: number, rows: number, levels: number): void;
  countBytes(bytes: number, length: number, values: number, counts: number): void;
  subtractWords(a: number, b: number, count: number, out: number): number;
  stepTimes(times: number, rows: number, out: number): number;
  gatherSpans(spans: number, rowList: number, count: number, out: number): number;
}

const PAGE_BYTES = 65_536;
/** Kernels read, and one writes, a little past what they are given. */
const MARGIN_BYTES = 128;

/** The part of memory that outlives `release`. */
export const LASTING = { start: PAGE_BYTES, end: 8 * MIB };

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** The vector kernels and their memory, which is handed out like a stack. */
export class Kernels {
  // Pages cost nothing until they are touched, but V8 collects all garbage on seeing 64 MiB taken at once.
  private readonly memory = new WebAssembly.Memory({ initial: (60 * MIB) / PAGE_BYTES });
  readonly call = new WebAssembly.Instance(new WebAssembly.Module(KERNEL_BINARY), { env: { memory: this.memory } })
    .exports as unknown as KernelFunctions;

  /** All of memory. `allocate` may replace it, so allocate first and take views after. */
  bytes = new Uint8Array(this.memory.buffer);
  private allWords = new Uint32Array(this.memory.buffer);
  private top = LASTING.end;

  allocate(byteCount: number): number {
    const address = this.top;
    this.top += Math.ceil((byteCount + MARGIN_BYTES) / 64) * 64;
    if (this.top > this.bytes.length) {
      this.memory.grow(Math.ceil((this.top - this.bytes.length) / PAGE_BYTES));
      this.bytes = new Uint8Array(this.memory.buffer);
      this.allWords = new Uint32Array(this.memory.buffer);
    }
    return address;
  }

  /** Makes sure that views outlive the next allocations, up to about this size. */
  reserve(byteCount: number): void {
    this.release(this.allocate(byteCount + 16 * MARGIN_BYTES));
  }

  /** Frees this allocation and all later ones; with no address, everything. */
  release(address = LASTING.end): void {
    this.top = address;
  }

  store(data: ArrayBufferView): number {
    const address = this.allocate(data.byteLength);
    this.bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return address;
  }

  /** Where an array lies, after copying it in unless it is a view of this memory. */
  addressOf(data: ArrayBufferView): number {
    return data.buffer === this.bytes.buffer ? data.byteOffset : this.store(data);
  }

  words(address: number, count: number): Uint32Array<ArrayBuffer> {
    return this.allWords.subarray(address >>> 2, (address >>> 2) + count);
  }

  word(array: number, index: number): number {
    return this.allWords[(array >>> 2) + index]!;
  }

  numbers(address: number, count: number): Float64Array<ArrayBuffer> {
    return new Float64Array(this.bytes.buffer, address, count);
  }

  text(start: number, end: number): string {
    return decoder.decode(this.bytes.subarray(start, end));
  }
}
