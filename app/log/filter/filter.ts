import type { Level } from '../record.ts';

export type Comparison = '<' | '<=' | '>' | '>=';

/** A parsed filter. It is plain data, so it can be sent to a worker or compiled to a cluster's query. */
export type Filter =
  /** The raw record contains the text, ignoring case. */
  | { kind: 'text'; text: string }
  | { kind: 'regex'; source: string; flags: string }
  /** The field's value, written as text, is exactly this; a numeric field also equals another spelling of its number. */
  | { kind: 'equals'; field: string; value: string }
  /** The whole value is these literal parts, in order, with anything between them. */
  | { kind: 'wildcard'; field: string; parts: string[] }
  /** The field's value, written as text, matches the regular expression. */
  | { kind: 'matches'; field: string; source: string; flags: string }
  | { kind: 'exists'; field: string }
  /** A number compares with the field's numeric value, and text by code units. `digits` is an integer that `value` may round. */
  | { kind: 'compare'; field: string; comparison: Comparison; value: number | string; digits?: string }
  | { kind: 'level'; levels: Level[] }
  /** Both bounds are inclusive. A record with no time never matches. */
  | { kind: 'during'; fromMs?: number; toMs?: number }
  /** Both bounds are inclusive record indexes. */
  | { kind: 'indexes'; first: number; last: number }
  | { kind: 'and'; filters: Filter[] }
  | { kind: 'or'; filters: Filter[] }
  | { kind: 'not'; filter: Filter };

export const EVERYTHING: Filter = { kind: 'and', filters: [] };

export function allOf(...filters: (Filter | undefined)[]): Filter {
  const parts = filters.flatMap((filter) => (filter?.kind === 'and' ? filter.filters : (filter ?? [])));
  return parts.length === 1 && parts[0] ? parts[0] : { kind: 'and', filters: parts };
}
