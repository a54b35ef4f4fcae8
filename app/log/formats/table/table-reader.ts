import { LEVELS, type FieldValue } from '../../record.ts';
import { HASH, QUOTE, SPACE } from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import { withCarriedJson } from '../keyed/carried-lines.ts';
import type { TablePlan } from '../choice.ts';
import type { Head, ParsedRecord, RecordReader } from '../format.ts';
import { levelHint } from '../layout/level-hint.ts';
import { NO_LEVEL, levelAt, statusLevel } from '../levels.ts';
import { newFields, scalarOf } from '../scalar.ts';
import { plainNumber, serialTime } from './table-numbers.ts';
import { RowSplitter, cellText } from './table-rows.ts';

const MAX_TIME_BYTES = 96;
/** A spreadsheet's last row, which would be counted twice in a sum. */
const TOTAL = /^ *(?:(?:grand |sub)?totals?|sum|summe|gesamt|totale|totaal):? *$/i;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** Reads CSV, TSV and W3C rows. */
export function tableReader(plan: TablePlan, times: TimeReader): RecordReader {
  const { sections } = plan;
  const reader = rowReader(plan, times);
  if (!sections) return withCarriedJson(reader, plan.carriedKeys, times);
  const readers = sections.map(([, section]) => rowReader(section, times));
  const sectionAt = (byteOffset: number): number =>
    Math.max(
      0,
      sections.findLastIndex(([from]) => from <= byteOffset),
    );
  return {
    ...reader,
    parse: (text, byteOffset) => readers[sectionAt(byteOffset)]!.parse(text, byteOffset),
    head: (bytes, start, end, out, byteOffset) =>
      sectionAt(byteOffset) === 0 && reader.head!(bytes, start, end, out, byteOffset),
  };
}

