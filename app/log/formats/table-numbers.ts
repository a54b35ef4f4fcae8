import { DAY_MS } from '../time/calendar.ts';

export type DecimalMark = '.' | ',';

const GROUPED: Record<DecimalMark, RegExp> = {
  '.': /^-?[1-9]\d{0,2}(?:[,'\xa0\u202f]\d{3})+(?:\.\d+)?$/,
  ',': /^-?(?:[1-9]\d{0,2}(?:[.\xa0\u202f]\d{3})+(?:,\d+)?|\d+,\d+)$/,
};
const EITHER_WAY = /^-?[1-9]\d{0,2}[.,]\d{3}$/;
const IPV4 = /^\d+(?:\.\d+){3}$/;
/** Spreadsheets count days from 30 December 1899. */
const SERIAL_OF_1970 = 25_569;

/** A number as a spreadsheet shows it, such as `1.234,5`, in plain digits. Any other text stays as it is. */
export function plainNumber(text: string, mark: DecimalMark): string {
  if (!GROUPED[mark].test(text) || IPV4.test(text)) return text;
  return text.replace(/[^\d-]/g, (character) => (character === mark ? '.' : ''));
}

/** The mark that the cells bear out. `doubt` is a cell that could be read either way, when none settles it. */
export function decimalMarkOf(cells: string[], delimiter: string): { mark: DecimalMark; doubt?: string } {
  const clear = cells.filter((cell) => !EITHER_WAY.test(cell) && !IPV4.test(cell));
  const points = clear.filter((cell) => /^-?[\d,]+\.\d+$/.test(cell)).length;
  // Between commas, `1,2` is more likely a list.
  const commas = delimiter === ',' ? 0 : clear.filter((cell) => /^-?[\d.\s]+,\d+$/.test(cell)).length;
  if (points + commas > 0) return { mark: commas > points ? ',' : '.' };
  const doubt = cells.find((cell) => EITHER_WAY.test(cell) && (delimiter === ';' || cell.includes(',')));
  return { mark: delimiter === ';' && doubt?.includes(',') ? ',' : '.', doubt };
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
