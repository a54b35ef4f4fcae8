import type { FieldValue } from './record.ts';

const FORMULA_START = /^[=+\-@\t\r]/;
const NEEDS_QUOTES = /[",\r\n\uFEFF]|^[=+\-@\t ]| $/;

function cellOf(value: FieldValue): string {
  if (typeof value !== 'string') return value === null ? '' : `${value}`;
  if (!NEEDS_QUOTES.test(value)) return value;
  return `"${FORMULA_START.test(value) ? "'" : ''}${value.replaceAll('"', '""')}"`;
}

/** Rows as CSV, each ending in CRLF. Text that a spreadsheet would run as a formula gets an apostrophe first. */
export function toCsv(rows: FieldValue[][]): string {
  let text = '';
  for (const row of rows) {
    for (let at = 0; at < row.length; at++) text += at === 0 ? cellOf(row[at]!) : `,${cellOf(row[at]!)}`;
    text += '\r\n';
  }
  return text;
}
