import type { LayoutPlan } from './formats/choice.ts';

/** Where a file's bytes are, as plain data that can be sent to a worker. */
export type ByteAddress =
  /** A `descriptor` is open already, and belongs to the source that pinned it. */
  | { kind: 'path'; path: string; descriptor?: number }
  | { kind: 'blob'; blob: Blob }
  | { kind: 'handle'; handle: FileSystemFileHandle }
  /** A file that the helper serves by ranges. */
  | { kind: 'url'; url: string; headers: Record<string, string> };

/** A file to read as a log. */
export interface LogFile {
  /** What rows and messages call it. */
  name: string;
  address: ByteAddress;
  /** The zone of this file's times that state none, instead of the log's. */
  zone?: string;
  /** Added to each of this file's times, to correct its clock. */
  offsetMs?: number;
  /** Instead of the file's own date, which supplies the year or day that its times leave out. */
  modifiedMs?: number;
  /** The layout that was inferred from the text that this file is a part of, which a few lines would not give again. */
  inferred?: Pick<LayoutPlan, 'layout' | 'multiline' | 'secondLine'>;
}

/** A format that the user defined: a regular expression whose named groups are the fields. */
export interface CustomFormat {
  name: string;
  pattern: string;
}

export interface OpenOptions {
  /** The zone of times that state none: an IANA name, or an offset such as `+02:00`. */
  zone: string;
  /** A format's name, instead of detection. */
  format?: string;
  customFormats?: CustomFormat[];
  /** A label of the Encoding Standard, instead of UTF-8 or what a byte order mark says. */
  encoding?: string;
  /** How to read `01/02/03` when the file's other dates do not settle it. */
  dateOrder?: 'mdy' | 'dmy' | 'ymd';
  /** Regular expressions whose named groups become fields. */
  extract?: string[];
  /** Many queries will follow, so columns that are cheap to take on the way are taken before anyone asks. */
  interactive?: boolean;
  /** What the reader should know about how the files were found. */
  notices?: string[];
  /** Follow from the start: an empty file is waited for, and so is the rest of a last line with no line break. */
  follow?: boolean;
}
