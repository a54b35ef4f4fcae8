import type { Masker } from '../platform.ts';
import type { Block } from './block.ts';
import { rowsThatMayHold } from './search.ts';

const AHEAD_BYTES = 96;
const PLACES_AT_ONCE = 1024;
const PAIRS = 2 ** 16;
const ANY_BYTE = Array.from({ length: 256 }, (_, byte) => byte);
const LARGE_FAMILY = 8;
/** A word starts 0 or 1 bytes into a pair, and its first three pairs count. */
const PLACINGS = [0, 1].flatMap((shift) => [0, 1, 2].map((pair) => [shift, pair] as const));

const tablesByHints = new WeakMap<Masker['hints'], Uint16Array>();

/** A group lets through any mix of its words' pairs, so the words that leave most open are kept from the others. */
function groupOf(word: string, position: number, words: string[]): number {
  if (word.length < 3) return 0;
  if (words.filter((other) => other.startsWith(word.slice(0, 2))).length > LARGE_FAMILY) return 1;
  return (word.length === 3 ? 2 : 5) + (position % 3);
}

/** The table of the kernel `findWordStarts`: four 16-bit parts for each pair, the last unused. */
function tableFor(words: string[]): Uint16Array {
  const groups = words.map((word, position) => groupOf(word, position, words));
  const bitOf = (position: number, shift: number): number => 1 << (groups[position]! + shift * 8);
  // Any pair may follow a word's end.
  const start = Uint16Array.of(0xffff, 0xffff, 0xffff, 0);
  words.forEach(({ length }, position) => {
    for (const [shift, pair] of PLACINGS) if (pair * 2 - shift >= length) start[pair]! &= ~bitOf(position, shift);
  });
  const table = new Uint16Array(new BigUint64Array(PAIRS).fill(new BigUint64Array(start.buffer)[0]!).buffer);
  words.forEach((word, position) => {
    const bytesAt = (at: number): number[] =>
      word[at] ? [word.charCodeAt(at), word.toUpperCase().charCodeAt(at)] : ANY_BYTE;
    for (const [shift, pair] of PLACINGS) {
      const [at, kept] = [pair * 2 - shift, ~bitOf(position, shift)];
      if (at >= word.length) continue;
      const highs = bytesAt(at + 1);
      for (const low of bytesAt(at)) for (const high of highs) table[(low | (high << 8)) * 4 + pair]! &= kept;
    }
  });
  return table;
}

/** Marks the rows that masking may change. */
export function findSuspects(block: Block, hints: Masker['hints']): Uint8Array {
  const { kernels, rows } = block;
  const suspects = new Uint8Array(rows);
  if (rows === 0) return suspects;
  if (!tablesByHints.has(hints)) tablesByHints.set(hints, tableFor(hints.words));
  const table = kernels.store(tablesByHints.get(hints)!);
  const placesAt = kernels.allocate((block.byteCount + 8) * 4);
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
  // The hints cannot see a secret that is cut in two.
  for (const long of block.reader.rejoined ? rowsThatMayHold(block, '\n') : []) {
    const text = block.text(long);
    if (block.reader.rejoined!(text) !== text) suspects[long] = 1;
  }
  return suspects;
}
