import { unpackPlaces, unpackTimes } from '../scan/packing.ts';
import type { FileSpec, SegmentIndex } from '../scan/tasks.ts';
import { scratch } from '../scratch.ts';

const [startsRoom, endsRoom, timesRoom] = [scratch(Uint32Array), scratch(Uint32Array), scratch(Float64Array)];

let lastSegmentId = 0;

/** A few megabytes of records: the unit of work, and of what is cached. It never changes. */
export class Segment {
  readonly id = ++lastSegmentId;
  readonly rows: number;

  constructor(
    readonly file: FileSpec,
    readonly index: SegmentIndex,
    /** The index of its first record. */
    readonly base: number,
  ) {
    this.rows = index.levels.length;
  }

  /** Add `index.bounds.origin` to get byte offsets. They are good until the next call on any segment. */
  places(): { starts: Uint32Array; ends: Uint32Array } {
    const [starts, ends] = [startsRoom(this.rows), endsRoom(this.rows)];
    unpackPlaces(this.index.bounds, starts, ends);
    return { starts, ends };
  }

  /** NaN where there is none. They are good until the next call on any segment. */
  timesMs(): Float64Array {
    return unpackTimes(this.index, timesRoom(this.rows));
  }
}

export function runsUserExpressions({ extract, choice }: FileSpec): boolean {
  return extract.length > 0 || choice.plan.kind === 'pattern';
}
