import type { ByteSource } from '../../log/bytes.ts';
import type { BrowserSource } from './browser-bytes.ts';

interface Extent {
  source: BrowserSource;
  from: number;
  bytes: Uint8Array<ArrayBuffer>;
}

/** How many ranges beyond the budget may wait for their turn to be scanned. */
const PASSING = 4;

/**
 * Keeps the ranges that a worker has fetched, since moving bytes into it costs more than scanning them. Once the budget
 * is spent it keeps what it has: every scan runs from start to end, so making room would only lose the next hit.
 */
export class KeptBytes {
  private kept: Extent[] = [];
  private readonly passing: Extent[] = [];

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
    const room = this.passing.length >= PASSING ? this.passing.shift()?.bytes.buffer : undefined;
    const extent = { source, from, bytes: await source.fetch(from, to, room) };
    // A followed file's last range is fetched again each time it grows.
    this.kept = this.kept.filter((old) => old.source !== source || old.from < from || old.from + old.bytes.length > to);
    const usedBytes = this.kept.reduce((sum, { bytes }) => sum + bytes.buffer.byteLength, 0);
    (usedBytes + extent.bytes.buffer.byteLength <= this.budgetBytes ? this.kept : this.passing).push(extent);
  }
}
