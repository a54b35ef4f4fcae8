import { Command, Option } from 'commander';
import { isoOrNull } from '../../log/iso-or-null.ts';
import type { Pattern } from '../../log/log.ts';
import { withCaveats } from '../caveats.ts';
import type { Host } from '../host.ts';
import {
  type LogFlags,
  LOGS_HELP,
  parseCount,
  type ScopeFlags,
  withLogOptions,
  withScopeOptions,
} from '../log-options.ts';
import { writeTable } from '../table.ts';
import { warn, write, writeJson } from '../terminal.ts';
import { type CommandLog, explainNoMatch, withLog } from '../with-log.ts';

interface Flags extends LogFlags, ScopeFlags {
  assign?: boolean;
  rare?: boolean;
  new?: boolean;
  limit?: number;
  json?: boolean;
}

const BATCH = 20_000;

export const command = (host: Host): Command =>
  withLogOptions(withScopeOptions(new Command('patterns')))
    .description('group messages into templates, and count each')
    .argument('<logs...>', LOGS_HELP)
    .option('--rare', 'list the rarest first')
    .addOption(new Option('--new', 'list first those that began last').conflicts('rare'))
    .option('--limit <n>', 'list at most this many patterns', parseCount)
    .option('--assign', 'also give each record’s pattern id, in order')
    .option('--json', 'print JSON')
    .addHelpText(
      'after',
      '\nExamples:\n  inquest patterns app.log -w "level>=warn"\n  inquest query app.log -w pattern:ID    (the records of one)',
    )
    .action((names: string[], flags: Flags) => withLog(host, names, flags, (opened) => printPatterns(opened, flags)));

async function printPatterns(opened: CommandLog, flags: Flags): Promise<void> {
  const { assign, limit, json } = flags;
  const all = await opened.log.patterns({ filter: opened.filter }, opened.query);
  if (all.length === 0) explainNoMatch(opened.log);
  const listed = inOrder(all, flags).slice(0, limit);
  if (listed.length < all.length) warn(`Showing ${listed.length} of ${all.length} patterns.`);

  if (!json) {
    const rows = listed.map(({ id, count, level, firstMs, template }) => [
      id,
      count,
      level,
      isoOrNull(firstMs),
      template,
    ]);
    await writeTable(['pattern', 'count', 'level', 'first', 'template'], rows);
    if (assign) await printAssignments(opened, (ids) => `\n${ids.join('\n')}`, '\n');
    return;
  }
  const patterns = listed.map(asJson);
  if (!assign) return writeJson(withCaveats({ patterns }));
  await write(`{"patterns":${JSON.stringify(patterns)},"assignments":[`);
  await printAssignments(opened, (ids, isFirst) => (isFirst ? '' : ',') + JSON.stringify(ids).slice(1, -1), ']}\n');
}

function inOrder(patterns: Pattern[], flags: Flags): Pattern[] {
  if (flags.rare) return patterns.toSorted((a, b) => a.count - b.count);
  return flags.new ? patterns.toSorted((a, b) => b.firstIndex - a.firstIndex) : patterns;
}

function asJson({ id, template, count, level, firstIndex, firstMs }: Pattern): object {
  return { id, template, count, level, firstIndex, firstTime: isoOrNull(firstMs) };
}

/** In batches, since the ids of a large log are more than one string can hold. */
async function printAssignments(
  { log, filter }: CommandLog,
  spell: (ids: string[], isFirst: boolean) => string,
  ending: string,
): Promise<void> {
  const { values, texts } = (await log.columns({ filter, fields: ['pattern'] })).columns[0]!;
  for (let from = 0; from < values.length; from += BATCH) {
    const ids = Array.from(values.subarray(from, from + BATCH), (code) => texts[code]!);
    await write(spell(ids, from === 0));
  }
  await write(ending);
}
