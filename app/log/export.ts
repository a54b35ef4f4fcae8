import type { Filter } from './filter/filter.ts';
import type { Log, QueryOptions } from './log.ts';
import type { FieldValue, LogRecord } from './record.ts';

export const EXPORT_FORMS = ['raw', 'jsonl', 'csv'] as const;
export type ExportForm = (typeof EXPORT_FORMS)[number];

export interface ExportQuery {
  filter: Filter;
  limit?: number;
}

const BATCH_RECORDS = 2000;
const CSV_FIRST_COLUMNS = ['index', 'file', 'time', 'level', 'event', 'message'] as const;

/** The matching records in log order, a batch at a time. */
export async function* batchesOf(
  log: Log,
  { filter, limit = Infinity }: ExportQuery,
  options?: QueryOptions,
): AsyncGenerator<LogRecord[]> {
  for (let offset = 0, end = limit; offset < end; offset += BATCH_RECORDS) {
    const { records, total } = await log.page(
      { filter, offset, limit: Math.min(BATCH_RECORDS, end - offset) },
      options,
    );
    end = Math.min(end, total);
    if (records.length > 0) yield records;
  }
}

/** The matching records as the text of a file, a piece at a time. `header: false` continues an earlier export. */
export async function* exportRecords(
  log: Log,
  query: ExportQuery & { form: ExportForm; header?: boolean },
  options?: QueryOptions,
): AsyncGenerator<string> {
  if (query.form === 'csv') return yield* exportCsv(log, query, options);
  const withFile = log.state.get().files.length > 1;
  const lineOf = ({ index, file, time, level, event, message, fields, text }: LogRecord): string =>
    query.form === 'raw'
      ? text
      : JSON.stringify({ index, time, level, event, message, fields, file: withFile ? file : undefined });
  for await (const records of batchesOf(log, query, options)) yield `${records.map(lineOf).join('\n')}\n`;
}

async function* exportCsv(
  log: Log,
  query: ExportQuery & { header?: boolean },
  options?: QueryOptions,
): AsyncGenerator<string> {
  const { toCsv } = await import('./csv-text.ts');
  const first: readonly string[] = CSV_FIRST_COLUMNS;
  const names = (await log.fields(options)).map(({ name }) => name).filter((name) => !first.includes(name));
  const hasColumn = new Set([...names, 'time', 'level', 'event', 'message']);
  function rowOf(record: LogRecord): FieldValue[] {
    // A field too rare to have been sampled has no column, and is still not lost.
    const others = Object.entries(record.fields).filter(([name]) => !hasColumn.has(name));
    return [
      ...CSV_FIRST_COLUMNS.map((name) => record[name]),
      ...names.map((name) => (Object.hasOwn(record.fields, name) ? (record.fields[name] ?? null) : null)),
      others.length > 0 ? JSON.stringify(Object.fromEntries(others)) : null,
    ];
  }
  if (query.header !== false) yield toCsv([[...first, ...names, 'other_fields']]);
  for await (const records of batchesOf(log, query, options)) yield toCsv(records.map(rowOf));
}
