import { DAY_MS } from '../../time/calendar.ts';

export type DecimalMark = '.' | ',';

/** A sign, digits with marks among them, and an exponent or a unit. */
const SHOWN = /^([-−]?)(\d(?:[\d.,' \xa0\u202f]*\d)?)((?:E[+-]?\d+|[ \xa0\u202f]?(?:%|[nµum]?s|[kKMGT]?i?B))?)$/;
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(?:[1-9]\d{0,2}(?:[,'\xa0\u202f]\d{3})+|\d+|[1-9]\d{0,2}(?: \d{3})+(?=\.))(?:\.\d+)?$/,
  ',': /^(?:[1-9]\d{0,2}(?:[. \xa0\u202f]\d{3})+|\d+)(?:,\d+)?$/,
};
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;
const IPV4 = /^\d+(?:\.\d+){3}$/;
/** Spreadsheets count days from 30 December 1899. */
const SERIAL_OF_1970 = 25_569;

/** A number as a spreadsheet shows it, such as `−1.234,5` or `1,5 ms`, in plain digits. Any other text stays as it is. */
export function plainNumber(text: string, mark: DecimalMark): string {
  const [, sign, digits = '', suffix] = SHOWN.exec(text) ?? [];
  if (!DIGITS[mark].test(digits) || IPV4.test(digits)) return text;
  return `${sign && '-'}${digits.replace(/\D/g, (character) => (character === mark ? '.' : ''))}${suffix}`;
}

/** The mark that the cells bear out. `doubt` is a cell that could be read either way, when none settles it. */
export function decimalMarkOf(cells: string[], delimiter: string): { mark: DecimalMark; doubt?: string } {
  const numbers = cells.flatMap((cell) => SHOWN.exec(cell)?.[2] ?? []);
  const clear = numbers.filter((digits) => !EITHER_WAY.test(digits) && !IPV4.test(digits));
  const points = clear.filter((digits) => /^[\d,]+\.\d+$/.test(digits)).length;
  const commas = clear.filter((digits) => /^[\d.\s]+,\d+$/.test(digits)).length;
  // Between commas, `1,2` is as likely a list, unless several such cells have no longer list beside them.
  const areLists = delimiter === ',' && (commas < 3 || clear.some((digits) => /,\d+,/.test(digits)));
  if (commas > points && !areLists) return { mark: ',' };
  if (points > 0) return { mark: '.' };
  const doubt = numbers.find((digits) => EITHER_WAY.test(digits) && (delimiter === ';' || digits.includes(',')));
  // Semicolons separate cells where the comma is taken, which later rows may be the first to show.
  return { mark: delimiter === ';' && !doubt?.includes('.') ? ',' : '.', doubt };
}

/** The clock reading that a spreadsheet's day number stands for, from 1982 to 2064. */
export function serialTime(text: string): string | undefined {
  if (!/^[345]\d{4}(?:[.,]\d+)?$/.test(text)) return undefined;
  const wallMs = (Number(text.replace(',', '.')) - SERIAL_OF_1970) * DAY_MS;
  const decimals = Math.max(0, text.length - 6);
  // Fewer than eight decimals of a day do not reach a millisecond.
  const stepMs = decimals < 8 ? 1000 : 1;
  return new Date(Math.round(wallMs / stepMs) * stepMs).toISOString().slice(0, -1);
}
