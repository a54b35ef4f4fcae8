import type { Masker } from '../platform.ts';
import type { Block } from './block.ts';

const AHEAD_BYTES = 96;

const tablesByHints = new WeakMap<Masker['hints'], Uint8Array>();

/** Words that start with the same two bytes share a bit, which then admits no other beginning. */
function tablesFor(words: string[]): Uint8Array {
  const tables = new Uint8Array(3 * 256 * 8);
  const groups = [...new Set(words.map((word) => word.slice(0, 2)))];
  for (const word of words) {
    const group = groups.indexOf(word.slice(0, 2)) % 64;
    for (let position = 0; position < 3; position++) {
      for (let byte = 0; byte < 256; byte++) {
        const fits = position >= word.length || String.fromCharCode(byte).toLowerCase() === word[position];
        if (fits) tables[(position * 256 + byte) * 8 + (group >> 3)]! |= 1 << (group & 7);
      }
    }
  }
  return tables;
}

/** Marks the rows that masking may change. */
export function findSuspects(block: Block, hints: Masker['hints']): Uint8Array {
  const { kernels, rows } = block;
  const suspects = new Uint8Array(rows);
  if (rows === 0) return suspects;
  if (!tablesByHints.has(hints)) tablesByHints.set(hints, tablesFor(hints.words));
  const tables = kernels.store(tablesByHints.get(hints)!);
  const out = kernels.allocate(block.byteCount * 4);
  const { starts, ends } = block;
  const [from, end] = [starts[0]!, ends[rows - 1]!];

  function mark(count: number, matters: (place: number, end: number) => boolean): void {
    let row = 0;
    for (const place of kernels.words(out, count)) {
      while (ends[row]! <= place) row++;
      if (!suspects[row] && place >= starts[row]! && matters(place, ends[row]!)) suspects[row] = 1;
    }
  }

  mark(kernels.call.findMixedRuns(from, end, hints.runLength, out), () => true);
  mark(kernels.call.findWordStarts(tables, from, end, out), (place, limit) =>
    hints.matters(kernels.text(place, Math.min(limit, place + AHEAD_BYTES))),
  );
  kernels.release(tables);
  return suspects;
}
