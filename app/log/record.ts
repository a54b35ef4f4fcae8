/** From least to most severe. */
export const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal'] as const;
export type Level = (typeof LEVELS)[number];

/** A number that a double cannot hold exactly, such as a 64-bit id, stays text. So does an array, as JSON. */
export type FieldValue = string | number | boolean | null;

/** Names that every log answers to, whatever its format calls them. */
export const BUILT_IN_FIELDS = ['time', 'level', 'event', 'message', 'file', 'pattern'] as const;

/** One entry of a log, with its continuation lines. Built only for records that are shown or returned. */
export interface LogRecord {
  /** Position in the whole log, from 0. */
  index: number;
  file: string;
  byteOffset: number;
  /** A cluster's record has this, as `index#id`, and its `byteOffset` is 0. */
  documentId?: string;
  /** Epoch milliseconds; the fraction keeps microseconds. */
  timeMs: number | null;
  /** ISO 8601 in UTC, with every digit that was logged and at least milliseconds. */
  time: string | null;
  level: Level | null;
  event: string | null;
  message: string;
  /** Flat, with dotted names, as logged: a level's own spelling is kept here. */
  fields: Record<string, FieldValue>;
  /** The raw record, without its last line break or colour codes. */
  text: string;
  /** The lines of `text` that `message` and `fields` lack, such as a stack trace. Not given under `maxTextBytes`. */
  body?: string;
  /** How much of `text` was left out to honour a query's `maxTextBytes`. */
  clippedBytes?: number;
  /** Why the record could not be read in full. It is a record all the same. */
  problem?: string;
}
