import type { ByteSource } from '../../log/bytes.ts';
import type { BrowserSource } from './browser-bytes.ts';

interface Extent {
  source: BrowserSource;
  from: number;
  bytes: Uint8Array<ArrayBuffer>;
}

/** How many ranges beyond the budget may wait for their turn to be scanned. */
const PASSING = 4;
/** Ranges differ a little in length, and a buffer should fit the next one too. */
const ROOM_STEP_BYTES = 2 ** 18;

/**
 * Keeps the ranges that a worker has fetched, since moving bytes into it costs more than scanning them. Once the budget
 * is spent it keeps what it has: every scan runs from start to end, so making room would only lose the next hit.
 */
export class KeptBytes {
  /** One allocation, whose pages cost nothing until they are written: many would keep the garbage collector busy. */
  private store: Uint8Array<ArrayBuffer> | undefined;
  /** In the order that they lie in the store. */
  private kept: Extent[] = [];
  private readonly passing: Extent[] = [];
  private readonly spare: ArrayBuffer[] = [];

  constructor(private readonly budgetBytes: number) {}

  wrap(source: BrowserSource): ByteSource {
    return {
      stat: () => source.stat(),
      expect: (from, to) => this.fetch(source, from, to),
      read: (into, position) => {
        const extent = this.find(source, position, position + into.length);
        if (!extent) return source.read(into, position);
        into.set(extent.bytes.subarray(position - extent.from, position - extent.from + into.length));
        return Promise.resolve(into.length);
      },
      close: () => (this.kept = this.kept.filter((extent) => extent.source !== source)),
    };
  }

  private find(source: BrowserSource, from: number, to: number): Extent | undefined {
    const covers = (extent: Extent): boolean =>
      extent.source === source && extent.from <= from && to <= extent.from + extent.bytes.length;
    return this.kept.find(covers) ?? this.passing.find(covers);
  }

  private async fetch(source: BrowserSource, from: number, to: number): Promise<void> {
    if (this.find(source, from, to)) return;
    const spare = this.spare.pop();
    const roomBytes = Math.ceil((to - from) / ROOM_STEP_BYTES) * ROOM_STEP_BYTES;
    const bytes = await source.fetch(
      from,
      to,
      spare && spare.byteLength >= to - from ? spare : new ArrayBuffer(roomBytes),
    );

    // A followed file's last range is fetched again each time it grows.
    this.kept = this.kept.filter((old) => old.source !== source || old.from < from || old.from + old.bytes.length > to);
    const last = this.kept.at(-1)?.bytes;
    const at = last ? last.byteOffset + last.length : 0;
    if (at + bytes.length <= this.budgetBytes) {
      (this.store ??= new Uint8Array(this.budgetBytes)).set(bytes, at);
      this.kept.push({ source, from, bytes: this.store.subarray(at, at + bytes.length) });
      this.spare.push(bytes.buffer);
    } else if (this.passing.push({ source, from, bytes }) > PASSING) {
      this.spare.push(this.passing.shift()!.bytes.buffer);
    }
  }
}
