import { widened, type ColumnChunk } from '../column.ts';
import type { Segment } from '../file/segment.ts';
import type { Rows, SegmentIndex } from '../scan/tasks.ts';

const MAX_COMBINATIONS = 2 ** 20;

/** Rows that stand for others, with how many each stands for. */
export interface Weighted {
  rows: Rows;
  weights: Uint32Array;
}

let counts = new Uint32Array(0);
let keys = new Uint32Array(0);

function combine(codes: Uint32Array, size: number, rows: Rows): void {
  const combined = keys;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    combined[row] = combined[row]! * size + codes[row]!;
  }
}

function countKeys(keyOfRow: Uint32Array, rows: Rows): Weighted {
  const tally = counts;
  const firsts: number[] = [];
  for (let at = 0; at < rows.length; at++) if (tally[keyOfRow[rows[at]!]!]!++ === 0) firsts.push(rows[at]!);
  const weights = new Uint32Array(firsts.length);
  for (let at = 0; at < firsts.length; at++) {
    weights[at] = tally[keyOfRow[firsts[at]!]!]!;
    tally[keyOfRow[firsts[at]!]!] = 0;
  }
  return { rows: new Uint32Array(firsts), weights };
}

/** The index has counted these already. */
function levelsOf({ levels, levelCounts }: SegmentIndex): Weighted {
  const rows = Uint32Array.from(levelCounts.flatMap((count, code) => (count > 0 ? levels.indexOf(code) : []))).sort();
  return { rows, weights: rows.map((row) => levelCounts[levels[row]!]!) };
}

/** Lets the first of the rows that are alike in these columns stand for them all, so that sums have less to do. */
export function foldAlike({ index }: Segment, columns: Pick<ColumnChunk, 'codes' | 'kinds'>[], rows: Rows): Weighted {
  const [first, ...others] = columns;
  if (!first) return { rows: rows.slice(0, 1), weights: Uint32Array.of(rows.length) };
  if (others.length === 0 && first.codes === index.levels && rows.length === index.levels.length)
    return levelsOf(index);
  const combinations = columns.reduce((product, { kinds }) => product * kinds.length, 1);
  if (combinations > MAX_COMBINATIONS) return { rows, weights: new Uint32Array(rows.length).fill(1) };
  if (counts.length < combinations) counts = new Uint32Array(combinations * 2);
  if (keys.length < first.codes.length) keys = new Uint32Array(first.codes.length * 2);
  keys.set(first.codes);
  for (const { codes, kinds } of others) combine(widened(codes), kinds.length, rows);
  return countKeys(keys, rows);
}
