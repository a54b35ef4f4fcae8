import type { ColumnChunk } from '../column.ts';
import type { Segment } from '../file/segment.ts';
import type { Rows } from '../scan/tasks.ts';

/** A segment's matching records, with the columns that were asked for. */
export interface Matches {
  segment: Segment;
  rows: Rows;
  columns: ColumnChunk[];
}

export type Walk = AsyncIterable<Matches>;
