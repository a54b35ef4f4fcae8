import * as z from 'zod';
import { type Series, series as evaluate } from '../../log/formula/series.ts';
import { buckets, crossings, type Point, seriesStats } from '../../log/formula/summary.ts';
import { statsOf } from '../../log/query/stats.ts';
import { recordsAt } from '../../log/records-at.ts';
import { isoTime } from '../../log/time/time-text.ts';
import { RESOLVES } from '../../workspace/charts/chart.ts';
import { inTimeOrder } from '../../workspace/charts/points.ts';
import { bucketMsOf } from '../aggregate/time-unit.ts';
import { selectedBy, selectionShape } from '../inputs.ts';
import { addressOf } from '../record-address.ts';
import { defineVerb, type Result, type VerbContext, withinBudget } from '../verb.ts';

const MAX_CROSSINGS = 200;
/** The fewest characters that a bucket takes in a result. */
const BUCKET_CHARS = 90;

const input = z.strictObject({
  expr: z
    .string()
    .describe(
      'A field, a word before a number in the message, or a formula: + - * / comparisons, abs min max and or not if(c,a,b) lag(x,N) delta(x) rate(x,"1m"), and mean sum rollingMin rollingMax (x,N or "5s"). `odd name` in backticks',
    ),
  ...selectionShape,
  resolve: z.enum(RESOLVES).optional().describe('STRICT (default): all fields in one record. LOCF: carry last values'),
  crossings: z.strictObject({ above: z.number().optional(), below: z.number().optional() }).optional(),
  limit: z.int().positive().optional().describe('Crossings each way, 200 at most'),
  buckets: z
    .string()
    .refine(bucketMsOf, 'Give second, minute, hour, day, or a length such as 10m.')
    .optional()
    .describe('second, minute, hour, day, or as in 10m. About 20 buckets show a trend'),
});
type Input = z.infer<typeof input>;

export const series = defineVerb({
  name: 'series',
  description:
    'Measure a number over time without moving the view: percentiles, the records of its extremes, where it crosses a threshold, and figures per time bucket.',
  input,
  effect: () => 'read',
  async run(given, context) {
    const { expr, resolve = 'STRICT' } = given;
    const { log } = context.workspace.logs.require();
    const needs = { bucketMs: bucketMsOf(given.buckets ?? ''), everyPoint: given.crossings !== undefined };
    const filter = await selectedBy(given, context);
    const found = await evaluate(log, { expr, resolve, filter, ...needs }, context.query);
    const shares = given.crossings && given.buckets ? 2 : 1;
    const part = { ...context, budgetChars: context.budgetChars / shares };
    const crossed = given.crossings && (await describeCrossings(found, given, part));
    const bucketed = given.buckets ? await describeBuckets(found, given.buckets, part) : undefined;
    const notes = [
      found.values.length === 0 && found.untimed === 0 && whyEmpty(resolve),
      found.untimed > 0 && `${found.untimed} records have no time and give no point; aggregate's stats counts them.`,
      crossed?.truncated && 'Later crossings were left out. Set filter.from past the last one to see them.',
      bucketed?.leftOut && `${bucketed.leftOut} later buckets were left out. Use a longer unit, or set filter.from.`,
    ];
    return {
      expr,
      resolve,
      points: found.trend?.stats.count ?? found.values.length,
      stats: found.values.length > 0 ? describeStats(found) : undefined,
      crossings: crossed,
      buckets: bucketed?.listed,
      truncated: bucketed?.leftOut ? true : undefined,
      note: notes.filter(Boolean).join(' ') || undefined,
    };
  },
});

function whyEmpty(resolve: Input['resolve']): string {
  const advice = resolve === 'STRICT' ? ', or use resolve LOCF if its fields are in different records' : '';
  return `No matching record gives a number. Check that the fields are numeric and widen the filter${advice}.`;
}

function describeStats(found: Series): Result {
  const { lowest, highest, first, last, mean, p50, p90, p99, sum } = { ...seriesStats(found), ...found.trend?.stats };
  const named = Object.entries({ min: lowest, max: highest, first, last }).flatMap(([name, point]) => [
    [name, point?.value],
    [`${name}At`, point && isoTime(point.timeMs)],
    [`${name}RecordIndex`, point?.index],
  ]);
  return { mean, p50, p90, p99, sum, ...Object.fromEntries(named) };
}

async function describeCrossings(
  found: Series,
  { crossings: thresholds = {}, limit = MAX_CROSSINGS }: Input,
  { workspace, query, budgetChars }: VerbContext,
): Promise<Result> {
  const sides = (['above', 'below'] as const).filter((side) => thresholds[side] !== undefined);
  if (sides.length === 0) throw new Error('Give crossings a threshold: above, below or both.');
  const described: Result = {};
  for (const side of sides) {
    const { count, points } = crossings(found, side, thresholds[side]!, Math.min(limit, MAX_CROSSINGS));
    const indexes = points.map(({ index }) => index);
    const records = await recordsAt(workspace.logs.require().log, indexes, { ...query, maxTextBytes: 1 });
    const events = points.map(({ index, timeMs, value }: Point, at) => ({
      recordIndex: index,
      ...addressOf(records[at]!),
      logTime: isoTime(timeMs),
      value,
    }));
    const listed = withinBudget(events, budgetChars / sides.length);
    described[`${side}Count`] = count;
    described[`${side}Events`] = listed;
    if (listed.length < count) described.truncated = true;
  }
  return described;
}

async function describeBuckets(
  found: Series,
  unit: string,
  { query, budgetChars }: VerbContext,
): Promise<{ listed: Result[]; leftOut: number }> {
  const all = found.trend?.buckets ?? (await buckets(found, bucketMsOf(unit)!, query.signal));
  const { values } = inTimeOrder(found);
  let row = 0;
  const described = all
    .slice(0, Math.ceil(budgetChars / BUCKET_CHARS))
    .map(({ startMs, count, min, max, mean }, at) => {
      const { p50, p90, p99 } = found.trend?.buckets[at] ?? statsOf(values.subarray(row, (row += count)));
      return { key: isoTime(startMs), count, min, max, mean, p50, p90, p99 };
    });
  const listed = withinBudget(described, budgetChars);
  return { listed, leftOut: all.length - listed.length };
}
