import { Assumed, type TimeReader } from '../time/time-reader.ts';
import type { Finding, TablePlan } from './choice.ts';
import { levelOf } from './levels.ts';
import { LEVEL_NAME, MESSAGE_NAME, TIME_NAME, isLevelWord } from './role-keys.ts';
import type { SampleLine, Start } from './sample.ts';
import { RowSplitter } from './table-rows.ts';
import { EVENT_KEYS, LEVEL_KEYS, MESSAGE_KEYS, TIME_KEYS } from './well-known-keys.ts';

const DELIMITERS = [',', '\t', ';', '|'];
const MAX_TITLE_ROWS = 20;
const ROWS_STUDIED = 60;
const COLUMN_NAME = /^[^\d\s"'{[=:][^=:{}]{0,63}$|^\d+[a-z ][^=:{}]{0,60}$/i;
const STATUS_NAME = /^(?:sc-status|(?:http|response)?[ ._-]?(?:status|code)(?:[ ._-]?code)?)$/i;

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

/** A table whose columns a `#Fields:` directive names: IIS, CloudFront, Zeek. Its times are in UTC. */
export function detectW3c({ lines }: Start, times: TimeReader): Finding | undefined {
  const directive = lines.find(({ text }) => /^#fields(?:: |\t)/i.test(text));
  if (!directive) return undefined;
  const data = lines.filter(({ text }) => text[0] !== '#').slice(0, ROWS_STUDIED);
  const delimiter = data[0]?.text.includes('\t') ? '\t' : ' ';
  const splitter = new RowSplitter(delimiter);
  const cellsOf = ({ bytes }: SampleLine): string[] => {
    splitter.split(bytes, 0, bytes.length, true);
    return splitter.texts(bytes);
  };
  const columns = directive.text.trim().split(/\s+/).slice(1);
  const plan = {
    ...planOf(delimiter, columns, data.map(cellsOf), times),
    directives: true,
  };
  const path = columns.findIndex((name) => name.startsWith('cs-uri'));
  if (path >= 0) plan.messageColumns = [columns[path - 1] === 'cs-method' ? path - 1 : path, path];
  const date = lines.map(({ text }) => /^#(?:Start-)?Date: *(\S+)/.exec(text)?.[1]).find(Boolean);
  const dayMs = times.readText(`${date} 23:58:59 UTC`);
  return {
    name: 'w3c',
    plan,
    times: { zone: 'UTC', ...(columns.includes('date') || Number.isNaN(dayMs) ? {} : { modifiedMs: dayMs }) },
  };
}

/** `name` is `csv` or `tsv` when the user chose one, and then the first row is the header if no other is. */
export function detectTable(start: Start, times: TimeReader, name?: string): Finding | undefined {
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
  const data = rows.slice(header + 1).map(({ cells }) => cells);
  // Event Viewer leaves its last column unnamed.
  const unnamed = mostly(data, (cells) => cells.length === names.length + 1) ? [''] : [];
  const plan = planOf(delimiter, [...names, ...unnamed], data, times);
  const notices =
    plan.timeColumns.length === 0 &&
    rows.length > header + 1 &&
    plan.columns.some((column) => /^@?(?:time|date)/i.test(column))
      ? [
          `No column could be read as a time. Save the times as 2025-03-01 09:04:05, or in another spelling that has a date and a time of day.`,
        ]
      : [];
  return { name: delimiter === '\t' ? 'tsv' : 'csv', plan, dataStart: rows[header]?.end, notices };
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
    if (names.length < 2 || names.length < cells.length / 2 || !names.every((cell) => COLUMN_NAME.test(cell))) continue;
    const known = names.filter(
      (cell) =>
        /^(?:date|time)\b/i.test(cell) ||
        [TIME_KEYS, LEVEL_KEYS, MESSAGE_KEYS].some((keys) => keys.some((key) => same(key, cell))),
    ).length;
    const aligned = below.filter((row) => row.length === cells.length).length;
    const nearly = below.filter(
      (row) => row.length > 1 && Math.abs(row.length - cells.length) <= cells.length / 2,
    ).length;
    if (known >= 2 && nearly >= below.length / 2) return at;
    const typed = cells.some((_, column) =>
      mostly(below, (row) => /^[+-]?\d[\d.,]*$/.test(row[column] ?? '') || hasClock(row[column] ?? '', times)),
    );
    const titled = below[0] && filled(below[0]) > names.length && below[0].every((cell) => COLUMN_NAME.test(cell));
    if (aligned > 0 && aligned >= below.length * 0.8 && ((typed && names.length > 2) || known > 0) && !titled)
      return at;
  }
  return -1;
}

const same = (key: string, name: string): boolean => key.toLowerCase() === name.toLowerCase();
const hasClock = (cell: string, times: TimeReader): boolean =>
  /\d[:.]\d\d/.test(cell) && !Number.isNaN(times.readText(cell));
const mostly = (rows: string[][], test: (row: string[]) => boolean): boolean =>
  rows.filter(test).length > rows.length / 2;

function planOf(delimiter: string, names: string[], rows: string[][], times: TimeReader): TablePlan {
  const columns = names.map((name, at) =>
    name === '' ? `column${at + 1}` : names.indexOf(name) < at ? `${name}_${at + 1}` : name,
  );
  const all = columns.map((_, at) => at);
  const known = (keys: string[]): number[] => keys.flatMap((key) => all.filter((at) => same(key, columns[at]!)));
  const called = (pattern: RegExp): number[] => all.filter((at) => pattern.test(columns[at]!));
  const holds = (test: (cell: string) => boolean) => (at: number) =>
    rows.length === 0 ||
    mostly(
      rows.filter((row) => row[at]),
      (row) => test(row[at]!),
    );

  const timeColumns = timeColumnsOf([...known(TIME_KEYS), ...called(TIME_NAME)], all, rows, times);
  const level =
    [...known(LEVEL_KEYS), ...called(LEVEL_NAME)].find(holds((cell) => levelOf(cell) !== null)) ??
    (rows[0] && all.find(holds(isLevelWord)));
  const status = called(STATUS_NAME).find(holds((cell) => /^[1-5]\d\d$/.test(cell)));
  const words = (at: number): number =>
    rows.reduce((sum, row) => sum + (row[at]?.match(/[a-z] +\S/gi)?.length ?? 0), 0);
  const wordiest = all
    .filter((at) => !timeColumns.includes(at) && words(at) >= rows.length / 3 && words(at) > 0)
    .sort((a, b) => words(b) - words(a));
  const [message] = [
    ...all.filter((at) => columns[at] === 'message'),
    ...known(MESSAGE_KEYS),
    ...called(MESSAGE_NAME).filter(holds((cell) => /\D/.test(cell))),
    ...wordiest,
  ];
  const afterTime = timeColumns[0] === 0 ? Math.min(columns.length - 1, timeColumns.length) : 0;
  return {
    kind: 'table',
    delimiter,
    columns,
    timeColumns,
    levelColumn: level ?? status ?? -1,
    levelIsStatus: level === undefined,
    eventColumn: known(EVENT_KEYS)[0] ?? -1,
    messageColumns: message === undefined ? [afterTime, columns.length - 1] : [message, message],
    directives: false,
  };
}

/** The column, or the neighbouring columns, that leave the least of a time unsaid. Earlier ones win a tie. */
function timeColumnsOf(named: number[], all: number[], rows: string[][], times: TimeReader): number[] {
  if (rows.length === 0) return named.slice(0, 1);
  const clocks = all.filter((at) => rows.some((row) => hasClock(row[at] ?? '', times)));
  const candidates = [...new Set([...named, ...clocks])].flatMap((at) => [
    [at],
    ...named.filter((other) => other !== at).map((other) => [other, at]),
    ...[
      [at - 1, at],
      [at - 2, at - 1, at],
      [at - 3, at - 2, at - 1, at],
    ].filter(([first]) => first! >= 0),
  ]);
  const studied = rows.slice(0, 12);
  let best: number[] = [];
  let bestScore = 0;
  for (const candidate of candidates) {
    const score = studied.reduce(
      (sum, row) =>
        sum +
        completeness(
          candidate.map((at) => row[at] ?? ''),
          times,
        ),
      0,
    );
    if (score > bestScore * 1.1) [best, bestScore] = [candidate, score];
  }
  return best;
}

function completeness(cells: string[], times: TimeReader): number {
  const text = cells.join(' ');
  // Every cell must play a part.
  if (Number.isNaN(times.readText(text)) || times.end <= text.length - cells.at(-1)!.length) return 0;
  if (times.assumed & Assumed.date) return 2;
  if (!/\d:\d|\d{6}|\d[ T]\d+\.\d/.test(text)) return 1;
  return times.assumed & Assumed.year ? 3 : 4;
}
