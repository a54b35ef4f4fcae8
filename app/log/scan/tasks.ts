import type { ColumnChunk } from '../column.ts';
import type { Filter } from '../filter/filter.ts';
import type { Survey } from '../formats/format.ts';
import type { DetectedFormat } from '../formats/choice.ts';
import type { MaskSettings } from '../log.ts';
import type { ShapeRules } from '../patterns/shape-table.ts';
import type { Rendering } from '../rendering.ts';
import type { ByteAddress } from '../source.ts';
import type { PackedPlaces, PackedTimes } from './packing.ts';

// What the thread that owns a log asks of a worker. A worker keeps nothing that it cannot rebuild from a task.

export interface FileSpec {
  /** Different for each reading of a file, so that nothing kept from an earlier one is used. */
  id: number;
  name: string;
  address: ByteAddress;
  choice: DetectedFormat;
  offsetMs: number;
  extract: string[];
  /** Only samples of the file are known to be free of colour codes. */
  seeksColours: boolean;
}

/** Records that follow one another in a file. */
export interface Bounds extends PackedPlaces {
  /** Add it to a place to get a byte offset. */
  origin: number;
  /** In text with a header: how far into each record its message starts, or `NO_MESSAGE`. */
  messageStarts?: Uint16Array;
}

export const NO_MESSAGE = 0xffff;

export interface SegmentIndex extends PackedTimes {
  /** The byte offsets at which it starts, and at which the next segment does. */
  from: number;
  next: number;
  bounds: Bounds;
  levels: Uint8Array;
  /** How many records have each level code. */
  levelCounts: number[];
  /** Infinity and -Infinity when no record has a time. */
  minMs: number;
  maxMs: number;
  /** Positions in it count from the segment's first record. */
  survey: Survey;
}

export type ColumnNeed =
  | { kind: 'field'; field: string }
  /** The number that follows `word` in a field's text. */
  | { kind: 'number'; field: string; word: string }
  /** The shapes of messages, from which patterns are mined. */
  | { kind: 'shapes'; rules: ShapeRules };

export type SearchNeed = Extract<Filter, { kind: 'text' | 'regex' | 'matches' }>;

/** Something that only a segment's bytes can tell. */
export type Need =
  | ColumnNeed
  | SearchNeed
  /** The records that are the first to have some field. */
  | { kind: 'novelties' }
  | { kind: 'secrets'; mask: MaskSettings };

/** Positions of records in a segment, in order. */
export type Rows = Uint32Array;

/** What masking changes in a segment. */
export interface Edits {
  /** Four words for each record that changes: its row, the bytes kept at its start and at its end, and the new ones. */
  places: Uint32Array;
  inserted: Uint8Array;
}

export type Answer = ColumnChunk | Rows | Edits;

/** Finds the records that start in `[from, to)`. */
export interface IndexTask {
  file: FileSpec;
  from: number;
  to: number;
  fileSize: number;
  /** Whether framing may begin at `from`. If not, the worker guesses where a record starts. */
  exact: boolean;
  /** While following: a last record that starts here or later and is not known to be whole is left for next time. */
  holdFrom?: number;
  needs: Need[];
}

export interface IndexResult {
  index: SegmentIndex;
  /** One for each need, or none at all. */
  answers: Answer[];
  /** Colour codes were sought, and some record has one. */
  coloured: boolean;
}

export interface AnswerTask {
  file: FileSpec;
  bounds: Bounds;
  /** Made before anything is looked at. */
  edits?: Edits;
  needs: Need[];
}

export interface RecordsTask {
  file: FileSpec;
  /** For each record, in order: its index, and its start and end in the file. */
  places: Float64Array;
  maxTextBytes?: number;
  mask?: MaskSettings;
}

export interface RenderTask extends RecordsTask {
  rendering: Rendering;
}
