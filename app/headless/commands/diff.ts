import { Command } from 'commander';
import type { Change } from '../../log/compare/change.ts';
import { compare, type Comparison } from '../../log/compare/compare.ts';
import { withCaveats } from '../caveats.ts';
import type { Host } from '../host.ts';
import { type LogFlags, parseCount, type ScopeFlags, withLogOptions, withScopeOptions } from '../log-options.ts';
import { type Cell, warn, write, writeJson, writeTable } from '../terminal.ts';
import { UsageError } from '../usage.ts';
import { withLog } from '../with-log.ts';

interface Flags extends LogFlags, ScopeFlags {
  limit?: number;
  json?: boolean;
}

export const command = (host: Host): Command =>
  withLogOptions(withScopeOptions(new Command('diff')))
    .description('say what changed between two runs, most telling first')
    .argument('<good>', 'the log of the run that went well: a file, a folder, or - for standard input')
    .argument('<bad>', 'the log of the run that did not')
    .option('--limit <n>', 'list at most this many changes', parseCount)
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExample:\n  inquest diff yesterday.log today.log -w service:payments')
    .action(async (good: string, bad: string, flags: Flags) => {
      if (good === '-' && bad === '-') throw new UsageError('Only one of the two logs can be standard input.');
      const comparison = await withLog(host, [good], flags, (before) =>
        withLog(host, [bad], flags, (after) => compare(before, after)),
      );
      await printChanges(comparison, flags);
    });

async function printChanges({ totals, changes: all, skippedFields }: Comparison, flags: Flags): Promise<void> {
  const changes = all.slice(0, flags.limit);
  if (changes.length < all.length) warn(`Showing ${changes.length} of ${all.length} changes.`);
  if (skippedFields.length > 0) warn(`These rarer fields were not compared: ${skippedFields.join(', ')}.`);
  if (flags.json) return writeJson(withCaveats({ changes, totals }));

  const sizes = `${totals.before} records before, ${totals.after} after`;
  if (all.length === 0) return write(`No change stands out from chance (${sizes}).\n`);
  const cell = (change: Change, side: Change['side']): Cell =>
    change.kind === 'percentile' || change[side] === 0 ? change[side] : withShare(change[side], totals[side]);
  await write(`${sizes}\n\n`);
  await writeTable(
    ['change', 'before', 'after', 'level', 'subject'],
    changes.map((change) => [
      change.kind,
      cell(change, 'before'),
      cell(change, 'after'),
      change.level ?? '',
      change.subject,
    ]),
  );
}

function withShare(count: number, total: number): string {
  return `${count} (${Number(((100 * count) / total).toPrecision(3))}%)`;
}
