import type { Notice } from '../log.ts';
import type { FieldValue, Level } from '../record.ts';

/** What detection found, as plain data from which every worker builds the same reader. A format adds what it needs. */
export interface FormatChoice {
  name: string;
  /** Where the first record may start: after a byte order mark, a title or a header row. */
  dataStart: number;
  /** The zone in which times that state none are read; absent when the sample's times state their own. */
  assumedZone?: string;
  /** What a reader of this file should know about how it was understood. */
  notices?: Notice[];
}

/**
 * Turns bytes into records. A reader keeps no state between records, since it meets them in any order: what depends on
 * the rest of the file (a header row, where the year changes) belongs in the choice.
 *
 * `parse` is the definition. `head` and the outlines are optional shortcuts that must agree with it.
 */
export interface RecordReader {
  framing: Framing;
  /** Never throws. `text` is one record without its last line break, and `byteOffset` its place in the file. */
  parse(text: string, byteOffset: number): ParsedRecord;
  /**
   * Reads a record's first line, `bytes[start, end)`. False means that the line continues the record before it under
   * `headed` framing, and otherwise that `parse` must decide. It may look at the next line, if that ends by `limit`.
   */
  head?(bytes: Uint8Array, start: number, end: number, out: Head, byteOffset: number, limit?: number): boolean;
  /**
   * Says that, in a record whose head gave a `messageStart`, the message is the rest of the first line and every field
   * not listed here, `event` included, is one of that text's `key=value` pairs. A listed `message` is the message instead.
   */
  headerFields?: readonly string[];
  /** After such a head, the start and end of each of `headerFields`; a start of -1 when it is absent. */
  headerSpans?: Int32Array;
  /** Describes a first line, of ASCII, so that others of its shape need no `head`. */
  headerOutline?(line: string): HeaderOutline | undefined;
  /** From a header field's raw text to what `parse` makes of it. */
  headerValue?(this: void, raw: string): FieldValue;
  /** The line is inside a JSON string: the rest of it ends at the next backslash, and a listed `message` is escaped. */
  isQuoted?: boolean;
  /** Describes a record so that others of its shape need no parsing. Undefined leaves it to `parse`. */
  outline?(text: string): Outline | undefined;
  /** For fields that only `parse` finds: text without which a record cannot have them. */
  telltales?: ReadonlyMap<string, string>;
  /** How the raw text may hide what a reader sees, so that a search can find it all the same. */
  escapes?: 'backslash' | 'doubled-quote';
  /** Where a long line may be stored as several: a record's text as it would be had it been stored whole. */
  rejoined?(text: string): string;
  /** What a reader of the whole file should know. It replaces the usual notices about problems and disorder. */
  notices?(survey: Survey): Notice[];
}

export type Framing =
  /** Each line that is not blank is a record. */
  | { kind: 'lines' }
  /** A record starts at the first line and at each line that `head` accepts. */
  | { kind: 'headed' }
  /** Records lie between lines that trim to the separator. Blank lines around a record are not part of it. */
  | { kind: 'documents'; separator: string }
  /**
   * `next` puts the first whole record of `bytes[from, to)` in `out`, or returns false when there is none; `atEnd` says
   * that no bytes follow. `from` is `dataStart`, or the start or the end of a record. It may also be any line's start:
   * the engine guesses where to begin a range, checks the guess against the range before, and reads again if it was wrong.
   */
  | { kind: 'custom'; next(bytes: Uint8Array, from: number, to: number, atEnd: boolean, out: Span): boolean };

export interface Span {
  start: number;
  end: number;
}

export interface ParsedRecord {
  /** Epoch milliseconds; the fraction keeps microseconds. */
  timeMs: number | null;
  /** The digits logged after the seconds' point, when there are more than three. */
  fraction?: string;
  level: Level | null;
  event: string | null;
  message: string;
  /** Flat, with dotted names, in an object with no prototype. */
  fields: Record<string, FieldValue>;
  problem?: string;
  /** This is not a record but something about the file, such as a header or an end marker. */
  aside?: boolean;
}

export interface Head {
  /** NaN when there is none. */
  timeMs: number;
  /** 0 when there is none, else 1 more than the position in `LEVELS`. */
  level: number;
  /** A position in `bytes`, or -1 when only `parse` knows the message and the fields. */
  messageStart: number;
}

/**
 * A promise about a record: any text that differs from it only within `values`, each still fitting its `extent`, is a
 * record with no problem whose parts are in the same places.
 */
export interface Outline {
  /** In order of position, none overlapping. */
  values: OutlineValue[];
  /**
   * The value that holds a field, the time, the level, the event or the message; undefined when the record has none,
   * and `parse` when only that can tell. A level that no value holds is the same in every record of the shape.
   */
  find(field: string): OutlineValue | undefined | 'parse';
}

/** The same promise about what `head` makes of a line. A field may be any stretch that starts and ends outside `values`. */
export interface HeaderOutline {
  values: (Span & { extent: Extent })[];
  find(field: string): FoundValue | undefined;
  /** Any text may follow the last value. */
  isOpen: boolean;
  messageStart: number;
  /** Null leaves it to a hint in the message. */
  level: Level | null;
  /** Text that could be more of the time. The promise holds for each such text with which `readTime` succeeds. */
  afterTime?: Span;
}

export interface OutlineValue extends FoundValue {
  extent: Extent;
}

/** One that starts at -1 is the same in every record of the shape: `decode` then gets no text. */
export interface FoundValue extends Span {
  /** From the value's raw text to what `parse` makes of it. Use a few shared functions: results are cached by them. */
  decode: (raw: string) => FieldValue;
  /** For the time: reads its raw bytes as epoch milliseconds. NaN leaves the record to `parse`. */
  readTime?: (bytes: Uint8Array, start: number, end: number, byteOffset: number) => number;
  /** For a level that a text only hints at, in place of `decode`: reads its code from the raw bytes. */
  readLevel?: (bytes: Uint8Array, start: number, end: number) => number;
}

/** Where a value ends. No value holds a line break. */
export type Extent =
  /** Before the first double quote that no backslash escapes. */
  | { kind: 'quoted' }
  /** After the bracket that closes the one it starts with, skipping double-quoted text. */
  | { kind: 'bracketed' }
  /** Before the first of these ASCII characters, or at the end of the line. The value may be empty. */
  | { kind: 'until'; stops: string }
  /** The same, but it starts with a letter, a digit or a character outside ASCII. */
  | { kind: 'word'; stops: string }
  /** After one or more ASCII characters from this range. */
  | { kind: 'among'; lowest: string; highest: string }
  /** After this many bytes. For a time, `readTime` then checks them. */
  | { kind: 'fixed'; length: number };

/** What the engine saw in the whole file. */
export interface Survey {
  records: number;
  /** In order. `before` is how many records precede it, and `closed` whether a separator follows. */
  asides: { text: string; before: number; closed: boolean }[];
  problemCount: number;
  /** The first hundred. */
  problems: { index: number; problem: string }[];
  /** The first record whose time is earlier than one before it. */
  firstDisorder: number | null;
}
