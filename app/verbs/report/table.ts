import { nearestName } from '../../log/filter/mistake.ts';
import { evaluate } from '../../log/formula/evaluate.ts';
import { parseFormula } from '../../log/formula/parse.ts';
import { type Column, ValueKind } from '../../log/log.ts';
import { pacer } from '../../log/pace.ts';
import type { FieldValue } from '../../log/record.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import type { Block, Row } from '../../workspace/reports/document.ts';
import type { SectionOf, TableColumn } from '../../workspace/reports/report.ts';
import { bucketMsOf } from '../aggregate/time-unit.ts';
import { shortened } from '../outputs.ts';
import type { VerbContext } from '../verb.ts';
import { callForRows, type Values } from './rows.ts';

const MAX_COLUMNS = 20;
const CELL_CHARS = 600;
const MARK = '●';
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)Z$/;
const TIME_KEYS = new Set(['time', 'firstTime', 'lastTime']);
const HEADINGS = new Map(
  Object.entries({ recordIndex: 'record', firstTime: 'first', lastTime: 'last', rate_per_min: 'per minute' }),
);

export async function tableBlocks(section: Omit<SectionOf<'table'>, 'kind'>, context: VerbContext): Promise<Block[]> {
  const { zone } = context.workspace.logs.require();
  const { rows, keys, note } = await callForRows(section.call, context);
  const columns: TableColumn[] = section.columns ?? (keys.length > 0 ? keys : ['count']).map((key) => ({ key }));
  if (columns.length > MAX_COLUMNS) {
    throw new Error(
      `That makes ${columns.length} columns, and a table can have ${MAX_COLUMNS}. Choose some with columns.`,
    );
  }
  for (const { key } of columns) requireKey(key, keys, rows);
  const { rowWhen, rowWhenLabel = rowWhen } = section;
  const marks = rowWhen ? await rowsWhere(rowWhen, keys, rows, context) : undefined;
  const headings = columns.map(({ key, heading, align, format }) => ({
    heading: heading ?? HEADINGS.get(key) ?? key,
    align: align ?? (format !== 'time' && rows.some((row) => typeof row.get(key) === 'number') ? 'right' : 'left'),
  }));

  function toRow(row: Values, at: number): Row {
    const values = columns.map(({ key }) => row.get(key) ?? null);
    const cells = columns.map((column, which) => formatted(values[which]!, column, zone));
    const recordIndex = [row.get('recordIndex'), row.get('firstRecordIndex')].find(
      (index) => typeof index === 'number',
    );
    if (!marks) return { values, cells, recordIndex, marked: false };
    const marked = marks[at]!;
    return { values: [...values, marked], cells: [...cells, marked ? MARK : ''], recordIndex, marked };
  }

  const notes = [rows.length === 0 && 'Nothing matches.', note, describeCall(section.call)];
  return [
    {
      kind: 'table',
      columns: marks ? [...headings, { heading: rowWhenLabel!, align: 'center' }] : headings,
      rows: rows.map(toRow),
    },
    { kind: 'caption', text: notes.filter(Boolean).join(' ') },
  ];
}

function describeCall({ verb = 'read', ...input }: SectionOf<'table'>['call']): string {
  const parts = Object.entries(input).map(
    ([name, value]) =>
      `${name}: ${[value]
        .flat()
        .map((item) => (typeof item === 'string' ? item : JSON.stringify(item)))
        .join(', ')}`,
  );
  return [`From ${verb}`, ...parts].join(' · ');
}

function requireKey(key: string, usual: string[], rows: Values[]): void {
  const known = [...new Set([...usual, ...rows.flatMap((row) => [...row.keys()])])];
  if (rows.length === 0 || known.includes(key)) return;
  const nearest = nearestName(key, known);
  throw new Error(
    `The rows have no "${key}". ${nearest ? `Did you mean "${nearest}"?` : `They have: ${known.join(', ')}.`}`,
  );
}

function formatted(value: FieldValue, { key, format }: TableColumn, zone: string): string {
  if (value === null) return '';
  const fraction = typeof value === 'string' ? ISO_TIME.exec(value)?.[1] : undefined;
  const bucketMs = bucketMsOf(key);
  const isTime = format === 'time' || (format === undefined && (TIME_KEYS.has(key) || bucketMs !== undefined));
  const timeMs =
    fraction || (format === 'time' && typeof value === 'number') ? new Date(value as string).getTime() : NaN;
  if (isTime && !Number.isNaN(timeMs)) {
    const { date, time } = wallClock(timeMs, zone);
    const isWholeSeconds = bucketMs !== undefined && bucketMs % 1000 === 0;
    return `${date} ${time.slice(0, 8)}${isWholeSeconds ? '' : (fraction ?? time.slice(8))}`;
  }
  if (typeof value !== 'number' || format === 'text' || format === 'time') return shortened(String(value), CELL_CHARS);
  if (format === 'percent') return value.toLocaleString('en', { style: 'percent', maximumFractionDigits: 1 });
  if (format !== undefined) return value.toFixed(format.slice(2).length);
  // A logged number keeps every digit, and is not grouped, since it may be an id or a port.
  return String(key === 'mean' ? Number(Math.abs(value) >= 1 ? value.toFixed(2) : value.toPrecision(3)) : value);
}

async function rowsWhere(rule: string, usual: string[], rows: Values[], { query }: VerbContext): Promise<boolean[]> {
  const { formula, keys } = parseFormula(rule);
  if (/"kind":"(?:lag|delta|countWindow|timeWindow)"/.test(JSON.stringify(formula))) {
    throw new Error('rowWhen looks at one row at a time, so it cannot use lag, delta or a window.');
  }
  for (const { name } of keys) requireKey(name, usual, rows);
  const columns = new Map(keys.map(({ name }) => [name, columnOf(rows.map((row) => row.get(name) ?? null))]));
  const { length } = rows;
  const table = { indexes: new Uint32Array(length), timesMs: new Float64Array(length), columns, untimed: 0 };
  return Array.from(await evaluate(formula, table, pacer(query.signal)), Boolean);
}

function columnOf(values: FieldValue[]): Column {
  const kindOf = (value: FieldValue): number =>
    value === null ? ValueKind.null : typeof value === 'string' ? ValueKind.text : ValueKind.number;
  return {
    kinds: Uint8Array.from(values, kindOf),
    values: Float64Array.from(values, (value, row) => (typeof value === 'string' ? row : Number(value))),
    texts: values.map(String),
  };
}
