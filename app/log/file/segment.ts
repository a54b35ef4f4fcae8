import type { FileSpec, IndexResult, SegmentIndex } from '../scan/tasks.ts';

/** A few megabytes of records: the unit of work, and of what is cached. It never changes. */
export interface Segment extends SegmentIndex {
  id: number;
  file: FileSpec;
  /** The index of its first record. */
  base: number;
  /** The byte offset at which the next segment starts. */
  next: number;
  /** Which worker reads it, when that matters. */
  affinity: number;
}

let lastSegmentId = 0;

export function segmentOf(
  file: FileSpec,
  { index, next }: Pick<IndexResult, 'index' | 'next'>,
  base: number,
  affinity: number,
): Segment {
  return { ...index, id: ++lastSegmentId, file, base, next, affinity };
}

export function runsUserExpressions({ extract, choice }: FileSpec): boolean {
  return extract.length > 0 || choice.plan.kind === 'pattern';
}
