import type { TimeSettings } from '../time/time-reader.ts';
import type { FormatChoice } from './format.ts';
import type { Layout } from './layout/layout.ts';
import type { LevelScale } from './levels.ts';
import type { RoleKeys } from './keyed/structured.ts';
import type { DecimalMark } from './table/table-numbers.ts';

/** All that a worker needs to build a file's reader, as plain data. */
export interface DetectedFormat extends FormatChoice {
  plan: Plan;
  times: TimeSettings;
}

export type Plan = JsonPlan | LogfmtPlan | LayoutPlan | PatternPlan | TablePlan | WrappedPlan | { kind: 'fluxtion' };

export interface KeyedPlan {
  keys: RoleKeys;
  /** The keys of a date and of a time of day, where the two are apart. */
  splitTime?: [string, string];
  /** How to read the lines of text among the records. */
  strays?: Plan;
}

export interface JsonPlan extends KeyedPlan {
  kind: 'json';
  dialect: string;
  /** Objects are found by their braces, not by lines. */
  braced: boolean;
  /** They are the elements of an array inside one object. */
  enclosed?: boolean;
  /** Each line has a label before its object, as `grep` and `stern` write. */
  prefixed?: boolean;
  /** No key gives a level, so a message may. */
  hinted?: boolean;
  /** Where the messages are JSON themselves: its keys. */
  carriedKeys?: RoleKeys;
}

export interface LogfmtPlan extends KeyedPlan {
  kind: 'logfmt';
}

export interface LayoutPlan {
  kind: 'layout';
  layout: Layout;
  /** The layouts of other programs that write to the same file. */
  guests?: Layout[];
  /** A line with no header continues the record before it. */
  multiline: boolean;
  trailingJson?: boolean;
  secondLine?: Layout;
  /** Some messages are JSON objects, which keep their level and their own message under these keys. */
  jsonKeys?: RoleKeys;
  /** The source of a `TextFormat`'s `details`. */
  details?: string;
  preamble?: string;
  /** How to read the JSON records among the lines. */
  strays?: Plan;
}

export interface PatternPlan {
  kind: 'pattern';
  pattern: string;
}

/** Columns are given by position; -1 is none. */
export interface TablePlan {
  kind: 'table';
  delimiter: string;
  columns: string[];
  /** Read together, with a space between them. */
  timeColumns: number[];
  /** The time of day in this column runs on into the next. */
  splitClock?: number;
  levelColumn: number;
  /** The time is a spreadsheet's day number. */
  serialTime: boolean;
  decimalMark: DecimalMark;
  /** The level column holds an HTTP status. */
  levelIsStatus: boolean;
  levelScale?: LevelScale;
  /** Where the messages are JSON: its keys. */
  carriedKeys?: RoleKeys;
  eventColumn: number;
  /** The first and the last column of the message. */
  messageColumns: [number, number];
  /** `#` starts a directive and `-` is no value, as in the W3C format. */
  directives: boolean;
  /** From each byte offset on, in order, a later directive names other columns. */
  sections?: [number, TablePlan][];
}

export interface WrappedPlan {
  kind: 'wrapped';
  wrapper: 'docker' | 'cri' | 'timestamps' | 'compose';
  /** Whether a line can be the first part of a longer one. */
  partials: boolean;
  inner: Plan;
}

/** What a detector makes of a file's first bytes. */
export interface Finding {
  name: string;
  plan: Plan;
  /** How many bytes come before the first record. */
  dataStart?: number;
  /** What the format itself settles about its times. */
  times?: Partial<TimeSettings>;
  notices?: string[];
}
