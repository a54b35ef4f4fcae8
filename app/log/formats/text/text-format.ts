import type { FieldValue, Level } from '../../record.ts';
import type { Layout } from '../layout/layout.ts';

/** A record and what must be read from it: its time in UTC, taking 2025 for a missing year, and some of its fields. */
export interface Sample {
  text: string;
  time?: string;
  level?: Level;
  message: string;
  fields?: Record<string, FieldValue>;
}

export interface TextFormat {
  name: string;
  title: string;
  layout: Layout;
  /** For a layout that other programs' lines fit too: it is detected only if some sampled line matches this. */
  signature?: RegExp;
  /** How its dates in numbers are ordered, when that never varies. */
  dateOrder?: 'mdy' | 'dmy' | 'ymd';
  /** No record has a second line, so a line that does not fit is a record of its own. */
  oneLine?: boolean;
  /** It often shares a file with a program that has another header. */
  mingles?: boolean;
  /** A line that starts so may come before the header, as part of its record. */
  preamble?: string;
  /** The message may end in a JSON object of fields. */
  trailingJson?: boolean;
  /** The header fills its line, and the message is on the next, after this. */
  secondLine?: Layout;
  /** Its named groups, matched against the whole record, are more fields, the message or a `timestamp`. */
  details?: RegExp;
  samples: Sample[];
}
