import type { ByteSource } from '../../log/bytes.ts';
import { KIB } from '../../log/limits.ts';
import type { BrowserSource } from './browser-bytes.ts';
import { stripeAt } from './stripes.ts';

/** Enough for the records that lie across a stripe's ends. */
const MARGIN_BYTES = 32 * KIB;
/** How many stripes beyond the budget may wait for their turn to be scanned. */
const PASSING = 2;

/** A range of a file whose bytes have arrived, or are arriving. */
class Extent {
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(0);
  filled = 0;
  isOver = false;
  private readonly waiting = new Set<() => void>();

  constructor(
    readonly source: BrowserSource,
    readonly from: number,
    /** It shrinks if the file or the stream turns out to end sooner. */
    public to: number,
  ) {}

  covers(source: BrowserSource, from: number, to: number): boolean {
    return this.source === source && this.from <= from && to <= this.to;
  }

  async until(to: number): Promise<void> {
    while (!this.isOver && this.from + this.filled < to) await new Promise<void>((wake) => this.waiting.add(wake));
  }

  /** Says whether more is wanted. */
  add(piece: Uint8Array): boolean {
    if (this.isOver) return false;
    this.bytes.set(piece, this.filled);
    this.filled += piece.length;
    this.wakeAll();
    return true;
  }

  end(): void {
    this.isOver = true;
    this.to = this.from + this.filled;
    this.wakeAll();
  }

  private wakeAll(): void {
    for (const wake of this.waiting) wake();
    this.waiting.clear();
  }
}

/**
 * Keeps the stripes that a worker has fetched, since moving bytes into it costs more than scanning them. Once the budget
 * is spent it keeps what it has: every scan runs from start to end, so making room would only lose the next hit.
 */
export class KeptBytes {
  /** One allocation, whose pages cost nothing until they are written: many would keep the garbage collector busy. */
  private store: Uint8Array<ArrayBuffer> | undefined;
  private readonly extents = new Set<Extent>();
  private readonly passing: Extent[] = [];

  constructor(private readonly budgetBytes: number) {}

  wrap(source: BrowserSource): ByteSource {
    return {
      stat: () => source.stat(),
      expect: (from, to) => (this.find(source, from, to) ?? this.fetch(source, from, to)).until(to),
      read: (into, position) => {
        const extent = this.find(source, position, position + into.length);
        const at = position - (extent?.from ?? 0);
        if (!extent || extent.filled < at + into.length) return source.read(into, position);
        into.set(extent.bytes.subarray(at, at + into.length));
        return Promise.resolve(into.length);
      },
      close: () => this.drop((extent) => extent.source === source),
    };
  }

  private find(source: BrowserSource, from: number, to: number): Extent | undefined {
    for (const extent of this.extents) if (extent.covers(source, from, to)) return extent;
    return undefined;
  }

  private drop(isStale: (extent: Extent) => boolean): void {
    for (const extent of [...this.extents].filter(isStale)) {
      extent.end();
      this.extents.delete(extent);
    }
  }

  /** A failure only ends the extent: the read that follows asks again, and explains. */
  private fetch(source: BrowserSource, from: number, to: number): Extent {
    const middle = (from + to) / 2;
    const extent = new Extent(
      source,
      Math.max(0, from - MARGIN_BYTES),
      Math.max(to, stripeAt(middle).end + MARGIN_BYTES),
    );
    // A followed file's last range is fetched again each time it grows.
    this.drop((old) => old.isOver && extent.covers(old.source, old.from, old.to));
    this.extents.add(extent);
    void source
      .stream(
        extent.from,
        extent.to,
        (length) => this.makeRoom(extent, length),
        (piece) => extent.add(piece),
      )
      .catch(() => undefined)
      .then(() => extent.end());
    return extent;
  }

  private makeRoom(extent: Extent, length: number): void {
    if (extent.isOver) return;
    extent.to = extent.from + length;
    this.store ??= new Uint8Array(this.budgetBytes);
    let at = 0;
    for (const { bytes } of this.extents)
      if (bytes.buffer === this.store.buffer) at = Math.max(at, bytes.byteOffset + bytes.length);
    if (at + length <= this.budgetBytes) {
      extent.bytes = this.store.subarray(at, at + length);
      return;
    }
    const oldest = this.passing.push(extent) > PASSING ? this.passing.shift() : undefined;
    this.drop((other) => other === oldest);
    const room = oldest?.bytes.buffer;
    extent.bytes = new Uint8Array(
      room && room.byteLength >= length ? room : new ArrayBuffer(length + MARGIN_BYTES),
      0,
      length,
    );
  }
}
