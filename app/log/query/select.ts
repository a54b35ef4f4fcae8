import { valueAt, type ColumnChunk } from '../column.ts';
import type { Filter } from '../filter/filter.ts';
import { compares, comparesNumber, fitsWildcard, isLongInteger } from '../filter/value-tests.ts';
import { levelCode } from '../formats/levels.ts';
import type { Segment } from '../file/segment.ts';
import { ValueKind } from '../log.ts';
import { LEVELS } from '../record.ts';
import { hasEveryTime } from '../scan/packing.ts';
import type { Rows, SearchNeed } from '../scan/tasks.ts';
import { scratch } from '../scratch.ts';
import { difference, intersection, NO_ROWS, rowsBefore, rowsWithCode, union } from './rows.ts';

export type FieldTest = Extract<Filter, { kind: 'equals' | 'wildcard' | 'exists' | 'compare' }>;
export type Term = FieldTest | SearchNeed;

/** What is known of one segment, for the terms of a filter. */
export interface Facts {
  column(field: string): ColumnChunk;
  hits(search: SearchNeed): Rows;
}

/** The parts of a filter that the index alone cannot settle. */
export function termsOf(filter: Filter): Term[] {
  if (filter.kind === 'and' || filter.kind === 'or') return filter.filters.flatMap(termsOf);
  if (filter.kind === 'not') return termsOf(filter.filter);
  return filter.kind === 'level' || filter.kind === 'during' || filter.kind === 'indexes' ? [] : [filter];
}

export function isSearch(term: Term): term is SearchNeed {
  return term.kind === 'text' || term.kind === 'regex' || term.kind === 'matches';
}

function equalsTest(column: ColumnChunk, value: string): (entry: number) => boolean {
  const { kinds, numbers, text, textEnds } = column;
  const spellsNumber = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(value);
  // Two ids that round to the same double are still two ids.
  const number = spellsNumber && !isLongInteger(value) ? +value : NaN;
  return (entry) => {
    if (kinds[entry] === ValueKind.text) {
      const start = textEnds[entry - 1]!;
      return textEnds[entry]! - start === value.length && text.startsWith(value, start);
    }
    if (kinds[entry] === ValueKind.number && Number.isFinite(numbers[entry])) return numbers[entry] === number;
    return kinds[entry] !== ValueKind.missing && String(valueAt(column, entry)) === value;
  };
}

function entryTest(test: FieldTest, column: ColumnChunk): (entry: number) => boolean {
  if (test.kind === 'equals') return equalsTest(column, test.value);
  const exists = (entry: number): boolean => column.kinds[entry]! > ValueKind.null;
  if (test.kind === 'exists') return exists;
  if (test.kind === 'wildcard')
    return (entry) => exists(entry) && fitsWildcard(String(valueAt(column, entry)), test.parts);
  const { comparison, value } = test;
  if (typeof value === 'string')
    return (entry) => exists(entry) && compares(String(valueAt(column, entry)), comparison, value);
  return (entry) =>
    column.kinds[entry] !== ValueKind.boolean &&
    comparesNumber(column.numbers[entry]!, () => String(valueAt(column, entry)), test);
}

const keptRoom = scratch(Uint32Array);

function rowsDuring(segment: Segment, rows: Rows, fromMs = -Infinity, toMs = Infinity): Rows {
  const { minMs, maxMs } = segment.index;
  if (maxMs < fromMs || minMs > toMs) return NO_ROWS;
  if (hasEveryTime(segment.index) && minMs >= fromMs && maxMs <= toMs) return rows;
  const timesMs = segment.timesMs();
  const kept = keptRoom(rows.length);
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const timeMs = timesMs[rows[at]!]!;
    if (timeMs >= fromMs && timeMs <= toMs) kept[count++] = rows[at]!;
  }
  return count === rows.length ? rows : kept.slice(0, count);
}

/** Those of the rows that match. */
export function select(filter: Filter, segment: Segment, facts: Facts, rows: Rows): Rows {
  if (rows.length === 0) return rows;
  switch (filter.kind) {
    case 'and':
      return filter.filters.reduce((left, part) => select(part, segment, facts, left), rows);
    case 'or':
      return filter.filters.reduce((found, part) => union(found, select(part, segment, facts, rows)), NO_ROWS);
    case 'not':
      return difference(rows, select(filter.filter, segment, facts, rows));
    case 'level': {
      const accepted = new Uint8Array(LEVELS.length + 1);
      for (const level of filter.levels) accepted[levelCode(level)] = 1;
      return rowsWithCode(rows, segment.index.levels, accepted);
    }
    case 'during':
      return rowsDuring(segment, rows, filter.fromMs, filter.toMs);
    case 'indexes':
      return rows.subarray(
        rowsBefore(rows, filter.first - segment.base),
        rowsBefore(rows, filter.last + 1 - segment.base),
      );
    case 'text':
    case 'regex':
    case 'matches':
      return intersection(rows, facts.hits(filter));
    default: {
      const column = facts.column(filter.field);
      const passes = entryTest(filter, column);
      const accepted = new Uint8Array(column.kinds.length);
      for (let entry = 1; entry < accepted.length; entry++) accepted[entry] = Number(passes(entry));
      return accepted.includes(1) ? rowsWithCode(rows, column.codes, accepted) : NO_ROWS;
    }
  }
}
