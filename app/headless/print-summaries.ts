import { toCsv } from '../log/csv-text.ts';
import type { Log, Stats } from '../log/log.ts';
import type { FieldValue } from '../log/record.ts';
import { requireFields } from '../log/require-fields.ts';
import { notNumbersIn } from '../verbs/aggregate/not-numbers.ts';
import { bucketMsOf } from '../verbs/aggregate/time-unit.ts';
import { withCaveats } from './caveats.ts';
import { type Cell, writeTable } from './table.ts';
import { warn, write, writeJson } from './terminal.ts';
import { asUsage } from './usage.ts';
import { type CommandLog, explainNoMatch } from './with-log.ts';

export interface SummaryFlags {
  limit?: number;
  stats?: string;
  json?: boolean;
  csv?: boolean;
}

interface Group {
  values: FieldValue[];
  count: number;
  stats?: Stats;
}

const FIGURES = ['count', 'sum', 'min', 'max', 'mean', 'p50', 'p90', 'p99'] as const;
const BAR_CELLS = 40;

export async function printStats(opened: CommandLog, field: string, flags: SummaryFlags): Promise<void> {
  const { log, filter, query } = opened;
  const stats = await log.stats({ filter, field }, query);
  await explainUnmeasured(opened, field, stats.count);
  return flags.json ? writeJson(withCaveats(stats)) : printRows([...FIGURES], [figuresOf(stats)], flags);
}

export async function printGroups(opened: CommandLog, by: string[], flags: SummaryFlags): Promise<void> {
  const unit = await timeUnitAmong(by, opened.log);
  const { groups, groupCount } = await (unit === undefined
    ? byFields(opened, by, flags)
    : byTime(opened, by, unit, flags));
  if (flags.stats !== undefined) {
    const { log, filter, query } = opened;
    const holdEveryRecord = unit === undefined && groups.length === groupCount;
    const measured = holdEveryRecord
      ? groups.reduce((sum, { stats }) => sum + (stats?.count ?? 0), 0)
      : (await log.stats({ filter, field: flags.stats }, query)).count;
    await explainUnmeasured(opened, flags.stats, measured);
  }
  if (groupCount === 0) explainNoMatch(opened.log);
  if (groups.length < groupCount) warn(`Showing ${groups.length} of ${groupCount} groups.`);
  if (flags.json) {
    const listed = groups.map(({ values, count, stats }) => ({
      value: by.length === 1 ? values[0] : values,
      count,
      stats,
    }));
    return writeJson(withCaveats({ groups: listed }));
  }
  const header = [...by, 'count', ...(flags.stats === undefined ? [] : FIGURES.slice(1))];
  const rows = groups.map(({ values, count, stats }): Cell[] => [
    ...values,
    count,
    ...(stats ? figuresOf(stats).slice(1) : []),
  ]);
  if (by.includes('pattern')) {
    const patterns = await opened.log.patterns({ filter: opened.filter }, opened.query);
    const templates = new Map<Cell | undefined, string>(patterns.map(({ id, template }) => [id, template]));
    header.push('template');
    for (const row of rows) row.push(templates.get(row[by.indexOf('pattern')]) ?? null);
  } else if (unit !== undefined && process.stdout.isTTY && !flags.csv) {
    const most = groups.reduce((largest, { count }) => Math.max(largest, count), 0);
    header.push('');
    rows.forEach((row, at) => row.push('█'.repeat(Math.ceil((BAR_CELLS * groups[at]!.count) / most))));
  }
  return printRows(header, rows, flags);
}

/** A log's own field called `hour` is that field. */
async function timeUnitAmong(by: string[], log: Log): Promise<string | undefined> {
  const unit = by.find((name) => bucketMsOf(name) !== undefined);
  return unit !== undefined && (await log.fields()).some(({ name }) => name === unit) ? undefined : unit;
}

async function byFields(
  { log, filter, query }: CommandLog,
  by: string[],
  { stats: field, limit }: SummaryFlags,
): Promise<{ groups: Group[]; groupCount: number }> {
  const found = await log.group({ filter, by, stats: field, limit }, query);
  const neverSeen = by.filter((_, at) => found.groups.every(({ values }) => values[at] === null));
  await asUsage(requireFields(log, neverSeen));
  return found;
}

async function byTime(
  { log, filter, query }: CommandLog,
  by: string[],
  unit: string,
  { stats, limit }: SummaryFlags,
): Promise<{ groups: Group[]; groupCount: number }> {
  const fields = by.filter((name) => name !== unit);
  await asUsage(requireFields(log, fields));
  const { countOverTime } = await import('../verbs/aggregate/over-time.ts');
  const counts = await countOverTime(log, { filter, unit, by: fields, stats }, query);
  const groups = counts
    .slice(0, limit)
    .map(({ time, value, ...figures }) => ({ values: by.map((name) => (name === unit ? time : value)), ...figures }));
  return { groups, groupCount: counts.length };
}

async function explainUnmeasured({ log, filter, query }: CommandLog, field: string, measured: number): Promise<void> {
  if (measured === 0) await asUsage(requireFields(log, [field]));
  const warning =
    measured === 0
      ? `No matching record has a number in "${field}".`
      : await notNumbersIn(log, { filter, field, measured }, query);
  if (warning) warn(warning);
}

function figuresOf(stats: Stats): Cell[] {
  return FIGURES.map((figure) => stats[figure]);
}

function printRows(header: string[], rows: Cell[][], { csv }: SummaryFlags): Promise<void> {
  return csv ? write(toCsv([header, ...rows])) : writeTable(header, rows);
}
