import type { ReadableAtom } from 'nanostores';
import type { Filter } from './filter/filter.ts';
import type { FileFrame } from './frames.ts';
import type { FieldValue, Level, LogRecord } from './record.ts';
import type { Rendering } from './rendering.ts';

/**
 * Something that answers queries about records: a file, a merged set of files or a search cluster.
 * A query waits until the log has been read, unless it says `partial`. A failure rejects with a message that names
 * the cause and the next step.
 */
export interface Log {
  readonly state: ReadableAtom<LogState>;
  /** Settles when everything that was there at opening has been read. */
  readonly ready: Promise<void>;

  /** All the fields of a log of up to 16 MiB, and else those of a sample. A rarer one can still be named in any query. */
  fields(options?: QueryOptions): Promise<FieldInfo[]>;
  count(query: Query, options?: QueryOptions): Promise<number>;
  /** Matching records in log order. Paging through one filter again is cheap. */
  page(query: PageQuery, options?: QueryOptions): Promise<Page>;
  /** The index of the record at an anchor, or null when there is none. */
  locate(anchor: Anchor, options?: QueryOptions): Promise<number | null>;
  /** How many matching records come before this index: the row at which that record is or would be. */
  rank(query: Query & { index: number }, options?: QueryOptions): Promise<number>;
  group(query: GroupQuery, options?: QueryOptions): Promise<Groups>;
  /** Figures over the matching records in which the field is a finite number. */
  stats(query: Query & { field: string }, options?: QueryOptions): Promise<Stats>;
  histogram(query: HistogramQuery, options?: QueryOptions): Promise<Histogram>;
  /** Values of the matching records that have any of the fields (of all of them when none is named), in log order. */
  columns(query: Query & { fields: string[] }, options?: QueryOptions): Promise<Columns>;
  /** Message templates with the matching records' counts, largest first. Ids are the values of the `pattern` field. */
  patterns(query: Query, options?: QueryOptions): Promise<Pattern[]>;
  /** A numeric field in outline, from a log whose `columns` are bounded. Null when those would hold every value. */
  trend?(query: TrendQuery, options?: QueryOptions): Promise<Trend | null>;

  /** For writing records out as files that read the same. Absent when the log is not made of files. */
  frames?(): Promise<FileFrame[]>;

  /**
   * Starts or stops reading what is appended, through truncation and rotation. Stopping settles after one last look,
   * which takes in a last record that was still pending.
   */
  follow(on: boolean): Promise<void>;
  /** Stops loading, rejects running queries and frees workers and spools. */
  close(): Promise<void>;
}

export interface LogState {
  phase: 'loading' | 'ready' | 'failed';
  /** Set when the phase is `failed`. */
  error?: string;
  /** The format's name; `mixed` when the files differ. Empty until it has been detected. */
  format: string;
  files: FileState[];
  readBytes: number;
  totalBytes: number;
  records: number;
  levels: Partial<Record<Level, number>>;
  /** The earliest and latest times. */
  firstMs: number | null;
  lastMs: number | null;
  following: boolean;
  /** Grows when records are added. */
  revision: number;
  /** Grows when record indexes stop meaning what they did, as after a truncation. */
  generation: number;
  /** A cluster's: wherever it is the same, after reopening too, an index means the same document. */
  snapshot?: string;
  /** What a reader of this log should know: disorder, broken records, a rotation. */
  notices: string[];
  /** Those of the notices that are true of many a healthy log. */
  remarks?: string[];
}

/** A `remark` is true of many a healthy log. */
export type Notice = string | { remark: string };

export interface FileState {
  name: string;
  format: string;
  bytes: number;
  records: number;
  /** The zone in which times without one were read; absent when every time had its own. */
  assumedZone?: string;
}

export interface QueryOptions {
  signal?: AbortSignal;
  /** Receives the share done, from 0 to 1. */
  onProgress?: (share: number) => void;
  /** Answer at once from the records read so far. */
  partial?: boolean;
  /** Work on the masked text: filters match it, and records, values and templates come back masked. */
  mask?: MaskSettings;
  /** Hears, before the answer, each reason why it is not exact. Those that begin with `Partial` leave records out. */
  onCaveat?: (caveat: string) => void;
}

