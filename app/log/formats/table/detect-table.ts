import type { TimeReader } from '../../time/time-reader.ts';
import type { Finding, TablePlan } from '../choice.ts';
import { detectVpc } from './detect-vpc.ts';
import { zoneIn } from '../keyed/role-keys.ts';
import type { Start } from '../sample.ts';
import { hasClock, mostly, planOf, same } from './table-columns.ts';
import { decimalMarkOf, plainNumber } from './table-numbers.ts';
import { RowSplitter } from './table-rows.ts';
import { LEVEL_KEYS, MESSAGE_KEYS, TIME_KEYS } from '../keyed/well-known-keys.ts';

const DELIMITERS = [',', '\t', ';', '|'];
const MAX_TITLE_ROWS = 20;
const ROWS_STUDIED = 60;
const COLUMN_NAME = /^[^\d\s"'{[=:][^=:{}]{0,63}$|^\d+[a-z ][^=:{}]{0,60}$/i;
const isName = (cell: string): boolean => COLUMN_NAME.test(cell.replace(/[+-]\d\d?:\d\d(?=[)\]])/, ''));

/** PostgreSQL's csvlog has no header row. Later versions add columns at the end. */
// oxfmt-ignore
const POSTGRESQL_COLUMNS = [
  'log_time', 'user_name', 'database_name', 'process_id', 'connection_from', 'session_id', 'session_line_num',
  'command_tag', 'session_start_time', 'virtual_transaction_id', 'transaction_id', 'error_severity', 'sql_state_code',
  'message', 'detail', 'hint', 'internal_query', 'internal_query_pos', 'context', 'query', 'query_pos', 'location',
  'application_name', 'backend_type', 'leader_pid', 'query_id',
];

interface Row {
  cells: string[];
  end: number;
}

/** `name` is `csv` or `tsv` when the user chose one, and then the first row is the header if no other is. */
export function detectTable(start: Start, times: TimeReader, name?: string): Finding | undefined {
  const flows = name === undefined ? detectVpc(start, times) : undefined;
  if (flows) return flows;
  const opening = start.lines.slice(0, MAX_TITLE_ROWS);
  if (name === undefined && opening[0] && hasClock(opening[0].text, times)) return detectPostgresql(start, times);
  const tables = (name === 'tsv' ? ['\t'] : DELIMITERS)
    .filter((delimiter) => name !== undefined || opening.some(({ text }) => text.includes(delimiter)))
    .map((delimiter) => ({ delimiter, rows: rowsOf(start, delimiter) }))
    .map((table) => ({ ...table, header: headerIndex(table.rows, times) }));
  const width = ({ rows, header }: (typeof tables)[number]): number => rows[Math.max(0, header)]?.cells.length ?? 0;
  const [best] = tables
    .filter(({ header }) => header >= 0 || name)
    .sort((a, b) => Number(b.header >= 0) - Number(a.header >= 0) || width(b) - width(a));
  if (!best) return undefined;

  const { delimiter, rows } = best;
  const header = Math.max(0, best.header);
  const names = rows[header]?.cells ?? [''];
  // A row of units may follow the header.
  const hasDigit = (at: number): boolean => /\d/.test(rows[at]?.cells.join() ?? '');
  const lastOfHeader =
    rows[header + 1]?.cells.includes('') && !hasDigit(header + 1) && hasDigit(header + 2) ? header + 1 : header;
  const data = rows.slice(lastOfHeader + 1).map(({ cells }) => cells);
  const plan = fittedPlan(delimiter, names, data, times);
  return {
    name: delimiter === '\t' ? 'tsv' : 'csv',
    plan,
    dataStart: rows[lastOfHeader]?.end,
    times: zoneIn(plan.timeColumns.map((at) => plan.columns[at]).join(' ')),
    notices: noticesOf(plan, data),
  };
}

/** Rows may have one cell more than the header has names. */
function fittedPlan(delimiter: string, names: string[], data: string[][], times: TimeReader): TablePlan {
  if (!mostly(data, (cells) => cells.length > names.length)) return planOf(delimiter, names, data, times);
  // Python's and Log4j's times have a comma before their milliseconds, which nobody quotes.
  const clock = names.findIndex((_, at) =>
    mostly(data, (cells) => delimiter === ',' && /:\d\d,\d{3}$/.test(`${cells[at]},${cells[at + 1]}`)),
  );
  if (clock >= 0)
    return { ...planOf(delimiter, names.toSpliced(clock + 1, 0, 'milliseconds'), data, times), splitClock: clock };
  // Event Viewer leaves its last column unnamed.
  const unnamed = mostly(data, (cells) => cells.length === names.length + 1) ? [''] : [];
  return planOf(delimiter, [...names, ...unnamed], data, times);
}

