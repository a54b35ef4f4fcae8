import type { Masker } from '../platform.ts';
import type { Block } from './block.ts';

const AHEAD_BYTES = 96;
const PLACES_AT_ONCE = 1024;
const ANY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);

const tablesByHints = new WeakMap<Masker['hints'], Uint16Array>();

/** The table of the kernel `findWordStarts`. */
function tableFor(words: string[]): Uint16Array {
  const table = new Uint16Array(2 ** 16);
  const groups = [...new Set(words.map((word) => word.slice(0, 2)))].sort();
  for (const word of words) {
    // A word of under three bytes lets much through, so such words are kept together. The others are spread, so that
    // those of one group seldom share their second byte.
    const bySecond = groups.filter((group) => group[1] === word[1]);
    const bit = word.length < 3 ? 7 : bySecond.indexOf(word.slice(0, 2)) % 7;
    const [first, second, third] = [0, 1, 2].map((at) =>
      at < word.length ? [word.charCodeAt(at), word.toUpperCase().charCodeAt(at)] : ANY_BYTE,
    );
    for (const middle of second!) {
      for (const byte of first!) table[byte | (middle << 8)]! |= 1 << bit;
      for (const byte of third!) table[middle | (byte << 8)]! |= 256 << bit;
    }
  }
  return table;
}

/** Marks the rows that masking may change. */
export function findSuspects(block: Block, hints: Masker['hints']): Uint8Array {
  const { kernels, rows } = block;
  const suspects = new Uint8Array(rows);
  if (rows === 0) return suspects;
  if (!tablesByHints.has(hints)) tablesByHints.set(hints, tableFor(hints.words));
  const table = kernels.store(tablesByHints.get(hints)!);
  const placesAt = kernels.allocate(block.byteCount * 4);
  const aheadAt = kernels.allocate(PLACES_AT_ONCE * AHEAD_BYTES);
  const { starts, ends } = block;
  const [from, end] = [starts[0]!, ends[rows - 1]!];

  let row = 0;
  for (const place of kernels.words(placesAt, kernels.call.findMixedRuns(from, end, hints.runLength, placesAt))) {
    while (ends[row]! <= place) row++;
    suspects[row] = 1;
  }

  row = 0;
  const places = kernels.words(placesAt, kernels.call.findWordStarts(table, from, end, placesAt));
  for (let done = 0; done < places.length; done += PLACES_AT_ONCE) {
    const count = Math.min(PLACES_AT_ONCE, places.length - done);
    kernels.call.gatherAscii(placesAt + done * 4, count, AHEAD_BYTES, aheadAt);
    const aheads = kernels.text(aheadAt, aheadAt + count * AHEAD_BYTES);
    for (let at = 0; at < count && places[done + at]! < end; at++) {
      const place = places[done + at]!;
      while (ends[row]! <= place) row++;
      if (suspects[row]) continue;
      const length = Math.min(AHEAD_BYTES, ends[row]! - place);
      if (hints.matters(aheads.slice(at * AHEAD_BYTES, at * AHEAD_BYTES + length))) suspects[row] = 1;
    }
  }
  kernels.release(table);
  return suspects;
}
