import type { Filter } from '../filter/filter.ts';
import { anyMatch, unknownField } from '../filter/look-up.ts';
import { ValueKind, type Log, type QueryOptions, type Trend } from '../log.ts';
import { inSteps, pacer } from '../pace.ts';
import { evaluate } from './evaluate.ts';
import { FormulaError, type Resolve } from './formula.ts';
import { parseFormula } from './parse.ts';
import { pick, resolveRows } from './rows.ts';

export interface SeriesQuery {
  expr: string;
  resolve: Resolve;
  filter: Filter;
  /** For the buckets of a `trend`. */
  bucketMs?: number;
  /** Fetch the records' own values, even from a log that would give an outline of more of them. */
  everyPoint?: boolean;
}

/** One point for each record at which a formula is a finite number, in log order. */
export interface Series {
  indexes: Uint32Array;
  timesMs: Float64Array;
  values: Float64Array;
  /** How many records had the keys but gave no point because they have no time. */
  untimed: number;
  /** Set when the points are only an outline, with the figures of all the records. */
  trend?: Trend;
}

/** Throws a `FormulaError` for a mistake in the formula, or a key that no record has. */
export async function series(log: Log, query: SeriesQuery, options: QueryOptions = {}): Promise<Series> {
  const { formula, keys } = parseFormula(query.expr);
  if (formula.kind === 'key' && !query.everyPoint) {
    const trend = await log.trend?.({ filter: query.filter, field: formula.name, bucketMs: query.bucketMs }, options);
    if (trend) return { indexes: trend.indexes, timesMs: trend.timesMs, values: trend.values, untimed: 0, trend };
  }
  const pace = pacer(options.signal);
  const fetched = await log.columns({ filter: query.filter, fields: keys.map(({ name }) => name) }, options);
  for (const [i, key] of keys.entries()) {
    if (fetched.columns[i]!.kinds.some((kind) => kind !== ValueKind.missing)) continue;
    if (await anyMatch(log, { kind: 'exists', field: key.name }, options)) continue;
    throw new FormulaError(await unknownField(log, key.name, options), query.expr, key);
  }
  const rows = await resolveRows(fetched, keys, query.resolve, pace);
  const values = await evaluate(formula, rows, pace);

  const finite = new Uint32Array(values.length);
  let count = 0;
  await inSteps(values.length, pace, (from, to) => {
    for (let row = from; row < to; row++) if (Number.isFinite(values[row])) finite[count++] = row;
  });
  const points = finite.subarray(0, count);
  return {
    indexes: await pick(rows.indexes, points, pace),
    timesMs: await pick(rows.timesMs, points, pace),
    values: await pick(values, points, pace),
    untimed: rows.untimed,
  };
}