function noticesOf({ timeColumns, columns, delimiter }: TablePlan, data: string[][]): string[] {
  const notices: string[] = [];
  if (timeColumns.length === 0 && data.length > 0 && columns.some((column) => /^@?(?:time|date)/i.test(column))) {
    notices.push('No column could be read as a time. Save the times in a form such as 2025-03-01 09:04:05.');
  }
  const { mark, doubt } = decimalMarkOf(data.flat(), delimiter);
  if (doubt) {
    notices.push(
      `${doubt} is ambiguous, and was read as ${plainNumber(doubt, mark)}. If that is wrong, save the numbers with a decimal point and no separator of thousands.`,
    );
  }
  return notices;
}

function detectPostgresql(start: Start, times: TimeReader): Finding | undefined {
  if (start.lines[0]!.text.split(',', 14).length < 14) return undefined;
  const rows = rowsOf(start, ',');
  const cells = rows[0]?.cells ?? [];
  if (cells.length < 22 || !/^[\da-f]+\.[\da-f]+$/.test(cells[5]!) || !/^[\dA-Z]{5}$/.test(cells[12]!))
    return undefined;
  const columns = cells.map((_, at) => POSTGRESQL_COLUMNS[at] ?? '');
  return {
    name: 'postgresql-csv',
    plan: planOf(
      ',',
      columns,
      rows.map((row) => row.cells),
      times,
    ),
  };
}

/** Those that are not blank. */
function rowsOf({ bytes, whole }: Start, delimiter: string): Row[] {
  const splitter = new RowSplitter(delimiter);
  const rows: Row[] = [];
  for (
    const span = { start: 0, end: 0 };
    rows.length < ROWS_STUDIED && splitter.next(bytes, span.end, bytes.length, whole, span);
  ) {
    const cells = splitter.texts(bytes);
    if (cells.some(Boolean)) rows.push({ cells, end: span.end });
  }
  return rows;
}

/** The first row of names that the rows below it line up with, or -1. */
function headerIndex(rows: Row[], times: TimeReader): number {
  const filled = (cells: string[]): number => cells.filter(Boolean).length;
  for (const [at, { cells }] of rows.slice(0, MAX_TITLE_ROWS).entries()) {
    const below = rows.slice(at + 1).map((row) => row.cells);
    const names = cells.filter(Boolean);
    // Rows of data above a header would be lost as its title.
    if (names.some((cell) => hasClock(cell, times)) && below[0] && names.length >= filled(below[0])) return -1;
    if (at >= 3 && rows.slice(0, at).filter((row) => /^\W?\d.*\d:\d\d:\d\d/.test(row.cells[0]!)).length >= 3) return -1;
    if (names.length < 2 || names.length < cells.length / 2 || !names.every(isName)) continue;
    const known = names.filter(
      (cell) =>
        /^(?:date|time)\b/i.test(cell) ||
        [TIME_KEYS, LEVEL_KEYS, MESSAGE_KEYS].some((keys) => keys.some((key) => same(key, cell))),
    ).length;
    const ofWidth = (width: number): number => below.filter((row) => row.length === width).length;
    const aligned = Math.max(ofWidth(cells.length), names.length > 3 ? ofWidth(cells.length + 1) : 0);
    const nearly = below.filter(
      (row) => row.length > 1 && Math.abs(row.length - cells.length) <= cells.length / 2,
    ).length;
    if (known >= 2 && nearly >= below.length / 2) return at;
    const typed = cells.some((_, column) =>
      mostly(below, (row) => /^[+-]?\d[\d.,]*$/.test(row[column] ?? '') || hasClock(row[column] ?? '', times)),
    );
    const titled = below[0] && filled(below[0]) > names.length && below[0].every(isName);
    if (aligned > 0 && aligned >= below.length * 0.8 && ((typed && names.length > 2) || known > 0) && !titled)
      return at;
  }
  return -1;
}
