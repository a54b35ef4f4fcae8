// Counts of each combination of some fields' values, by a composite aggregation, which is exact.
import type { FieldValue } from '../record.ts';
import type { Bucket, Buckets, Dsl, Key } from './dsl.ts';
import { noteTooLong, searchable } from './field-facts.ts';
import type { Field } from './mapping.ts';
import { fromKey, levelAmong } from './records.ts';
import type { Run } from './run.ts';

const PAGE_CELLS = 5000;

/** One name to count by. A built-in one can stand for several mapped fields, or for none. */
export interface Dimension {
  fields: Field[];
  valueOf(keys: Key[]): FieldValue;
}

export type Cell<Inner = unknown> = Bucket<Key[]> & Inner;

export function levelDimension(run: Run): Dimension {
  return { fields: run.mapping.level, valueOf: (keys) => levelAmong(run.mapping, keys) };
}

/** Undefined when the cluster cannot count by one of them, as with a pattern or a text that it keeps only as words. */
export async function dimensionsOf(run: Run, names: string[]): Promise<Dimension[] | undefined> {
  if (names.includes('pattern')) return undefined;
  const named = await Promise.all(names.map((name) => searchable(run, name)));
  if (named.flat().some(({ whole }) => whole === undefined)) return undefined;
  await Promise.all(named.flat().map((field) => noteTooLong(run, field, 'Those count as having no value.')));
  return named.map((fields, position) => {
    if (names[position] === 'level') return levelDimension(run);
    const valueOf = (keys: Key[]): FieldValue => {
      const at = keys.findIndex((key) => key !== null);
      return at < 0 ? null : fromKey(fields[at]!, keys[at]!, run.masker);
    };
    return { fields, valueOf };
  });
}

export function sourcesOf(dimensions: Dimension[]): Dsl[] {
  return dimensions.flatMap(({ fields }) =>
    fields.map(({ whole }) => ({ terms: { field: whole, missing_bucket: true } })),
  );
}

/** The value of each dimension, from the keys of its sources. */
export function valuesOf(dimensions: Dimension[], keys: Key[]): FieldValue[] {
  let taken = 0;
  return dimensions.map((dimension) => dimension.valueOf(keys.slice(taken, (taken += dimension.fields.length))));
}

/** Undefined when there are more than `most`. */
export async function readCells<Inner>(
  run: Run,
  { query, sources, aggs, most }: { query: Dsl; sources: Dsl[]; aggs?: object; most: number },
): Promise<Cell<Inner>[] | undefined> {
  type Page = Buckets<Bucket<Record<string, Key>> & Inner> & { after_key?: object };
  // A composite needs a source, and every document is in some index.
  const named = (sources.length > 0 ? sources : [{ terms: { field: '_index' } }]).map((source, at) => ({
    [`s${at}`]: source,
  }));
  const cells: Cell<Inner>[] = [];
  for (let after: object | undefined; cells.length <= most;) {
    const composite = { sources: named, size: PAGE_CELLS, after };
    const page = (await run.search<{ cells: Page }>({ query, aggs: { cells: { composite, aggs } } })).aggregations
      .cells;
    for (const bucket of page.buckets)
      cells.push({ ...bucket, key: sources.map((_, at) => bucket.key[`s${at}`] ?? null) });
    after = page.after_key;
    if (page.buckets.length < PAGE_CELLS || !after) break;
  }
  return cells.length <= most ? cells : undefined;
}
