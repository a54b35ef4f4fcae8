import { LEVELS } from '../log/record.ts';
import { printable } from '../log/rendering.ts';
import { paint, paintLevel, write } from './terminal.ts';

export type Cell = string | number | boolean | null;

const GAP = '  ';
/** One long value does not push every row's later columns out of sight. */
const MOST_PADDED = 80;
const NARROWEST_WRAP = 30;

/** Aligned columns under a header, numbers to the right. On a terminal, a long last column wraps under itself. */
export async function writeTable(header: string[], rows: Cell[][]): Promise<void> {
  const texts = [header, ...rows].map((row) => row.map(cellText));
  const isAscii = texts.every((row) => row.every((text) => /^[ -~]*$/.test(text)));
  const widthOf = isAscii ? (text: string): number => text.length : (await import('string-width')).default;
  const columns = header.map((name, at) => ({
    name,
    width: texts.reduce((most, row) => Math.max(most, Math.min(MOST_PADDED, widthOf(row[at] ?? ''))), 0),
    isNumeric: rows.length > 0 && rows.every((row) => row[at] === null || typeof row[at] === 'number'),
  }));
  const indent = columns.slice(0, -1).reduce((sum, { width }) => sum + width + GAP.length, 0);
  const wrap = wrapperAt(indent);

  function laidOut(text: string, at: number): string {
    const { name, width, isNumeric } = columns[at]!;
    const padding = ' '.repeat(Math.max(0, width - widthOf(text)));
    if (isNumeric) return padding + text;
    const level = name === 'level' ? (LEVELS.find((each) => each === text) ?? null) : null;
    return at === columns.length - 1 ? paintLevel(level, wrap(text)) : paintLevel(level, text) + padding;
  }

  const [first = '', ...rest] = texts.map((row) => row.map(laidOut).join(GAP).trimEnd());
  await write(`${[paint('bold', first), ...rest].join('\n')}\n`);
}

function wrapperAt(indent: number): (text: string) => string {
  const room = process.stdout.isTTY ? process.stdout.columns - indent : 0;
  if (room < NARROWEST_WRAP) return (text) => text;
  const line = new RegExp(`.{1,${room}}(?: |$)|.{${room}}`, 'gsu');
  return (text) => (text.match(line) ?? []).map((part) => part.trimEnd()).join(`\n${' '.repeat(indent)}`);
}

function cellText(cell: Cell): string {
  if (typeof cell === 'number' && !Number.isInteger(cell))
    return String(Number(cell.toFixed(Math.abs(cell) < 1 ? 6 : 3)) || cell);
  return cell === null ? '-' : printable(String(cell));
}
