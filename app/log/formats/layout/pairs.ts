import type { FieldValue } from '../../record.ts';
import { closingQuote, scalarOf, unescaped } from '../scalar.ts';

// The kernel in kernels/assembly/pairs.ts finds the same pairs in bytes.
const KEY = /(?<=^|[ \t([{,;])([A-Za-z_@][\w.@-]*)=/g;
const BARE_VALUE_END = /[ \t]|[,;][A-Za-z_@][\w.@-]*=/g;
const OPENERS: Record<string, string> = { ')': '(', ']': '[', '}': '{' };

function endOfValue(text: string, from: number): number {
  if (text[from] === '"' || text[from] === "'") {
    const close = text[from] === '"' ? closingQuote(text, from + 1) : text.indexOf("'", from + 1);
    if (close >= 0) return close + 1;
  }
  BARE_VALUE_END.lastIndex = from;
  return BARE_VALUE_END.exec(text)?.index ?? text.length;
}

/** A pair's value, without its quotes or the punctuation of the sentence around it. */
export function pairValue(raw: string): FieldValue {
  if (raw.length > 1 && raw[0] === raw.at(-1)) {
    if (raw[0] === '"') return unescaped(raw.slice(1, -1));
    if (raw[0] === "'") return raw.slice(1, -1);
  }
  let end = raw.length;
  for (; end > 0; end--) {
    const last = raw[end - 1]!;
    const opener = OPENERS[last];
    if (opener ? raw.includes(opener) : last !== ',' && last !== ';') break;
  }
  return scalarOf(raw.slice(0, end));
}

/** Adds the `key=value` pairs of one line of text. The last of a key wins, and `reserved` keys are left alone. */
export function addPairs(message: string, fields: Record<string, FieldValue>, reserved: readonly string[] = []): void {
  if (!message.includes('=')) return;
  KEY.lastIndex = 0;
  for (let match = KEY.exec(message); match; match = KEY.exec(message)) {
    const start = KEY.lastIndex;
    KEY.lastIndex = endOfValue(message, start);
    if (!reserved.includes(match[1]!)) fields[match[1]!] = pairValue(message.slice(start, KEY.lastIndex));
  }
}
