import * as z from 'zod';
import { allOf, type Filter } from '../../log/filter/filter.ts';
import type { Log } from '../../log/log.ts';
import { requireFields } from '../../log/require-fields.ts';
import { type Bucket, countByField, countByTime } from '../aggregate/buckets.ts';
import { compareInput, describeComparison } from '../aggregate/comparison.ts';
import { notNumbersIn } from '../aggregate/not-numbers.ts';
import { bucketMsOf } from '../aggregate/time-unit.ts';
import { selectedBy, selectionShape, toScope } from '../inputs.ts';
import { defineVerb, type Result, type VerbContext, withinBudget } from '../verb.ts';

const DEFAULT_LIMIT = 500;
/** Of the budget, while no limit is given: a pattern's bucket is long, and a real log has hundreds. */
const PATTERNS_SHARE = 0.15;
const MARKS = {
  nan_count: { field: 'hasNaN', text: 'NaN', source: String.raw`\bNaN\b` },
  breach_count: { field: 'hasBreach', text: 'Breach', source: String.raw`Breach"?\s*[:=]\s*true\b` },
};

const input = z.strictObject({
  ...selectionShape,
  groupBy: z
    .union([z.string(), z.array(z.string()).min(1).max(4)])
    .optional()
    .describe(
      'Fields; pattern (message templates); a UTC time bucket (second, minute, hour, day, or as in 10m), alone or with one field',
    ),
  stats: z.string().optional().describe('Numeric field: exact min, max, mean and percentiles, for each group too'),
  metric: z.enum(['count', 'rate_per_min', 'nan_count', 'breach_count']).optional(),
  compare: compareInput.optional(),
  limit: z.int().positive().optional(),
});
type Input = z.infer<typeof input>;

export const aggregate = defineVerb({
  name: 'aggregate',
  description:
    'Count, group and measure over the whole log without moving the view. groupBy pattern shows what the matching records say. To find a cause, compare the minutes in which trouble began with a calm stretch.',
  input,
  effect: () => 'read',
  async run({ compare, ...given }, context) {
    if (compare === undefined) return summarise(given, context);
    if (given.groupBy !== undefined || given.stats !== undefined) {
      throw new Error('compare looks at every pattern and field by itself. Call again without groupBy and stats.');
    }
    return describeComparison({ ...given, compare }, context);
  },
});

async function summarise(given: Input, context: VerbContext): Promise<Result> {
  const { metric = 'count', stats: field, limit = DEFAULT_LIMIT } = given;
  const { query } = context;
  const { log } = context.workspace.logs.require();
  const by = [given.groupBy ?? []]
    .flat()
    .flatMap((name) => (name === 'none' ? [] : name === 'dimension' ? 'event' : name));
  const unit = by.find((name) => bucketMsOf(name) !== undefined);
  const fields = by.filter((name) => name !== unit);
  await requireFields(log, field === undefined ? fields : [...fields, field], query);
  const filter = allOf(await selectedBy(given, context), await metricFilter(metric, log));

  let grouped: { buckets: Bucket[]; count: number } | undefined;
  if (unit !== undefined) grouped = await countByTime(log, { filter, unit, by: fields, stats: field }, query);
  else if (fields.length > 0) grouped = await countByField(log, { filter, by: fields, stats: field, limit }, query);

  const first = await log.page({ filter, offset: 0, limit: 1, maxTextBytes: 1 }, query);
  const { total } = first;
  const last = await log.page({ filter, offset: Math.max(0, total - 1), limit: 1, maxTextBytes: 1 }, query);
  const perMinute = metric === 'rate_per_min' ? await rateOver(log, given, context) : undefined;
  const rated = grouped?.buckets.slice(0, limit).map((bucket) => ({
    ...bucket,
    rate_per_min: perMinute?.(bucket.count, bucketMsOf(unit ?? '')),
  }));
  const isBrief = given.limit === undefined && unit === undefined && fields.includes('pattern');
  const buckets = rated && withinBudget(rated, context.budgetChars * (isBrief ? PATTERNS_SHARE : 1));
  const leftOut = (grouped?.count ?? 0) - (buckets?.length ?? 0);
  const stats = field === undefined ? undefined : await log.stats({ filter, field }, query);
  return {
    total,
    rate_per_min: perMinute?.(total),
    firstRecordIndex: first.records[0]?.index,
    firstTime: first.records[0]?.time,
    lastRecordIndex: last.records[0]?.index,
    lastTime: last.records[0]?.time,
    stats,
    warning: stats && (await notNumbersIn(log, { filter, field: field!, measured: stats.count }, query)),
    buckets,
    truncated: leftOut > 0 || undefined,
    note: leftOut > 0 ? `${leftOut} more groups were left out. Narrow the filter, or give a larger limit.` : undefined,
  };
}

/** An audit record says so itself, by its nodes' text alone; any other record counts by all of its text. */
async function metricFilter(metric: Input['metric'], log: Log): Promise<Filter | undefined> {
  if (metric !== 'nan_count' && metric !== 'breach_count') return undefined;
  const { field, text, source } = MARKS[metric];
  await log.ready;
  if (log.state.get().format === 'fluxtion') return { kind: 'equals', field, value: 'true' };
  return allOf({ kind: 'text', text }, { kind: 'regex', source, flags: '' });
}

/** A count a minute: over a time bucket's length, or else over the part of the log that the time bounds leave. */
async function rateOver(
  log: Log,
  { filter = {} }: Input,
  { workspace }: VerbContext,
): Promise<(count: number, overMs?: number) => number | null> {
  const { from, to } = await toScope(filter, workspace.logs.require());
  const { firstMs, lastMs } = log.state.get();
  const spanMs = Math.min(to ?? Infinity, lastMs ?? NaN) - Math.max(from ?? -Infinity, firstMs ?? NaN);
  return (count, overMs = spanMs) => (overMs > 0 ? Number(((count * 60_000) / overMs).toPrecision(6)) : null);
}
