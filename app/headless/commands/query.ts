import { Command, Option } from 'commander';
import type { ExportForm } from '../../log/export.ts';
import type { Log, Stats } from '../../log/log.ts';
import { requireFields } from '../../log/require-fields.ts';
import { withCaveats } from '../caveats.ts';
import type { Host } from '../host.ts';
import {
  type LogFlags,
  LOGS_HELP,
  parseCount,
  parseList,
  type ScopeFlags,
  withLogOptions,
  withScopeOptions,
} from '../log-options.ts';
import { followRecords, printRecords } from '../print-records.ts';
import { type Cell, warn, write, writeJson, writeTable } from '../terminal.ts';
import { asUsage } from '../usage.ts';
import { type CommandLog, withLog } from '../with-log.ts';

interface Flags extends LogFlags, ScopeFlags {
  limit?: number;
  count?: boolean;
  by?: string[];
  stats?: string;
  json?: boolean;
  csv?: boolean;
  raw?: boolean;
  follow?: boolean;
}

const FIGURES = ['count', 'sum', 'min', 'max', 'mean', 'p50', 'p90', 'p99'] as const;
const SUMMARIES = ['count', 'by', 'stats'];

export const command = (host: Host): Command =>
  withLogOptions(withScopeOptions(new Command('query')))
    .description('print the records that match, or count, group and measure them')
    .argument('<logs...>', LOGS_HELP)
    .option('--limit <n>', 'print at most this many records or groups', parseCount)
    .addOption(new Option('--count', 'count them').conflicts('stats'))
    .option('--by <fields>', 'count them by one field, or by several with commas between', parseList)
    .option('--stats <field>', 'exact figures of a numeric field')
    .addOption(new Option('-f, --follow', 'go on printing records as they are written').conflicts(SUMMARIES))
    .option('--json', 'print JSON, a line for each record')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .addOption(new Option('--raw', 'print records as they were logged').conflicts(['json', 'csv', ...SUMMARIES]))
    .addHelpText(
      'after',
      '\nExamples:\n  inquest query app.log -w "level>=warn timeout" --limit 20\n  inquest query app.log --by service --stats latency_ms --since 15m',
    )
    .action((names: string[], flags: Flags) => withLog(host, names, flags, (opened) => answer(opened, flags)));

async function answer(opened: CommandLog, flags: Flags): Promise<void> {
  const { log, filter } = opened;
  if (flags.by) return printGroups(opened, flags.by, flags);
  if (flags.stats !== undefined) {
    const stats = await log.stats({ filter, field: flags.stats });
    if (stats.count === 0) await explainNoNumbers(log, flags.stats);
    return flags.json ? writeJson(withCaveats(stats)) : printRows([...FIGURES], [figuresOf(stats)], flags);
  }
  if (flags.count) {
    const count = await log.count({ filter });
    return flags.json ? writeJson(withCaveats({ count })) : write(`${count}\n`);
  }
  const form: ExportForm | 'table' = flags.json ? 'jsonl' : flags.csv ? 'csv' : flags.raw ? 'raw' : 'table';
  return (flags.follow ? followRecords : printRecords)(opened, { form, limit: flags.limit });
}

async function printGroups({ log, filter }: CommandLog, by: string[], flags: Flags): Promise<void> {
  const { groups, groupCount } = await log.group({ filter, by, stats: flags.stats, limit: flags.limit });
  const neverSeen = by.filter((_, at) => groups.every(({ values }) => values[at] === null));
  await asUsage(requireFields(log, neverSeen));
  if (flags.stats !== undefined && groups.every(({ stats }) => !stats?.count)) await explainNoNumbers(log, flags.stats);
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
  const rows = groups.map(({ values, count, stats }) => [
    ...values,
    count,
    ...(stats ? figuresOf(stats).slice(1) : []),
  ]);
  return printRows(header, rows, flags);
}

async function explainNoNumbers(log: Log, field: string): Promise<void> {
  await asUsage(requireFields(log, [field]));
  warn(`No matching record has a number in "${field}".`);
}

function figuresOf(stats: Stats): Cell[] {
  return FIGURES.map((figure) => stats[figure]);
}

async function printRows(header: string[], rows: Cell[][], { csv }: Flags): Promise<void> {
  if (!csv) return writeTable(header, rows);
  const { toCsv } = await import('../../log/csv-text.ts');
  return write(toCsv([header, ...rows]));
}
