import { findClosingQuote, findEither, matchesIn64, QUOTE, sameBytes, setSpan, SPACE, TAB } from './bytes';

// The grammar is the one in formats/layout/pairs.ts.
const EQUALS: u8 = 61;
const APOSTROPHE: u8 = 39;
const COMMA: u8 = 44;
const SEMICOLON: u8 = 59;

function startsKey(byte: u32): bool {
  return (byte | 32) - 97 < 26 || byte === 95 || byte === 64;
}

function inKey(byte: u32): bool {
  return startsKey(byte) || byte - 48 < 10 || byte - 45 < 2;
}

function comesBeforeKey(byte: u32): bool {
  return byte === SPACE || byte === TAB || byte === 40 || (byte | 32) === 123 || byte === COMMA || byte === SEMICOLON;
}

/** Where the key that ends at this equals sign starts, or 0 when there is none. */
function keyStart(first: u32, equals: u32): u32 {
  let at = equals;
  while (at > first && inKey(load<u8>(at - 1))) at--;
  return at < equals && startsKey(load<u8>(at)) && (at === first || comesBeforeKey(load<u8>(at - 1))) ? at : 0;
}

function endOfValue(from: u32, end: u32): u32 {
  const first = load<u8>(from);
  let close = end;
  if (from < end && first === QUOTE) close = findClosingQuote(from + 1, end);
  if (from < end && first === APOSTROPHE) close = findEither(from + 1, end, APOSTROPHE, APOSTROPHE);
  if (close < end) return close + 1;
  let at = from;
  while (true) {
    const space = findEither(at, end, SPACE, EQUALS);
    at = findEither(at, space, TAB, TAB);
    if (at === end || load<u8>(at) !== EQUALS) break;
    const key = keyStart(from, at);
    if (key > from && (load<u8>(key - 1) === COMMA || load<u8>(key - 1) === SEMICOLON)) {
      at = key - 1;
      break;
    }
    at++;
  }
  return at;
}

/** Where the value of the last pair with this key starts, or 0. */
function walkPairs(first: u32, end: u32, key: u32, length: u32): u32 {
  let found: u32 = 0;
  let equals = findEither(first, end, EQUALS, EQUALS);
  while (equals < end) {
    const start = keyStart(first, equals);
    if (start && equals - start === length && sameBytes(start, key, length)) found = equals + 1;
    equals = findEither(start ? endOfValue(equals + 1, end) : equals + 1, end, EQUALS, EQUALS);
  }
  return found;
}

/** The same, without a walk where no value is quoted and the key follows a space, since no value can then hide it. */
function findValue(first: u32, end: u32, key: u32, length: u32): u32 {
  let found: u32 = 0;
  let doubt: u32 = 0;
  for (let at = first; at < end; at += 64) {
    let hits = matchesIn64(at, EQUALS);
    if (end - at < 64) hits &= ((<u64>1) << (<u64>(end - at))) - 1;
    for (; hits; hits &= hits - 1) {
      const equals = at + <u32>ctz(hits);
      const start = equals - length;
      const next = load<u8>(equals, 1);
      doubt |= <u32>(next === QUOTE) | <u32>(next === APOSTROPHE);
      if (start < first || !sameBytes(start, key, length)) continue;
      found = equals + 1;
      doubt |= <u32>(start > first && load<u8>(start - 1) !== SPACE);
    }
  }
  return found && doubt ? walkPairs(first, end, key, length) : found;
}

/** For each row's span in `messages`, writes the span of the last value that has this key, with `tag`. */
export function findPairs(messages: u32, rows: u32, key: u32, length: u32, tag: u32, spans: u32): void {
  const isKey = keyStart(key, key + length) === key;
  for (let row: u32 = 0; row < rows; row++) {
    const end = load<u32>(messages + row * 12, 4);
    const value = isKey ? findValue(load<u32>(messages + row * 12), end, key, length) : 0;
    setSpan(spans + row * 12, value, value ? endOfValue(value, end) : 0, value ? tag : 0);
  }
}
