// A line from a CSV file, such as a metric exported from a dashboard or a spreadsheet.
import Papa from 'papaparse';
import type { DateOrder } from '../../log/time/spelling.ts';
import { TimeReader } from '../../log/time/time-reader.ts';
import type { External } from './chart.ts';
import type { Timeline } from './points.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_TITLE_ROWS = 30;
const EPOCH_UNITS: [RegExp, ms: number][] = [
  [/^(?:epoch|unix)[ _-]?(?:ms|millis\w*)$/i, 1],
  [/^(?:epoch|unix)[ _-]?(?:s|sec\w*)$/i, 1000],
  [/^(?:epoch|unix)[ _-]?(?:us|micros\w*)$/i, 1e-3],
  [/^(?:epoch|unix)[ _-]?(?:ns|nanos\w*)$/i, 1e-6],
];
const WITH_POINT = /^[-+]?(?:\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?(?:e[-+]?\d+)?$/i;

export interface ExternalLine extends Timeline {
  /** Rows with a value that gave no point. */
  skipped: number;
}

/** `logZone` is the zone of times that state none, unless the source gives its own. */
export function parseExternal(text: string, source: External, logZone: string): ExternalLine {
  const { rows, delimiter } = cellsOf(text, source);
  const times = readTimes(
    rows.map(([time]) => time),
    source,
    logZone,
  );
  const values = readNumbers(
    rows.map(([, value]) => value),
    delimiter,
    source,
  );
  const kept = [...rows.keys()].filter((row) => Number.isFinite(times[row]! + values[row]!));
  const [first] = rows;
  if (first && kept.length === 0) {
    const [cell, kind] = times.some(Number.isFinite) ? [first[1], 'a number'] : [first[0], 'a time'];
    throw new Error(`"${cell}" in ${source.path} is not ${kind}. Check the column's name and timeFormat.`);
  }
  return {
    timesMs: Float64Array.from(kept, (row) => times[row]! + (source.offsetMillis ?? 0)),
    values: Float64Array.from(kept, (row) => values[row]!),
    skipped: rows.length - kept.length,
  };
}

/** The header is the first row that names both columns: an export often has a title or `sep=;` above it. */
function cellsOf(text: string, source: External): { rows: [time: string, value: string][]; delimiter: string } {
  const wanted = [source.time, source.value].map((name) => name.trim().toLowerCase());
  let widest: string[] = [];
  for (const delimiter of DELIMITERS) {
    const parse = (preview?: number): string[][] =>
      Papa.parse<string[]>(text, { delimiter, preview, skipEmptyLines: 'greedy', transform: (cell) => cell.trim() })
        .data;
    for (const [header, names] of parse(MAX_TITLE_ROWS).entries()) {
      if (names.filter(Boolean).length > widest.length) widest = names.filter(Boolean);
      const [time = -1, value = -1] = wanted.map((name) => names.findIndex((cell) => cell.toLowerCase() === name));
      if (time === -1 || value === -1) continue;
      const rows = parse().slice(header + 1);
      const filled = rows.filter((cells) => cells[value]);
      return { delimiter, rows: filled.map((cells) => [cells[time] ?? '', cells[value]!]) };
    }
  }
  if (text.includes('\0')) throw new Error(`${source.path} is not UTF-8 text. Save it as "CSV UTF-8".`);
  const has = widest.length > 0 ? `Its columns are ${widest.slice(0, 20).join(', ')}.` : 'It is empty.';
  throw new Error(`${source.path} has no header row with both "${source.time}" and "${source.value}". ${has}`);
}

function readTimes(cells: string[], { path, timeFormat = '', zone }: External, logZone: string): number[] {
  const unitMs = EPOCH_UNITS.find(([pattern]) => pattern.test(timeFormat))?.[1];
  if (unitMs !== undefined) return cells.map((cell) => Number(cell || NaN) * unitMs);
  const read = (dateOrder?: DateOrder): number[] => {
    const reader = new TimeReader({ zone: zone || logZone, dateOrder });
    return cells.map((cell) => reader.readText(cell));
  };
  const stated = /^%?(?:(d)d?\W|(m)m?\W|y+\W)/i.exec(timeFormat);
  if (stated) return read(stated[1] ? 'dmy' : stated[2] ? 'mdy' : 'ymd');
  if (!cells.some((cell) => /^\d\d?[/-]\d\d?[/-]/.test(cell))) return read();

  const dayFirst = cells.some((cell) => /^(?:1[3-9]|[23]\d)[/-]/.test(cell));
  const monthFirst = cells.some((cell) => /^\d\d?[/-](?:1[3-9]|[23]\d)[/-]/.test(cell));
  if (dayFirst !== monthFirst) return read(dayFirst ? 'dmy' : 'mdy');
  const [times, otherwise] = [read('mdy'), read('dmy')];
  const differing = times.findIndex((timeMs, row) => !Object.is(timeMs, otherwise[row]));
  if (differing === -1) return times;
  throw new Error(
    `"${cells[differing]}" in ${path} could have its day or its month first. Set timeFormat to dd/MM/yyyy or MM/dd/yyyy.`,
  );
}

/** The decimal mark is the one under which more of the column reads as numbers. */
function readNumbers(cells: string[], delimiter: string, { path }: External): number[] {
  // A currency sign, a percent sign and spaces between thousands are only decoration.
  const bare = cells.map((cell) => cell.replace(/[\s'%\p{Sc}]/gu, '').replace('−', '-'));
  const read = (cell: string): number => (cell && WITH_POINT.test(cell) ? Number(cell.replaceAll(',', '')) : NaN);
  const withPoint = bare.map(read);
  const withComma = bare.map((cell) => read(cell.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.'))));
  const lead = withPoint.filter(Number.isFinite).length - withComma.filter(Number.isFinite).length;
  if (lead !== 0) return lead > 0 ? withPoint : withComma;
  const doubtful = cells.find((cell, row) => cell.includes(',') && Number.isFinite(withPoint[row]));
  if (doubtful === undefined || delimiter === ',') return withPoint;
  // A spreadsheet separates with semicolons where the comma is its decimal mark.
  if (delimiter === ';') return withComma;
  throw new Error(`The comma of "${doubtful}" in ${path} could mark decimals or thousands. Save numbers without it.`);
}
