import { widened, type ColumnChunk } from '../column.ts';
import type { Segment } from '../file/segment.ts';
import type { Rows, SegmentIndex } from '../scan/tasks.ts';
import { scratch } from '../scratch.ts';

const MAX_COMBINATIONS = 2 ** 20;

/** Rows that stand for others, with how many each stands for. */
export interface Weighted {
  rows: Rows;
  weights: Uint32Array;
}

const [countsRoom, keysRoom] = [scratch(Uint32Array), scratch(Uint32Array)];

function combine(combined: Uint32Array, codes: Uint32Array, size: number, rows: Rows): void {
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    combined[row] = combined[row]! * size + codes[row]!;
  }
}

/** `tally` is all zeros before and after. */
function countKeys(keyOfRow: Uint32Array, rows: Rows, tally: Uint32Array): Weighted {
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
  const keys = keysRoom(first.codes.length);
  keys.set(first.codes);
  for (const { codes, kinds } of others) combine(keys, widened(codes), kinds.length, rows);
  return countKeys(keys, rows, countsRoom(combinations));
}
