import { widened, type Codes } from '../column.ts';
import type { Rows } from '../scan/tasks.ts';
import { scratch } from '../scratch.ts';

export const NO_ROWS: Rows = new Uint32Array(0);

let counting = NO_ROWS;

/** The rows from `first` up to `end`. They are shared: never change or transfer them. */
export function rowsBetween(first: number, end: number): Rows {
  if (end > counting.length) {
    counting = new Uint32Array(end * 2);
    for (let row = 0; row < counting.length; row++) counting[row] = row;
  }
  return counting.subarray(first, Math.max(first, end));
}

/** How many of the rows come before this one. */
export function rowsBefore(rows: Rows, row: number): number {
  let low = 0;
  for (let high = rows.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (rows[middle]! < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

const [keptRoom, marksRoom] = [scratch(Uint32Array), scratch(Uint8Array)];

function keepAccepted(rows: Rows, codes: Uint32Array, accepted: Uint8Array, into: Rows): number {
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    into[count] = row;
    count += accepted[codes[row]!]!;
  }
  return count;
}

/** The rows whose code is marked 1 in `accepted`. */
export function rowsWithCode(rows: Rows, codes: Codes, accepted: Uint8Array): Rows {
  const kept = keptRoom(rows.length + 1);
  return kept.slice(0, keepAccepted(rows, widened(codes), accepted, kept));
}

function mark(marks: Uint8Array, rows: Rows): void {
  for (let at = 0; at < rows.length; at++) marks[rows[at]!] = 1;
}

function marksOf(size: number, ...sets: Rows[]): Uint8Array {
  const marks = marksRoom(size).fill(0);
  for (const rows of sets) mark(marks, rows.subarray(0, rowsBefore(rows, size)));
  return marks;
}

const MARKED = Uint8Array.of(0, 1);
const UNMARKED = Uint8Array.of(1, 0);
const extent = (rows: Rows): number => (rows.at(-1) ?? -1) + 1;

export function intersection(a: Rows, b: Rows): Rows {
  if (a.length === extent(a)) return b.subarray(0, rowsBefore(b, a.length));
  if (b.length === extent(b)) return intersection(b, a);
  return rowsWithCode(a, marksOf(extent(a), b), MARKED);
}

export function difference(a: Rows, b: Rows): Rows {
  return b.length === 0 ? a : rowsWithCode(a, marksOf(extent(a), b), UNMARKED);
}

export function union(a: Rows, b: Rows): Rows {
  if (a.length === 0 || b.length === 0) return a.length === 0 ? b : a;
  const size = Math.max(extent(a), extent(b));
  return rowsWithCode(rowsBetween(0, size), marksOf(size, a, b), MARKED);
}
