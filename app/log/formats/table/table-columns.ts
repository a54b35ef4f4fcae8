import { Assumed, type TimeReader } from '../../time/time-reader.ts';
import { carriedKeysOf } from '../keyed/carried-lines.ts';
import type { TablePlan } from '../choice.ts';
import { levelOf } from '../levels.ts';
import { LEVEL_NAME, MESSAGE_NAME, TIME_NAME, isLevelWord } from '../keyed/role-keys.ts';
import { decimalMarkOf, serialTime } from './table-numbers.ts';
import { EVENT_KEYS, LEVEL_KEYS, MESSAGE_KEYS, scaleOf, TIME_KEYS } from '../keyed/well-known-keys.ts';

const STATUS_NAME = /^(?:sc-status|(?:http|response)?[ ._-]?(?:status|code)(?:[ ._-]?code)?)$/i;

export const same = (key: string, name: string): boolean => key.toLowerCase() === name.toLowerCase();
export const hasClock = (cell: string, times: TimeReader): boolean =>
  /\d[:.]\d\d/.test(cell) && !Number.isNaN(times.readText(cell));
export const mostly = (rows: string[][], test: (row: string[]) => boolean): boolean =>
  rows.filter(test).length > rows.length / 2;

/** Says which columns hold the time, the level, the event and the message, from their names and some rows. */
export function planOf(delimiter: string, names: string[], rows: string[][], times: TimeReader): TablePlan {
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

  const timeNamed = [...known(TIME_KEYS), ...called(TIME_NAME)];
  const written = timeColumnsOf(timeNamed, all, rows, times);
  const serial =
    written.length > 0
      ? undefined
      : called(/^@?(?:date|time ?stamp|time$)/i).find(holds((cell) => serialTime(cell) !== undefined));
  const timeColumns = serial === undefined ? written : [serial];
  const isWord = (cell: string): boolean => levelOf(cell) !== null && !/^\d/.test(cell);
  // Numbers are levels only under a logger's own name for them, which `battery_level` is not, and 0 is often a verbosity.
  const isNumbered = (at: number): boolean =>
    holds((cell) => levelOf(cell) !== null && (cell !== '0' || scaleOf(columns[at]!, columns) !== undefined))(at);
  const level =
    [...known(LEVEL_KEYS), ...called(LEVEL_NAME)].find(holds(isWord)) ??
    [...known(LEVEL_KEYS), ...called(/^(?:log|syslog)[ ._-]?(?:level|severity|priority)$/i)].find(isNumbered) ??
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
    serialTime: serial !== undefined,
    decimalMark: decimalMarkOf(rows.flat(), delimiter).mark,
    levelColumn: level ?? status ?? -1,
    levelIsStatus: level === undefined,
    levelScale: level === undefined ? undefined : scaleOf(columns[level]!, columns),
    carriedKeys:
      level === undefined && message !== undefined
        ? carriedKeysOf(
            rows.map((row) => row[message] ?? ''),
            times,
          )
        : undefined,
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
