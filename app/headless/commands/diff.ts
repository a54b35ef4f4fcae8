import { Command } from 'commander';
import { compare, type Comparison, setApart } from '../../log/compare/compare.ts';
import { UsageError } from '../../log/usage-error.ts';
import { withCaveats } from '../caveats.ts';
import type { Host } from '../host.ts';
import { type LogFlags, parseCount, type ScopeFlags, withLogOptions, withScopeOptions } from '../log-options.ts';
import { showProgressOf } from '../progress.ts';
import { writeTable } from '../table.ts';
import { warn, write, writeJson } from '../terminal.ts';
import { withLog } from '../with-log.ts';

interface Flags extends LogFlags, ScopeFlags {
  limit?: number;
  json?: boolean;
}

export const command = (host: Host): Command =>
  withLogOptions(withScopeOptions(new Command('diff')))
    .description('say what changed between two runs, or what sets part of one log apart')
    .usage('[options] <good> <bad>\n       inquest diff [options] <log> --since <time> | --until <time> | -w <filter>')
    .argument('<good>', 'the log of the run that went well: a file, a folder, or - for standard input')
    .argument('[bad]', 'the log of the run that did not')
    .option('--limit <n>', 'list at most this many changes', parseCount)
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nExamples:\n  inquest diff yesterday.log today.log -w service:payments\n  inquest diff app.log --since 02:29 --until 02:42',
    )
    .action(async (good: string, bad: string | undefined, flags: Flags) => {
      const comparison = await (bad === undefined
        ? compareWithRest(host, good, flags)
        : compareRuns(host, good, bad, flags));
      await printChanges(comparison, bad === undefined ? ['rest', 'selected'] : ['before', 'after'], flags);
    });

function compareRuns(host: Host, good: string, bad: string, flags: Flags): Promise<Comparison> {
  if (good === '-' && bad === '-') throw new UsageError('Only one of the two logs can be standard input.');
  return withLog(host, [good], flags, (before) =>
    withLog(host, [bad], flags, (after) => compare(before, after, showProgressOf(before.log, after.log))),
  );
}

function compareWithRest(host: Host, name: string, flags: Flags): Promise<Comparison> {
  if ((flags.where ?? flags.since ?? flags.until) === undefined) {
    throw new UsageError('Name a second log, or choose a part of this one with --since, --until or -w.');
  }
  return withLog(host, [name], flags, ({ log, filter, query }) => setApart(log, { selection: filter }, query));
}

async function printChanges(
  { totals, changes: all, skippedFields }: Comparison,
  sides: [string, string],
  flags: Flags,
): Promise<void> {
  const changes = all.slice(0, flags.limit);
  if (changes.length < all.length) warn(`Showing ${changes.length} of ${all.length} changes.`);
  if (skippedFields.length > 0) warn(`These rarer fields were not compared: ${skippedFields.join(', ')}.`);
  if (flags.json) return writeJson(withCaveats({ changes, totals }));

  const sizes = `Records: ${totals.before} ${sides[0]}, ${totals.after} ${sides[1]}`;
  if (all.length === 0) return write(`${sizes}. No change stands out from chance.\n`);
  await write(`${sizes}\n\n`);
  await writeTable(
    ['change', ...sides, 'share', 'level', 'subject'],
    changes.map(({ kind, before, after, level = '', subject, filter }) => [
      kind,
      before,
      after,
      kind === 'percentile' ? '' : `${percent(before / totals.before)} → ${percent(after / totals.after)}`,
      level,
      kind === 'percentile' || kind === 'value' ? subject : `${subject}  (${filter})`,
    ]),
  );
}

function percent(share: number): string {
  return `${Number((100 * share).toPrecision(2))}%`;
}
