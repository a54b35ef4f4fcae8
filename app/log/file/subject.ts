import { EVERYTHING, type Filter } from '../filter/filter.ts';
import { FINEST_RULES } from '../patterns/shape-table.ts';
import { isSearch, termsOf } from '../query/select.ts';
import type { Need, SearchNeed } from '../scan/tasks.ts';

/** What a query looks at. */
export interface Subject {
  filter: Filter;
  fields: string[];
}

export const WHOLE_LOG: Subject = { filter: EVERYTHING, fields: [] };

/** Fields that every record has, and that need not stand in its text as they are shown. */
export const ALWAYS_THERE = ['time', 'level', 'event', 'message', 'file', 'pattern'];
/** Long, with a letter and a digit, and of characters that need no escape. */
const ID = /^(?=.*\d)(?=.*[a-z])[a-z\d][\w-]{11,}$/i;
const ESCAPED_ASCII = String.raw`\u00`;
/** Patterns and files are few, and their names short, so an expression over them needs no worker. */
const SEARCHED_HERE = ['file', 'pattern'];

export function fieldsIn({ filter, fields }: Subject): string[] {
  const tested = termsOf(filter).flatMap((term) =>
    !isSearch(term) || (term.kind === 'matches' && SEARCHED_HERE.includes(term.field)) ? [term.field] : [],
  );
  return [...new Set([...tested, ...fields])];
}

export function searchesIn(filter: Filter): SearchNeed[] {
  return termsOf(filter)
    .filter(isSearch)
    .filter((term) => term.kind !== 'matches' || !SEARCHED_HERE.includes(term.field));
}

export const partsOf = (filter: Filter): Filter[] => (filter.kind === 'and' ? filter.filters : [filter]);

/**
 * Searches of which one finds every record with the id that a filter demands in some field, if it demands one. Most segments
 * do not hold it, and a column in which every value differs takes many times as long to extract as these do to rule them out.
 */
export function idSearchesOf(filter: Filter): SearchNeed[] {
  for (const part of partsOf(filter)) {
    if (part.kind !== 'equals' || ALWAYS_THERE.includes(part.field)) continue;
    if (ID.test(part.value) && Number.isNaN(Number(part.value)))
      return [part.value, ESCAPED_ASCII].map((text) => ({ kind: 'text', text }));
  }
  return [];
}

/** What a subject is likely to need, before anything is known of the log. */
export function likelyNeeds(subject: Subject): Need[] {
  const idSearches = idSearchesOf(subject.filter);
  if (idSearches.length > 0) return idSearches;
  const columns = fieldsIn(subject).flatMap((field): Need[] => {
    if (field === 'pattern') return [{ kind: 'shapes', rules: FINEST_RULES }];
    return field === 'level' || field === 'file' ? [] : [{ kind: 'field', field }];
  });
  return [...searchesIn(subject.filter), ...columns];
}
