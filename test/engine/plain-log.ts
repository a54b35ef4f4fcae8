// The oracle: a log read the obvious way, by splitting a string and parsing every record.
import { expect } from 'vitest';
import { numberIn } from '../../app/log/column.ts';
import { EVERYTHING, type Filter } from '../../app/log/filter/filter.ts';
import { detectFormat } from '../../app/log/formats/detect.ts';
import type { ParsedRecord, RecordReader } from '../../app/log/formats/format.ts';
import { createReader } from '../../app/log/formats/reader.ts';
import type { Log } from '../../app/log/log.ts';
import type { FieldValue } from '../../app/log/record.ts';
import { nodePlatform } from '../../app/headless/engine/node-platform.ts';

export type PlainRecord = ParsedRecord & { index: number; text: string; shown: string };

function split(text: string, reader: RecordReader): string[] {
  const { framing } = reader;
  const bytes = Buffer.from(text);
  const records: string[] = [];
  if (framing.kind === 'custom') {
    const span = { start: 0, end: 0 };
    while (span.end < bytes.length && framing.next(bytes, span.end, bytes.length, true, span)) {
      records.push(bytes.toString('utf8', span.start, span.end));
    }
    return records;
  }
  let open = false;
  let between = '';
  for (const [, line = '', lineBreak] of text.matchAll(/([^\n]*?)(\r?\n|\r?$)/g)) {
    if (/^[ \t\r]*$/.test(line)) {
      between += line + lineBreak;
      continue;
    }
    if (framing.kind === 'documents' && line.trim() === framing.separator) {
      open = false;
      continue;
    }
    const head = { timeMs: NaN, level: 0, messageStart: -1 };
    const starts =
      framing.kind === 'headed'
        ? reader.head!(Buffer.from(line), 0, Buffer.byteLength(line), head, 0)
        : framing.kind === 'lines';
    if (starts || !open) records.push(line);
    else records[records.length - 1] += between + line;
    [open, between] = [true, lineBreak!];
  }
  return records;
}

function shownText(text: string, escapes: RecordReader['escapes']) {
  if (escapes === 'doubled-quote') return text.replaceAll('""', '"');
  return escapes ? text.replace(/\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`)) : text;
}

export async function readPlainly(path: string, content: string, format: string, zone = 'UTC'): Promise<PlainRecord[]> {
  const source = nodePlatform.openBytes({ kind: 'path', path });
  const choice = await detectFormat(source, await source.stat(), { zone, format }).finally(() => source.close());
  const reader = await createReader(choice);
  return split(Buffer.from(content).subarray(choice.dataStart).toString(), reader)
    .map((text) => ({ ...reader.parse(text, 0), text, shown: shownText(text, reader.escapes) }))
    .filter(({ aside }) => !aside)
    .map((record, index) => ({ ...record, index }));
}

export async function expectSameRecords(log: Log, plain: PlainRecord[], fields: string[]) {
  const { records } = await log.page({ filter: EVERYTHING, offset: 0, limit: Infinity });
  expect(records.map(({ text }) => text)).toEqual(plain.map(({ text }) => text));
  const { timesMs } = await log.columns({ filter: EVERYTHING, fields: [] });
  expect([...timesMs]).toEqual(plain.map(({ timeMs }) => timeMs ?? NaN));
  for (const field of fields) {
    const { indexes, columns } = await log.columns({ filter: EVERYTHING, fields: [field] });
    const { kinds, values, texts } = columns[0]!;
    const found = [...indexes].map((index, at) => [
      index,
      [undefined, null, values[at], values[at] === 1, texts[values[at]!]][kinds[at]!],
    ]);
    expect(found, field).toEqual(
      plain.map((record) => [record.index, valueOf(record, field)]).filter(([, value]) => value !== undefined),
    );
  }
}

export function valueOf(record: PlainRecord, field: string): FieldValue | undefined {
  return field === 'level' || field === 'event' || field === 'message'
    ? (record[field] ?? undefined)
    : record.fields[field];
}

export function numberOf(value: FieldValue | undefined): number {
  return typeof value === 'number' ? value : typeof value === 'string' ? numberIn(value) : NaN;
}

export function matches(record: PlainRecord, filter: Filter): boolean {
  const value = 'field' in filter ? valueOf(record, filter.field) : undefined;
  const exists = value !== undefined && value !== null;
  switch (filter.kind) {
    case 'text':
      return [record.text, record.shown].some((text) => text.toLowerCase().includes(filter.text.toLowerCase()));
    case 'regex':
      return new RegExp(filter.source, filter.flags).test(record.text);
    case 'matches':
      return exists && new RegExp(filter.source, filter.flags).test(String(value));
    case 'equals':
      return (
        value !== undefined &&
        (String(value) === filter.value || (filter.value !== '' && value === Number(filter.value)))
      );
    case 'wildcard':
      return (
        exists &&
        new RegExp(`^${filter.parts.map((part) => part.replace(/\W/g, '\\$&')).join('[^]*')}$`).test(String(value))
      );
    case 'exists':
      return exists;
    case 'compare': {
      const left = typeof filter.value === 'number' ? numberOf(value) : String(value);
      const outcomes = {
        '<': left < filter.value,
        '<=': left <= filter.value,
        '>': left > filter.value,
        '>=': left >= filter.value,
      };
      return exists && outcomes[filter.comparison];
    }
    case 'level':
      return record.level !== null && filter.levels.includes(record.level);
    case 'during':
      return (
        record.timeMs !== null &&
        record.timeMs >= (filter.fromMs ?? -Infinity) &&
        record.timeMs <= (filter.toMs ?? Infinity)
      );
    case 'indexes':
      return record.index >= filter.first && record.index <= filter.last;
    case 'and':
      return filter.filters.every((part) => matches(record, part));
    case 'or':
      return filter.filters.some((part) => matches(record, part));
    case 'not':
      return !matches(record, filter.filter);
  }
}

export function plainStats(records: PlainRecord[], field: string) {
  const numbers = records
    .map((record) => numberOf(valueOf(record, field)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const at = (percent: number) => numbers[Math.ceil((percent * numbers.length) / 100) - 1] ?? null;
  return { count: numbers.length, min: numbers[0] ?? null, max: at(100), p50: at(50), p90: at(90), p99: at(99) };
}
