// A report evaluated against a log. The tab and every export draw from this alone, and all of its text is plain.
import type { FieldValue, Level } from '../../log/record.ts';
import type { Fit } from './binding.ts';
import type { ALIGNS } from './report.ts';

export interface ReportDocument {
  title: string;
  /** About the log that it was evaluated against. */
  facts: { label: string; text: string }[];
  fit: Fit;
  /** What a reader must know before trusting any of it. */
  warnings: string[];
  notes: Block[];
  /** One for each of the report's sections, in order. */
  parts: Part[];
}

export interface Part {
  heading: string;
  blocks: Block[];
  /** Why the section could not be evaluated. Its one block says the same. */
  failure?: string;
}

export type Block =
  /** What someone wrote, as opposed to what the log says. */
  | { kind: 'words'; label: string; text: string }
  | { kind: 'record'; recordIndex: number; level: Level | null; place: string; text: string }
  /** Self-contained, with its text already escaped. */
  | { kind: 'picture'; svg: string; description: string }
  | Table
  /** Where the block before it came from, or what it leaves out. */
  | { kind: 'caption'; text: string }
  | { kind: 'warning'; text: string };

export interface Table {
  kind: 'table';
  columns: { heading: string; align: (typeof ALIGNS)[number] }[];
  rows: Row[];
}

export interface Row {
  cells: string[];
  /** The cells before they were formatted. */
  values: FieldValue[];
  marked: boolean;
  recordIndex?: number;
}

/** Whether a cell may break inside a word, so that it cannot push its table off the page. */
export const isLong = (cell: string): boolean => cell.length > 30;

export function tableIn(part: Part | undefined): Table | undefined {
  return part?.blocks.find((block) => block.kind === 'table');
}

const INVISIBLE = /[^\P{Cc}\n\t]|[\p{Cs}\p{Bidi_Control}\u2028\u2029\uFFFE\uFFFF]/gu;

export const codeOf = (character: string): string => `\\u{${character.codePointAt(0)!.toString(16).toUpperCase()}}`;

/** Spells out the characters that would vanish, steer a terminal or reorder the text around them. */
export function visible(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(INVISIBLE, codeOf);
}

/** Text for HTML or SVG. */
export function escaped(text: string): string {
  return visible(text).replace(/[<>&"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}