function rowReader(plan: TablePlan, times: TimeReader): RecordReader {
  const { columns, timeColumns, levelColumn, eventColumn, directives } = plan;
  const [firstOfMessage, lastOfMessage] = plan.messageColumns;
  const row = new RowSplitter(plan.delimiter);
  const { cells } = row;
  const headerFields = [
    ...columns,
    ...['message', ...(eventColumn < 0 ? [] : ['event'])].filter((name) => !columns.includes(name)),
  ];
  const messageSlot = headerFields.indexOf('message');
  const eventSlot = headerFields.indexOf('event');
  const spans = new Int32Array(2 * headerFields.length);
  const joined = new Uint8Array(MAX_TIME_BYTES);

  function headerValue(raw: string): FieldValue {
    const text = cellText(raw);
    if (text === '' || (directives && text === '-')) return null;
    return scalarOf(plainNumber(text, plan.decimalMark));
  }

  function readTime(bytes: Uint8Array): number {
    let length = 0;
    for (const column of timeColumns) {
      const last = column === plan.splitClock ? column + 1 : column;
      if (last >= row.count) return NaN;
      const end = cells[2 * last + 1]!;
      let start = afterSpaces(bytes, cells[2 * column]!, end);
      if (plan.serialTime) return times.readText(serialTime(decoder.decode(bytes.slice(start, end))) ?? '');
      if (timeColumns.length === 1) return times.readValue(bytes, start, withoutSpaces(bytes, start, end));
      if (length + end - start >= MAX_TIME_BYTES) return NaN;
      while (start < end) joined[length++] = bytes[start++]!;
      joined[length++] = SPACE;
    }
    return times.readValue(joined, 0, withoutSpaces(joined, 0, length));
  }

  function readLevel(bytes: Uint8Array): number {
    const column = levelColumn < 0 && firstOfMessage === lastOfMessage ? firstOfMessage : levelColumn;
    if (column < 0 || column >= row.count) return NO_LEVEL;
    const start = cells[2 * column]!;
    const end = withoutSpaces(bytes, start, cells[2 * column + 1]!);
    if (levelColumn < 0) return levelHint(bytes, start, end);
    return plan.levelIsStatus ? statusLevel(bytes, start, end) : levelAt(bytes, start, end, plan.levelScale);
  }

  /** A row with no time may be blank, a repeated header or a directive, so it is left to `parse`. */
  function head(bytes: Uint8Array, start: number, end: number, out: Head): boolean {
    if (bytes[start] === HASH) return false;
    row.split(bytes, start, end, true);
    if (row.open) return false;
    out.timeMs = row.count === columns.length ? readTime(bytes) : NaN;
    if (Number.isNaN(out.timeMs)) return false;
    out.level = readLevel(bytes);
    for (let at = 0; at < 2 * columns.length; at++) spans[at] = cells[at]!;
    const from = (spans[2 * messageSlot] = afterSpaces(
      bytes,
      cells[2 * firstOfMessage]!,
      cells[2 * lastOfMessage + 1]!,
    ));
    const to = (spans[2 * messageSlot + 1] = withoutSpaces(bytes, from, cells[2 * lastOfMessage + 1]!));
    if (eventColumn >= 0) {
      spans[2 * eventSlot] = cells[2 * eventColumn]!;
      spans[2 * eventSlot + 1] = cells[2 * eventColumn + 1]!;
    }
    out.messageStart = hasQuote(bytes, from, to) ? -1 : end;
    return true;
  }

  function readMessage(bytes: Uint8Array): string {
    const end = cells[2 * lastOfMessage + 1]!;
    const start = afterSpaces(bytes, cells[2 * firstOfMessage]!, end);
    return decoder.decode(bytes.subarray(start, withoutSpaces(bytes, start, end))).replaceAll('""', '"');
  }

  function parse(text: string): ParsedRecord {
    const bytes = encoder.encode(text);
    row.split(bytes, 0, bytes.length, true);
    const raws = Array.from({ length: row.count }, (_, column) =>
      decoder.decode(bytes.subarray(cells[2 * column], cells[2 * column + 1])),
    );
    const fields = newFields();
    raws.forEach((cell, column) => (fields[columns[column] ?? `column${column + 1}`] = headerValue(cell)));
    const timeMs = readTime(bytes);
    const timed = !Number.isNaN(timeMs);
    const event = fields[columns[eventColumn] ?? ''] ?? null;
    const record: ParsedRecord = {
      timeMs: timed ? timeMs : null,
      fraction: timed ? times.fraction() : undefined,
      level: LEVELS[readLevel(bytes) - 1] ?? null,
      event: event === null ? null : String(event),
      message: lastOfMessage < row.count ? readMessage(bytes) : text,
      fields,
    };
    const isHeader = row.count > 1 && raws.every((cell, column) => cell === '' || cellText(cell) === columns[column]);
    const isTotal = !timed && timeColumns.length > 0 && TOTAL.test(raws.find((cell) => cell.trim() !== '') ?? '');
    if (
      isHeader ||
      isTotal ||
      raws.every((cell) => cell.trim() === '') ||
      (text[0] === '#' && (directives || (!timed && row.count !== columns.length)))
    ) {
      record.aside = true;
    } else if (
      raws.slice(columns.length).some((cell) => cell !== '') ||
      (row.count < columns.length && (directives || !timed))
    ) {
      record.problem = `${row.count} cells where the header has ${columns.length}`;
    } else if (!timed && timeColumns.length > 0) {
      record.problem = `"${timeColumns.map((column) => raws[column]).join(' ')}" is not a time`;
    }
    return record;
  }

  return {
    framing: directives ? { kind: 'lines' } : { kind: 'custom', next: row.next },
    escapes: 'doubled-quote',
    parse,
    head,
    headerFields,
    headerSpans: spans,
    headerValue,
  };
}

function afterSpaces(bytes: Uint8Array, start: number, end: number): number {
  while (start < end && bytes[start] === SPACE) start++;
  return start;
}

function withoutSpaces(bytes: Uint8Array, start: number, end: number): number {
  while (end > start && bytes[end - 1] === SPACE) end--;
  return end;
}

function hasQuote(bytes: Uint8Array, start: number, end: number): boolean {
  while (start < end && bytes[start] !== QUOTE) start++;
  return start < end;
}
