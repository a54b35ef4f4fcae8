import { type Column, type Log, type QueryOptions, ValueKind } from '../log/log.ts';
import type { FieldValue, LogRecord } from '../log/record.ts';
import { shortened } from './outputs.ts';

type Values = Record<string, FieldValue>;

/** Each record's values for the names; one that ends in `*` stands for all the fields that begin so. */
export async function valuesOf(
  records: LogRecord[],
  names: string[],
  log: Log,
  { maxChars, ...options }: QueryOptions & { maxChars: number },
): Promise<Values[]> {
  const prefixes = names.filter((name) => name.endsWith('*')).map((name) => name.slice(0, -1));
  const rows = records.map(({ fields, time, level, event, message, file }) => {
    const own = Object.entries(fields).filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix)));
    return new Map([
      ...own,
      ...Object.entries({ ...fields, time, level, event, message, file }).filter(([name]) => names.includes(name)),
    ]);
  });
  // The rest are worked out by the log: a pattern, or a number inside text.
  const derived = names.filter((name) => !name.endsWith('*') && !rows.some((row) => row.has(name)));
  if (derived.length > 0 && records.length > 0) {
    const filters = records.map(({ index }) => ({ kind: 'indexes' as const, first: index, last: index }));
    const { indexes, columns } = await log.columns({ filter: { kind: 'or', filters }, fields: derived }, options);
    indexes.forEach((index, at) => {
      const row = rows[records.findIndex((record) => record.index === index)];
      columns.forEach(
        (column, which) =>
          column.kinds[at] !== ValueKind.missing && row?.set(derived[which] ?? '', valueAt(column, at)),
      );
    });
  }
  const fitted = (value: FieldValue): FieldValue => (typeof value === 'string' ? shortened(value, maxChars) : value);
  return rows.map((row) => Object.fromEntries([...row].map(([name, value]) => [name, fitted(value)])));
}

function valueAt({ kinds, values, texts }: Column, row: number): FieldValue {
  const value = values[row] ?? NaN;
  if (kinds[row] === ValueKind.text) return texts[value] ?? null;
  if (kinds[row] === ValueKind.boolean) return value === 1;
  return kinds[row] === ValueKind.number ? value : null;
}
