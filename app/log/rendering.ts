import { toCsv } from './csv-text.ts';
import { LEVEL_KEYS, TIME_KEYS } from './formats/keyed/well-known-keys.ts';
import type { FieldValue, Level, LogRecord } from './record.ts';

/** How to write records as text. It is plain data, so that workers can do the writing. */
export type Rendering =
  | { form: 'raw' }
  | { form: 'jsonl'; withFile: boolean }
  /** `fields` get a column each. */
  | { form: 'csv'; fields: string[] }
  | TableRendering;

export interface TableRendering {
  form: 'table';
  indexWidth: number;
  /** 0 leaves the file out. */
  fileWidth: number;
}

export const CSV_FIRST_COLUMNS = ['index', 'file', 'time', 'level', 'event', 'message'] as const;

const SHOWN_ALREADY = new Set<string>([...TIME_KEYS, ...LEVEL_KEYS]);
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** A log's text on one line, with nothing in it that a terminal would act on. */
export function printable(text: string): string {
  if (text.search(UNPRINTABLE) < 0) return text;
  return text.replace(UNPRINTABLE, (character) => {
    const short = JSON.stringify(character).slice(1, -1);
    return short.length > 1 ? short : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  });
}

export type Paint = (part: 'aside' | 'file' | Level | null, text: string) => string;

function linesOf(text: string): string[] {
  return (text.includes('\n') ? text.split(/\r?\n/) : [text]).map((line) => printable(line.replaceAll('\t', '    ')));
}

const withBody = ({ message, body }: LogRecord): string => (body === undefined ? message : `${message}\n${body}`);

export function tableRow(record: LogRecord, { indexWidth, fileWidth }: TableRendering, paint: Paint): string {
  const { index, file, time, level, message, fields } = record;
  let [pairs, below] = ['', ''];
  for (const name in fields) {
    const value = fields[name];
    if (SHOWN_ALREADY.has(name) || value === message || message.includes(`${name}=`)) continue;
    if (typeof value === 'string' && value.includes('\n')) below += `\n${name}=${value.trimEnd()}`;
    else
      pairs += `${pairs && ' '}${name}=${typeof value === 'string' && /[\s"]/.test(value) ? JSON.stringify(value) : value}`;
  }
  const [firstLine = '', ...laterLines] = linesOf(withBody(record) + below);
  let row = `${paint('aside', String(index).padStart(indexWidth))}  ${time ?? ' '.repeat(24)}  `;
  row += `${paint(level, (level ?? '').toUpperCase().padEnd(5))}  `;
  if (fileWidth > 0) row += `${paint('file', printable(file).padEnd(fileWidth))}  `;
  row += pairs ? `${firstLine}  ${paint('aside', printable(pairs))}` : firstLine;
  return laterLines.reduce((text, line) => `${text}\n    ${line}`, row);
}

function csvWriter(names: string[]): Writer {
  const hasColumn = new Set([...names, 'time', 'level', 'event', 'message']);
  function cellsOf(record: LogRecord): FieldValue[] {
    const { fields } = record;
    const cells: FieldValue[] = [record.index, record.file, record.time, record.level, record.event, withBody(record)];
    for (const name of names) cells.push(fields[name] ?? null);
    // A field too rare to have been sampled has no column, and is still not lost.
    const others = Object.keys(fields).filter((name) => !hasColumn.has(name));
    cells.push(
      others.length > 0 ? JSON.stringify(Object.fromEntries(others.map((name) => [name, fields[name]]))) : null,
    );
    return cells;
  }
  return (records) => toCsv(records.map(cellsOf));
}

/** Gives the records' text, with a line break after each. */
type Writer = (records: LogRecord[]) => string;

function byLines(lineOf: (record: LogRecord) => string): Writer {
  return (records) => (records.length > 0 ? `${records.map(lineOf).join('\n')}\n` : '');
}

export function writerFor(rendering: Rendering): Writer {
  switch (rendering.form) {
    case 'raw':
      return byLines(({ text }) => text);
    case 'jsonl':
      return byLines(({ index, time, level, event, message, body, fields, file }) =>
        JSON.stringify({
          index,
          time,
          level,
          event,
          message,
          body,
          fields,
          file: rendering.withFile ? file : undefined,
        }),
      );
    case 'csv':
      return csvWriter(rendering.fields);
    case 'table':
      return byLines((record) => tableRow(record, rendering, (_, text) => text));
  }
}
