import { quantitiesOf, valueAt } from '../column-values.ts';
import {
  type Column,
  type Group,
  type GroupQuery,
  type Groups,
  type Histogram,
  type HistogramQuery,
  type Pattern,
  type Stats,
} from '../log.ts';
import { inSteps, type Pace } from '../pace.ts';
import { mostSevere } from '../patterns/severity.ts';
import { statsOf } from '../query/stats.ts';
import type { FieldValue } from '../record.ts';
import { askEach, mergedValue, type Part } from './part.ts';

interface Tallied {
  count: number;
  firstIndex: number;
}

const largestFirst = (a: Tallied, b: Tallied): number => b.count - a.count || a.firstIndex - b.firstIndex;

export async function mergeGroups(parts: Part[], query: GroupQuery, pace: Pace): Promise<Groups> {
  const { by, stats, limit } = query;
  const answers = await askEach(parts, ({ log, filter, options }) => log.group({ filter, by }, options));
  const merged = new Map<string, Group>();
  for (const [part, { groups }] of answers) {
    await inSteps(groups.length, pace, (from, to) => {
      for (const group of groups.slice(from, to)) {
        const values = group.values.map((value, i) => mergedValue(part, by[i], value));
        const key = keyOf(values);
        const same = merged.get(key);
        const firstIndex = Math.min(part.places[group.firstIndex]!, same?.firstIndex ?? Infinity);
        merged.set(key, { values, count: group.count + (same?.count ?? 0), firstIndex });
      }
    });
  }
  const groups = [...merged.values()].sort(largestFirst).slice(0, limit);
  if (stats !== undefined) await addStats(groups, parts, by, stats, pace);
  return { total: answers.reduce((sum, [, { total }]) => sum + total, 0), groupCount: merged.size, groups };
}

function keyOf(values: FieldValue[]): string {
  return JSON.stringify(values.map((value) => (typeof value === 'number' ? [String(value)] : value)));
}

/** Percentiles cannot be put together from the parts' own, so the values themselves are gathered. */
async function addStats(groups: Group[], parts: Part[], by: string[], field: string, pace: Pace): Promise<void> {
  const numbers = new Map(groups.map(({ values }): [string, number[]] => [keyOf(values), []]));
  for (const part of parts) {
    const fetched = await part.log.columns({ filter: part.filter, fields: [field, ...by] }, part.options);
    const [measure, ...keys] = fetched.columns as [Column, ...Column[]];
    const quantityAt = quantitiesOf(measure);
    const seen: Branch = {};
    await inSteps(fetched.indexes.length, pace, (from, to) => {
      for (let row = from; row < to; row++) {
        if (!Number.isFinite(quantityAt(row))) continue;
        let branch = seen;
        for (const column of keys) branch = branchFor(branch, valueAt(column, row));
        branch.numbers ??=
          numbers.get(keyOf(keys.map((column, i) => mergedValue(part, by[i], valueAt(column, row))))) ?? [];
        branch.numbers.push(quantityAt(row));
      }
    });
  }
  for (const group of groups) {
    group.stats = statsOf(Float64Array.from(numbers.get(keyOf(group.values)) ?? []));
    await pace();
  }
}

/** Finds a row's group one value at a time, which spares making a key for each row. */
interface Branch {
  next?: Map<FieldValue, Branch>;
  numbers?: number[];
}

function branchFor(branch: Branch, value: FieldValue): Branch {
  const next = (branch.next ??= new Map<FieldValue, Branch>());
  return next.get(value) ?? next.set(value, {}).get(value)!;
}

export async function mergeStats(parts: Part[], field: string, pace: Pace): Promise<Stats> {
  const answers = await askEach(parts, ({ log, filter, options }) => log.columns({ filter, fields: [field] }, options));
  const columns = answers.flatMap(([, answer]) => answer.columns);
  const numbers = new Float64Array(columns.reduce((rows, { kinds }) => rows + kinds.length, 0));
  let count = 0;
  for (const column of columns) {
    const quantityAt = quantitiesOf(column);
    await inSteps(column.kinds.length, pace, (from, to) => {
      for (let row = from; row < to; row++) if (Number.isFinite(quantityAt(row))) numbers[count++] = quantityAt(row);
    });
  }
  return statsOf(numbers.subarray(0, count));
}

export async function mergeHistograms(parts: Part[], query: HistogramQuery): Promise<Histogram> {
  const answers = await askEach(parts, ({ log, filter, options }) => log.histogram({ ...query, filter }, options));
  const rows = new Map<FieldValue, Uint32Array>();
  for (const [part, answer] of answers) {
    for (const row of answer.rows) {
      const value = mergedValue(part, query.by, row.value);
      const before = rows.get(value);
      rows.set(value, before?.map((count, bucket) => count + row.counts[bucket]!) ?? row.counts);
    }
  }
  return { rows: [...rows].map(([value, counts]) => ({ value, counts })) };
}

export async function mergePatterns(parts: Part[]): Promise<Pattern[]> {
  const answers = await askEach(parts, ({ log, filter, options }) => log.patterns({ filter }, options));
  const merged = new Map<string, Pattern>();
  for (const [{ alignment, places }, patterns] of answers) {
    for (const own of patterns) {
      const pattern = { ...own, ...alignment.get(own.id), firstIndex: places[own.firstIndex]! };
      const same = merged.get(pattern.id);
      const earlier = same && same.firstIndex < pattern.firstIndex ? same : pattern;
      const level = mostSevere([pattern.level, same?.level]);
      merged.set(pattern.id, { ...earlier, level, count: pattern.count + (same?.count ?? 0) });
    }
  }
  return [...merged.values()].sort(largestFirst);
}
