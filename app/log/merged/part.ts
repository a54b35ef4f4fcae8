import type { Filter } from '../filter/filter.ts';
import type { Log, QueryOptions } from '../log.ts';
import { patternFilter, type Alignment } from '../patterns/align.ts';
import { rowsBefore } from '../query/rows.ts';
import type { FieldValue } from '../record.ts';

/** One log of a merged set, as one query sees it. */
export interface Part {
  log: Log;
  /** The query's filter and options, in this log's own terms. */
  filter: Filter;
  options: QueryOptions;
  /** The merged index of each of its records. */
  places: Uint32Array;
  /** Empty unless the query names `pattern`. */
  alignment: Alignment;
}

export function namesPattern(filter: Filter): boolean {
  if (filter.kind === 'and' || filter.kind === 'or') return filter.filters.some(namesPattern);
  return filter.kind === 'not' ? namesPattern(filter.filter) : 'field' in filter && filter.field === 'pattern';
}

/** A filter on the merged log, with indexes and pattern ids as one part knows them. */
export function partFilter(filter: Filter, places: Uint32Array, alignment: Alignment): Filter {
  switch (filter.kind) {
    case 'and':
    case 'or':
      return { kind: filter.kind, filters: filter.filters.map((inner) => partFilter(inner, places, alignment)) };
    case 'not':
      return { kind: 'not', filter: partFilter(filter.filter, places, alignment) };
    case 'indexes':
      return {
        kind: 'indexes',
        first: rowsBefore(places, filter.first),
        last: rowsBefore(places, filter.last + 1) - 1,
      };
    case 'equals':
      return filter.field === 'pattern' ? patternFilter(alignment, filter.value) : filter;
    default:
      return filter;
  }
}

/** A part's value of a field, as the merged log has it. */
export function mergedValue({ alignment }: Part, field: string | undefined, value: FieldValue): FieldValue {
  return field === 'pattern' && typeof value === 'string' ? (alignment.get(value)?.id ?? value) : value;
}

/** Puts one question to every part at once. Answers come with their parts, in the parts' order. */
export function askEach<Answer>(parts: Part[], ask: (part: Part) => Promise<Answer>): Promise<[Part, Answer][]> {
  return Promise.all(parts.map(async (part): Promise<[Part, Answer]> => [part, await ask(part)]));
}
