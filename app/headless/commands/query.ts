import { Command, Option } from 'commander';
import type { ExportForm } from '../../log/export.ts';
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
import { printGroups, printStats, type SummaryFlags } from '../print-summaries.ts';
import { write, writeJson } from '../terminal.ts';
import { type CommandLog, withLog } from '../with-log.ts';

interface Flags extends LogFlags, ScopeFlags, SummaryFlags {
  count?: boolean;
  by?: string[];
  raw?: boolean;
  follow?: boolean;
}

const SUMMARIES = ['count', 'by', 'stats'];

export const command = (host: Host): Command =>
  withLogOptions(withScopeOptions(new Command('query')))
    .description('print the records that match, or count, group and measure them')
    .argument('<logs...>', LOGS_HELP)
    .option('--limit <n>', 'print at most this many records or groups', parseCount)
    .addOption(new Option('--count', 'count them').conflicts('stats'))
    .option(
      '--by <fields>',
      'count them by fields, with commas between, or over time: minute, hour, day, 10m',
      parseList,
    )
    .option('--stats <field>', 'exact figures of a numeric field')
    .addOption(new Option('-f, --follow', 'go on printing records as they are written').conflicts(SUMMARIES))
    .option('--json', 'print JSON, a line for each record')
    .addOption(new Option('--csv', 'print CSV').conflicts('json'))
    .addOption(new Option('--raw', 'print records as they were logged').conflicts(['json', 'csv', ...SUMMARIES]))
    .addHelpText(
      'after',
      '\nExamples:\n  inquest query app.log -w "level>=warn timeout" --limit 20\n  inquest query app.log -w level:error --by 5m\n  inquest query app.log --by service --stats latency_ms --since 15m',
    )
    .action((names: string[], flags: Flags) => withLog(host, names, flags, (opened) => answer(opened, flags)));

async function answer(opened: CommandLog, flags: Flags): Promise<void> {
  if (flags.by) return printGroups(opened, flags.by, flags);
  if (flags.stats !== undefined) return printStats(opened, flags.stats, flags);
  if (flags.count) {
    const count = await opened.log.count({ filter: opened.filter }, opened.query);
    return flags.json ? writeJson(withCaveats({ count })) : write(`${count}\n`);
  }
  const form: ExportForm | 'table' = flags.json ? 'jsonl' : flags.csv ? 'csv' : flags.raw ? 'raw' : 'table';
  return (flags.follow ? followRecords : printRecords)(opened, { form, limit: flags.limit });
}
