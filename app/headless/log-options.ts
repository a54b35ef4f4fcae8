// The options of every command that takes a log, the launcher included.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { extractedNames } from '../log/scan/extracts.ts';
import { zoneOf } from '../log/time/zone.ts';
import { type FileClock, type LogRequest, parseClockOffset } from '../workspace/log-request.ts';

export const LOGS_HELP = 'files, folders, cluster URLs, or - for standard input; several are merged by time';

export interface LogFlags extends Pick<LogRequest, 'format' | 'encoding' | 'extract' | 'dateOrder'> {
  tz?: string;
  fileTz?: FileClock[];
  fileOffset?: FileClock[];
}

export interface ScopeFlags {
  where?: string;
  since?: string;
  until?: string;
}

export function withLogOptions(command: Command): Command {
  return command
    .optionsGroup('Reading the log:')
    .option('--tz <zone>', 'the zone of times that state none (default: this machine’s)', parseZone)
    .option('--format <name>', 'the format, instead of detection')
    .option('--encoding <label>', 'the encoding, instead of UTF-8')
    .addOption(
      new Option('--date-order <order>', 'how to read a date such as 01/02/2024').choices(['mdy', 'dmy', 'ymd']),
    )
    .option('--extract <regex>', 'turn named groups into fields (repeatable)', repeatable(parseExtract))
    .option(
      '--file-tz <file=zone>',
      'one file’s zone (repeatable)',
      perFile((zone) => ({ zone: parseZone(zone) })),
    )
    .option(
      '--file-offset <file=offset>',
      'correct one file’s clock, as in db.log=-1.5s (repeatable)',
      perFile(parseOffset),
    )
    .optionsGroup('Options:');
}

export function withScopeOptions(command: Command): Command {
  return command
    .optionsGroup('Choosing records:')
    .option(
      '-w, --where <filter>',
      'only records that match, as in \'level>=warn service:pay* "timed out" -retry\'',
      (filter, earlier?: string) => (earlier ? `( ${earlier} ) ( ${filter} )` : filter),
    )
    .option('--since <time>', 'from a time, or an age such as 15m')
    .option('--until <time>', 'up to a time or an age')
    .optionsGroup('Options:');
}

export function readOptionsOf(flags: LogFlags): Omit<LogRequest, 'sources'> {
  const { tz, format, encoding, extract, dateOrder, fileTz = [], fileOffset = [] } = flags;
  return { zone: tz, format, encoding, extract, dateOrder, clocks: [...fileTz, ...fileOffset] };
}

export function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number, such as 100.');
  return Number(text);
}

/** Takes `a,b` as well as the option given twice. */
export function parseList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').flatMap((item) => item.trim() || [])];
}

function repeatable<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

function perFile(
  parse: (text: string) => Omit<FileClock, 'file'>,
): (text: string, earlier?: FileClock[]) => FileClock[] {
  return repeatable((text) => {
    const [, file, value] = /^(.+)=([^=]+)$/.exec(text) ?? [];
    if (!file || !value) throw new InvalidArgumentError('Put the file’s name first, then =, then the value.');
    return { file, ...parse(value) };
  });
}

function parseZone(zone: string): string {
  asArgument(() => zoneOf(zone));
  return zone;
}

function parseExtract(pattern: string): string {
  asArgument(() => extractedNames(pattern));
  return pattern;
}

function parseOffset(text: string): { offsetMs: number } {
  return { offsetMs: asArgument(() => parseClockOffset(text)) };
}

function asArgument<Value>(parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw new InvalidArgumentError((error as Error).message);
  }
}

export function machineZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone;
}
