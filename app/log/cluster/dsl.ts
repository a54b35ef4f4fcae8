// The query DSL as data. What a user typed is only ever a value or a field's name in it.
import type { Cause } from './client.ts';

export type Dsl = object;
export type Key = string | number | boolean | null;

export interface Hit {
  _index: string;
  _id: string;
  _source?: object;
  sort: number[];
  fields?: Record<string, Key[]>;
}

export interface Shards {
  total: number;
  successful: number;
  failures?: { index?: string; reason?: Cause }[];
}

export interface Bucket<Value = Key> {
  key: Value;
  doc_count: number;
}

export interface Buckets<Each = Bucket> {
  buckets: Each[];
}

export interface Metric {
  value: number | null;
}

export interface Hits {
  hits: { total?: { value: number }; hits: Hit[] };
}

export interface Answer<Aggregations = unknown> extends Hits {
  pit_id?: string;
  timed_out?: boolean;
  _shards: Shards;
  _clusters?: { total: number; successful: number };
  aggregations: Aggregations;
}

export const NOTHING: Dsl = { match_none: {} };

export const and = (...queries: Dsl[]): Dsl => ({ bool: { filter: queries } });
export const not = (...queries: Dsl[]): Dsl => ({ bool: { must_not: queries } });
export const or = (...queries: Dsl[]): Dsl =>
  queries.length === 0 ? NOTHING : { bool: { should: queries, minimum_should_match: 1 } };
export const exists = (field: string): Dsl => ({ exists: { field } });
export const terms = (field: string, values: Key[]): Dsl => ({ terms: { [field]: values } });
export const range = (field: string, bounds: object): Dsl => ({ range: { [field]: bounds } });

export const escapeWildcard = (text: string): string => text.replace(/[\\*?]/g, '\\$&');
