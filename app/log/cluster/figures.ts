// Figures of a field: exact from the count of each value while the values are few, and else the cluster's estimate.
import { numberIn } from '../column.ts';
import type { Stats } from '../log.ts';
import { statsOf } from '../query/stats.ts';
import type { Buckets, Dsl, Metric } from './dsl.ts';
import { searchable } from './field-facts.ts';
import type { Field } from './mapping.ts';
import { requireUnmasked } from './mask-guard.ts';
import { fromKey, shortestFloat } from './records.ts';
import { figure, type Run } from './run.ts';

/** How many counts one answer may carry for the sake of exact percentiles. */
const MOST_COUNTS = 10_000;
/** The cluster's count of distinct values is an estimate. */
const MARGIN = 1.5;

export interface Measured {
  values?: Buckets & { sum_other_doc_count: number };
  figures?: Omit<Stats, 'mean'> & { avg: number | null };
  percentiles?: { values: Record<string, number | null> };
}

export interface Measure {
  /** To put under a query or a bucket. */
  aggs: object;
  /** Whether the answers of several buckets can be put together. */
  isExact: boolean;
  read(answers: Measured[]): Stats;
}

export const NO_NUMBERS: Measure = { aggs: {}, isExact: true, read: () => statsOf(new Float64Array(0)) };

export async function distinctValues(run: Run, query: Dsl, fields: Field[]): Promise<number[]> {
  if (fields.length === 0) return [];
  const aggs = Object.fromEntries(fields.map(({ whole }, at) => [`f${at}`, { cardinality: { field: whole } }]));
  const { aggregations } = await run.search<Record<string, Metric>>({ query, aggs });
  return fields.map((_, at) => aggregations[`f${at}`]?.value ?? 0);
}

/** How to measure a field in about so many groups of the matches. */
export async function measureOf(run: Run, query: Dsl, name: string, groups: number): Promise<Measure> {
  const [field] = await searchable(run, name);
  if (!field || field.kind === 'boolean' || field.kind === 'date' || name === 'level') return NO_NUMBERS;
  if (!field.whole)
    throw new Error(`The cluster keeps "${name}" only as words, so it has no figures. Map it as a number.`);
  if (field.kind === 'number') await requireUnmasked(run, field, 'a measure of');
  const [[distinct = 0], matches] = await Promise.all([distinctValues(run, query, [field]), run.count(query)]);
  if (Math.min(matches, distinct * groups) <= MOST_COUNTS) return exactly(run, field);
  if (field.kind === 'number') return estimated(run, field);
  throw new Error(
    `The cluster keeps "${name}" as text, and it has too many values to measure here. Narrow the filter.`,
  );
}

function exactly(run: Run, field: Field): Measure {
  const size = MOST_COUNTS * MARGIN;
  return {
    aggs: { values: { terms: { field: field.whole, size, shard_size: size, order: { _key: 'asc' } } } },
    isExact: true,
    read(answers) {
      if (answers.some(({ values }) => values?.sum_other_doc_count)) {
        run.caveat(`Partial: the figures of "${field.name}" cover only its lowest ${figure(size)} values.`);
      }
      const counted = answers
        .flatMap(({ values }) => values?.buckets ?? [])
        .map(({ key, doc_count }) => {
          const value = fromKey(field, key, run.masker);
          return [typeof value === 'string' ? numberIn(value) : Number(value), doc_count] as const;
        })
        .filter(([value]) => Number.isFinite(value));
      return statsOf(
        Float64Array.from(counted, ([value]) => value),
        Uint32Array.from(counted, ([, count]) => count),
      );
    },
  };
}

function estimated(run: Run, { name, type }: Field): Measure {
  run.caveat(`Approximate: the percentiles of "${name}" are the cluster's estimates. The other figures are exact.`);
  const logged = (value: number | null): number | null =>
    value !== null && type === 'float' ? shortestFloat(value) : value;
  return {
    aggs: {
      figures: { stats: { field: name } },
      percentiles: { percentiles: { field: name, percents: [50, 90, 99] } },
    },
    isExact: false,
    read([{ figures, percentiles } = {}]) {
      if (!figures?.count) return NO_NUMBERS.read([]);
      const [p50 = null, p90 = null, p99 = null] = ['50.0', '90.0', '99.0'].map((key) => percentiles?.values[key]);
      const { count, sum, min, max, avg } = figures;
      return { count, sum, min: logged(min), max: logged(max), mean: avg, p50, p90, p99 };
    },
  };
}

export async function measure(run: Run, query: Dsl, how: Measure): Promise<Stats> {
  if (how === NO_NUMBERS) return how.read([]);
  return how.read([(await run.search<Measured>({ query, aggs: how.aggs })).aggregations]);
}