/** Plain data from which a worker builds its masker. */
export interface MaskSettings {
  key: string;
  personalData: boolean;
}

export interface Query {
  filter: Filter;
}

export interface PageQuery extends Query {
  /** How many matching records to skip. */
  offset: number;
  limit: number;
  maxTextBytes?: number;
  /** Lets the log stop looking once the page is full. `total` may then be only the matches seen so far. */
  uncounted?: boolean;
  /** Lets the log answer with `rendered` text instead of records. */
  rendering?: Rendering;
}

export interface Page {
  total: number;
  records: LogRecord[];
  /** The records as UTF-8, when the query had a `rendering` and the log made use of it. `records` is then empty. */
  rendered?: Uint8Array<ArrayBuffer>;
}

export type Anchor =
  | { kind: 'index'; index: number }
  /** The record that holds this byte. `file` is needed when the log has several. */
  | { kind: 'byte'; byteOffset: number; file?: string }
  /** The record that has this `documentId`. */
  | { kind: 'document'; documentId: string }
  /** The last record at or before this time, else the first. */
  | { kind: 'time'; timeMs: number };

export interface FieldInfo {
  name: string;
  type: 'number' | 'string' | 'boolean' | 'time';
  /** The share of sampled records that have it, from 0 to 1. */
  share: number;
  /** How many different values the sample held. */
  distinct: number;
  examples: FieldValue[];
}

export interface GroupQuery extends Query {
  by: string[];
  /** A numeric field whose figures each group carries. */
  stats?: string;
  limit?: number;
}

export interface Groups {
  /** Matching records. */
  total: number;
  /** How many groups there are, those past the limit included. */
  groupCount: number;
  /** Largest first; ties in order of first appearance. */
  groups: Group[];
}

export interface Group {
  /** One value for each of `by`; null where the record lacks the field. */
  values: FieldValue[];
  count: number;
  firstIndex: number;
  stats?: Stats;
}

/** Exact, with percentiles by nearest rank. All but `count` and `sum` are null when there is no value. */
export interface Stats {
  count: number;
  sum: number;
  min: number | null;
  max: number | null;
  mean: number | null;
  p50: number | null;
  p90: number | null;
  p99: number | null;
}

/** Bucket `i` holds the times from `fromMs + i * bucketMs` up to, but not including, the next bucket's. */
export interface HistogramQuery extends Query {
  fromMs: number;
  bucketMs: number;
  buckets: number;
  /** The field whose values get a row of counts each, such as `level` or `pattern`. */
  by?: string;
}

export interface Histogram {
  /** One row for each value of `by` that occurs; a single row with a null value without it. */
  rows: { value: FieldValue; counts: Uint32Array }[];
}

export interface Columns {
  indexes: Uint32Array;
  /** NaN where the record has no time. */
  timesMs: Float64Array;
  /** In the order asked for. */
  columns: Column[];
}

export interface TrendQuery extends Query {
  field: string;
  bucketMs?: number;
}

/** The points are the first and last records, and the extremes of each stretch of time. The figures are of all. */
export interface Trend {
  indexes: Uint32Array;
  timesMs: Float64Array;
  values: Float64Array;
  stats: Stats;
  /** Those of `bucketMs` that have records, earliest first and aligned to UTC. */
  buckets: (Stats & { startMs: number })[];
}

/** The bundler writes an enum's numbers into the loops that use them, where an object would be looked up for each row. */
export enum ValueKind {
  missing,
  null,
  number,
  boolean,
  text,
}

export interface Column {
  /** A `ValueKind` for each row. */
  kinds: Uint8Array;
  /** The number, 0 or 1 for a boolean, or the position in `texts`. */
  values: Float64Array;
  texts: string[];
}

export interface Pattern {
  id: string;
  /** The message with `<*>` for each part that varies. */
  template: string;
  count: number;
  /** The most severe level among its records. */
  level: Level | null;
  firstIndex: number;
  firstMs: number | null;
}
