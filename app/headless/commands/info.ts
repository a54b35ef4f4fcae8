import { Command, Option } from 'commander';
import { isoOrNull } from '../../log/iso-or-null.ts';
import type { FieldInfo, LogState } from '../../log/log.ts';
import { LEVELS } from '../../log/record.ts';
import { printable } from '../../log/rendering.ts';
import type { Host } from '../host.ts';
import { type LogFlags, LOGS_HELP, withLogOptions } from '../log-options.ts';
import { writeTable } from '../table.ts';
import { paintLevel, write, writeJson } from '../terminal.ts';
import { withLog } from '../with-log.ts';

export const command = (host: Host): Command =>
  withLogOptions(new Command('info'))
    .description('say what a log is: its format, size, levels, times and fields')
    .argument('<logs...>', LOGS_HELP)
    .option('--json', 'print JSON')
    .addOption(new Option('--complete <typed>', 'for a shell: the fields that may be meant').hideHelp())
    .addHelpText('after', '\nExample:\n  inquest info app.log --json')
    .action((names: string[], flags: LogFlags & { json?: boolean; complete?: string }) =>
      withLog(host, names, flags, async ({ log }) => {
        if (flags.complete !== undefined) return complete(flags.complete, await log.fields({ partial: true }));
        const [fields] = await Promise.all([log.fields(), log.ready]);
        await (flags.json ? asJson : asText)(log.state.get(), fields);
      }),
    );

/** Completes the last name in a list or a filter. A log chooses its names, so only those that need no quoting are offered. */
function complete(typed: string, fields: FieldInfo[]): Promise<void> {
  const [, before = '', start = ''] = /^([^]*[,\s(]|)(.*)$/.exec(typed) ?? [];
  const names = new Set(['level', 'pattern', ...fields.map(({ name }) => name)]);
  const meant = [...names].filter((name) => name.startsWith(start) && /^[\p{L}\d_@.-]+$/u.test(name));
  return write(meant.map((name) => `${before}${name}\n`).join(''));
}

function asJson(
  { format, records, levels, firstMs, lastMs, files, notices }: LogState,
  fields: FieldInfo[],
): Promise<void> {
  return writeJson({
    format,
    records,
    levels,
    firstTime: isoOrNull(firstMs),
    lastTime: isoOrNull(lastMs),
    fields: fields.map(({ name, type }) => ({ name, type })),
    files,
    notices,
  });
}

async function asText(
  { format, records, levels, firstMs, lastMs, files }: LogState,
  fields: FieldInfo[],
): Promise<void> {
  const counts = LEVELS.toReversed().flatMap((level) =>
    levels[level] ? paintLevel(level, `${levels[level]} ${level}`) : [],
  );
  const zones = [...new Set(files.flatMap(({ assumedZone }) => assumedZone ?? []))];
  const lines = [
    `Format   ${printable(format)}`,
    `Records  ${records}${counts.length > 0 ? ` (${counts.join(', ')})` : ''}`,
    `Times    ${firstMs === null ? 'none' : `${isoOrNull(firstMs)} to ${isoOrNull(lastMs)}`}`,
    ...(zones.length > 0
      ? [`Zone     read as ${zones.join(', ')}, since the log states none (change it with --tz)`]
      : []),
  ];
  await write(`${lines.join('\n')}\n\n`);
  if (files.length > 1) {
    await writeTable(
      ['file', 'format', 'records', 'bytes'],
      files.map((file) => [file.name, file.format, file.records, file.bytes]),
    );
    await write('\n');
  }
  await writeTable(
    ['field', 'type', '% of records', 'example'],
    fields
      .toSorted((a, b) => b.share - a.share)
      .map(({ name, type, share, examples }) => [
        name,
        type,
        Math.ceil(100 * share),
        String(examples[0] ?? '').slice(0, 60),
      ]),
  );
}
