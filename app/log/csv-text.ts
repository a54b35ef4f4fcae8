import Papa from 'papaparse';
import type { FieldValue } from './record.ts';

/** Papa's own pattern misses a formula that spans lines. */
const FORMULA_START = /^[=+\-@\t\r]/;

/** Rows as CSV, each ending in CRLF. Text that a spreadsheet would run as a formula gets an apostrophe first. */
export function toCsv(rows: FieldValue[][]): string {
  return rows.length > 0 ? `${Papa.unparse(rows, { escapeFormulae: FORMULA_START })}\r\n` : '';
}
