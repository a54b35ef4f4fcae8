import type { FieldValue } from '../record.ts';

/** With no prototype, so that a field named `__proto__` is just a field. */
export function newFields(): Record<string, FieldValue> {
  // `Object.create(null)` makes a hash table, which is slower to fill and to write as JSON.
  return Object.setPrototypeOf({}, null) as Record<string, FieldValue>;
}

// An exponent needs a point or a sign, or a hexadecimal id such as 12e4 would be a number.
const BARE_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+(?:[eE][-+]?\d+)?|[eE][-+]\d+)?$/;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?$/;
const SAFE_DIGITS = 15;

function exactNumber(raw: string): number | string {
  const number = Number(raw);
  if (!Number.isFinite(number)) return raw;
  if (raw.length <= SAFE_DIGITS) return number;
  if (!/[.eE]/.test(raw)) return Number.isSafeInteger(number) ? number : raw;
  const digits = raw.replace(/[eE].*|\D/g, '').replace(/^0+|0+$/g, '');
  return digits.length <= SAFE_DIGITS || String(number) === raw ? number : raw;
}

function scalar(raw: string, number: RegExp): FieldValue {
  if (number.test(raw)) return exactNumber(raw);
  if (raw === 'true' || raw === 'false') return raw === 'true';
  return raw === 'null' ? null : raw;
}

/** What a value written without quotes means. */
export function scalarOf(raw: string): FieldValue {
  return scalar(raw, BARE_NUMBER);
}

export function jsonScalarOf(raw: string): FieldValue {
  return scalar(raw, JSON_NUMBER);
}

export function verbatim(raw: string): string {
  return raw;
}

const ESCAPED: Record<string, string | undefined> = {
  '"': '"',
  '\\': '\\',
  '/': '/',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
};
const CODE_UNIT = /^u[\da-fA-F]{4}$/;

/** Decodes JSON's escapes, and leaves any other backslash as it was written. */
export function unescaped(raw: string): string {
  let text = '';
  let copied = 0;
  for (let at = raw.indexOf('\\'); at >= 0; at = raw.indexOf('\\', Math.max(at + 1, copied))) {
    const simple = ESCAPED[raw.charAt(at + 1)];
    if (simple === undefined && !CODE_UNIT.test(raw.slice(at + 1, at + 6))) continue;
    text += raw.slice(copied, at) + (simple ?? String.fromCharCode(parseInt(raw.slice(at + 2, at + 6), 16)));
    copied = at + (simple === undefined ? 6 : 2);
  }
  return copied === 0 ? raw : text + raw.slice(copied);
}

/** The position of the first double quote from `from` on that no backslash escapes, or -1. */
export function closingQuote(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote;
    while (before > from && text[before - 1] === '\\') before--;
    if ((quote - before) % 2 === 0) return quote;
  }
  return -1;
}
