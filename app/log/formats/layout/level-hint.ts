import { COLON, DASH, EQUALS, HASH, PERCENT, UNDERSCORE, isDigit, isUpper } from '../../time/ascii.ts';
import { WordTable } from '../../time/word-table.ts';
import { NO_LEVEL, levelAt } from '../levels.ts';
import { afterGap, afterLetters, afterOpeners, isGap } from './line-scan.ts';

const WORDS_TRIED = 4;
const LONGEST_WORD_TRIED = 80;

const table = (words: string): WordTable<true> => new WordTable(words.split(' ').map((word) => [word, true] as const));
const PLAIN_LEVELS = table('trace debug info notice warn warning error err severe critical crit fatal panic');
/** Levels only in brackets, as `[Note]` is. */
const BRACKETED_LEVELS = table('note inf wrn dbg ftl trc emerg alert verbose');
const LEVEL_PAIR_KEYS = table('level lvl severity at');

/**
 * The level of a line whose header has none, when one of the message's first words is plainly meant as one:
 * `level=warn`, or else `WARN`, `[warn]`, `##[warning]`, `warning:` or `%ASA-4-106023`.
 */
export function levelHint(bytes: Uint8Array, at: number, end: number): number {
  let hinted = NO_LEVEL;
  for (let word = 0; word < WORDS_TRIED && at < end; word++) {
    if (bytes[at] === HASH && at + 2 < end && bytes[at + 1] === HASH) at += 2;
    const start = afterOpeners(bytes, at, end);
    const wordEnd = afterLetters(bytes, start, end);
    const next = wordEnd < end ? bytes[wordEnd]! : 0;
    if (next === EQUALS) {
      const value = afterOpeners(bytes, wordEnd + 1, end);
      const stated =
        LEVEL_PAIR_KEYS.get(bytes, start, wordEnd) && levelAt(bytes, value, afterLetters(bytes, value, end));
      if (stated) return stated;
    } else if (hinted === NO_LEVEL && bytes[at] === PERCENT) {
      hinted = ciscoLevel(bytes, at + 1, end);
    } else if (hinted === NO_LEVEL) {
      // In ASCII, `]` and `>` come two after their opening brackets.
      const enclosed = start > at && next === bytes[at]! + 2;
      const shouted = isUpper(bytes[wordEnd - 1]!) && (next === 0 || isGap(next));
      const plain = (next === COLON || enclosed || shouted) && PLAIN_LEVELS.get(bytes, start, wordEnd);
      if (plain || (enclosed && BRACKETED_LEVELS.get(bytes, start, wordEnd))) hinted = levelAt(bytes, start, wordEnd);
    }
    const limit = Math.min(end, start + LONGEST_WORD_TRIED);
    for (at = wordEnd; at < limit && !isGap(bytes[at]!);) at++;
    at = afterGap(bytes, at, end);
  }
  return hinted;
}

/** Syslog's severity, in `FACILITY-4-MNEMONIC`. */
function ciscoLevel(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && (isUpper(bytes[at]!) || isDigit(bytes[at]!) || bytes[at] === UNDERSCORE)) at++;
  const fits = at > start && at + 2 < end && bytes[at] === DASH && isDigit(bytes[at + 1]!) && bytes[at + 2] === DASH;
  return fits ? levelAt(bytes, at + 1, at + 2) : NO_LEVEL;
}
