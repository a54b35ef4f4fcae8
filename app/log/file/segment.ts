import { unpackPlaces, unpackTimes } from '../scan/packing.ts';
import type { FileSpec, SegmentIndex } from '../scan/tasks.ts';

let lastSegmentId = 0;

/** A few megabytes of records: the unit of work, and of what is cached. It never changes. */
export class Segment {
  readonly id = ++lastSegmentId;
  readonly rows: number;
  private unpackedPlaces: { starts: Uint32Array; ends: Uint32Array } | undefined;
  private unpackedTimes: Float64Array | undefined;

  constructor(
    readonly file: FileSpec,
    readonly index: SegmentIndex,
    /** The index of its first record. */
    readonly base: number,
    /** Which worker reads it, when that matters. */
    readonly affinity: number,
  ) {
    this.rows = index.levels.length;
  }

  /** Add `index.bounds.origin` to get byte offsets. */
  get places(): { starts: Uint32Array; ends: Uint32Array } {
    if (!this.unpackedPlaces) {
      this.unpackedPlaces = { starts: new Uint32Array(this.rows), ends: new Uint32Array(this.rows) };
      unpackPlaces(this.index.bounds, this.unpackedPlaces.starts, this.unpackedPlaces.ends);
    }
    return this.unpackedPlaces;
  }

  /** NaN where there is none. */
  get timesMs(): Float64Array {
    return (this.unpackedTimes ??= unpackTimes(this.index));
  }
}

export function runsUserExpressions({ extract, choice }: FileSpec): boolean {
  return extract.length > 0 || choice.plan.kind === 'pattern';
}
