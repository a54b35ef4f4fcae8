import {
  BACKSLASH,
  CLOSE_BRACKET,
  COLON,
  DASH,
  DOT,
  OPEN_BRACKET,
  PIPE,
  QUOTE,
  SLASH,
  SPACE,
  TAB,
  UNDERSCORE,
  isDigit,
  isLetter,
  isUpper,
} from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';

// Each function looks at `bytes[at, end)` and gives the position after what it found, or NO_FIT.

export const NO_FIT = -1;

const MAX_SEEK_BYTES = 200;
/** From 2001 to 2036: a number outside these years, in a column with no name, is more likely an id. */
const LIKELY_EPOCH_MS = [1e12, 2.1e12] as const;

export function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const byte of new TextEncoder().encode(characters)) set[byte] = 1;
  return set;
}

const CLOSERS = byteSet(`])>"',:;|*`);
const OPENERS = byteSet(`[<("'* `);
const BEFORE_TIME = byteSet(` \t[(<|"',;=*`);

export const isGap = (byte: number): boolean => byte === SPACE || byte === TAB;

export function afterGap(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && isGap(bytes[at]!)) at++;
  return at;
}

export function afterOpeners(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && OPENERS[bytes[at]!]) at++;
  return at;
}

export function afterDigits(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && isDigit(bytes[at]!)) at++;
  return at;
}

export function afterLetters(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && isLetter(bytes[at]!)) at++;
  return at;
}

/** A space in the literal fits any gap, and the end of the line. */
export function afterLiteral(bytes: Uint8Array, at: number, end: number, literal: Uint8Array): number {
  for (let index = 0; index < literal.length; index++) {
    const byte = literal[index];
    if (byte === SPACE) {
      if (at < end && !isGap(bytes[at]!)) return NO_FIT;
      at = afterGap(bytes, at, end);
    } else if (at >= end || bytes[at++] !== byte) return NO_FIT;
  }
  return at;
}

/** Passes `] `, `: `, ` - `, ` | ` and their like. */
export function afterRule(bytes: Uint8Array, at: number, end: number): number {
  let next = afterGap(bytes, at, end);
  if (next === at || bytes[next] === CLOSE_BRACKET || bytes[next] === PIPE) {
    const stop = Math.min(end, next + 3);
    while (next < stop && CLOSERS[bytes[next]!]) next++;
    next = afterGap(bytes, next, end);
  }
  const mark = bytes[next];
  const standsAlone = (mark === DASH || mark === PIPE || mark === COLON) && next + 1 < end && isGap(bytes[next + 1]!);
  return standsAlone ? afterGap(bytes, next + 1, end) : next;
}

export function afterWord(bytes: Uint8Array, start: number, end: number, follower: Uint8Array): number {
  const stop = follower.length > 0 ? follower[0]! : SPACE;
  let at = start;
  for (; at < end; at++) {
    const byte = bytes[at]!;
    if (byte > SPACE && byte !== stop) continue;
    if (isGap(byte) || (byte === stop && afterLiteral(bytes, at, end, follower) !== NO_FIT)) break;
  }
  return at > start ? at : NO_FIT;
}

export function afterText(bytes: Uint8Array, at: number, end: number, follower: Uint8Array): number {
  const stop = follower[0]!;
  for (; at < end; at++) {
    const byte = bytes[at];
    if (byte === stop) {
      if (afterLiteral(bytes, at, end, follower) !== NO_FIT) return at;
      if (byte === SPACE) at = afterGap(bytes, at, end) - 1;
    } else if (byte === BACKSLASH && stop === QUOTE) at++;
  }
  return NO_FIT;
}

export function afterBrackets(bytes: Uint8Array, at: number, end: number): number {
  if (bytes[at] !== OPEN_BRACKET) return NO_FIT;
  for (let depth = 0; at < end; at++) {
    const byte = bytes[at];
    if (byte === OPEN_BRACKET) depth++;
    else if (byte === CLOSE_BRACKET && --depth === 0) return at + 1;
  }
  return NO_FIT;
}

export function afterCapitals(bytes: Uint8Array, at: number, end: number): number {
  while (at < end && isUpper(bytes[at]!)) at++;
  return at;
}

/** Whether the word that ends here is only the start of a name: `error_log`, `System.Exception`, `http://`. */
export function continuesName(bytes: Uint8Array, at: number, end: number): boolean {
  if (at >= end) return false;
  const mark = bytes[at];
  const next = at + 1 < end ? bytes[at + 1]! : SPACE;
  if (mark === COLON) return next === SLASH && at + 2 < end && bytes[at + 2] === SLASH;
  return mark === UNDERSCORE || (mark === DASH && !isGap(next)) || (mark === DOT && isLetter(next));
}

/** Where the first word in capitals starts that a colon and two spaces follow. */
export function seekLabel(bytes: Uint8Array, start: number, end: number): number {
  for (let at = start; at < end - 2; at++) {
    if (bytes[at] !== COLON || bytes[at + 1] !== SPACE || bytes[at + 2] !== SPACE) continue;
    while (at > start && isUpper(bytes[at - 1]!)) at--;
    return at;
  }
  return NO_FIT;
}

/** An epoch number that stands by itself and is of a likely size, or NaN. */
export function readLikelyEpoch(times: TimeReader, bytes: Uint8Array, at: number, end: number): number {
  const timeMs = times.readEpoch(bytes, at, end);
  const alone = times.end === end || !isLetter(bytes[times.end]!);
  return alone && timeMs >= LIKELY_EPOCH_MS[0] && timeMs < LIKELY_EPOCH_MS[1] ? timeMs : NaN;
}

/** Where the first time near the start of a line begins. `times` is left as it is after reading that one. */
export function seekTime(times: TimeReader, bytes: Uint8Array, start: number, end: number, epochs: boolean): number {
  const last = Math.min(end, start + MAX_SEEK_BYTES);
  for (let at = start; at < last; at++) {
    if (at > start && !BEFORE_TIME[bytes[at - 1]!]) continue;
    if (!Number.isNaN(epochs ? readLikelyEpoch(times, bytes, at, end) : times.read(bytes, at, end))) return at;
  }
  return NO_FIT;
}
