import { isoTime } from '../../log/time/time-text.ts';
import type { LogRequest } from '../../workspace/log-request.ts';
import type { Scope } from '../../workspace/scope.ts';

export type Shell = 'posix' | 'powershell';

const QUOTE: Record<Shell, (word: string) => string> = {
  // A backslash is quoted apart from the rest, because fish reads one inside single quotes as an escape.
  posix: (word) => `'${word.replace(/['\\]/g, String.raw`'\$&'`)}'`,
  powershell: (word) => `'${word.replace(/['‘-‛]/g, '$&$&')}'`,
};

/** The `inquest query` command that prints a view's records. A file that was dropped goes by its name alone. */
export function queryCommand(
  request: LogRequest,
  { where, from, to }: Pick<Scope, 'where' | 'from' | 'to'>,
  shell: Shell,
): string {
  const quoted = (word: string): string => (/^\w[\w.:/+-]*$|^\.?\/[\w./-]*$/.test(word) ? word : QUOTE[shell](word));
  const option = (name: string, value: string | undefined): string[] => (value ? [`--${name}`, quoted(value)] : []);
  const paths = request.sources.map((source) => (source.kind === 'local' ? `./${source.name}` : source.path));
  return [
    'inquest query',
    paths.map(quoted),
    option('where', where),
    option('since', from === null ? undefined : isoTime(from)),
    option('until', to === null ? undefined : isoTime(to)),
    option('tz', request.zone),
    option('format', request.format),
    option('encoding', request.encoding),
    option('date-order', request.dateOrder),
    request.extract?.flatMap((source) => option('extract', source)) ?? [],
    request.clocks?.flatMap(({ file, zone, offsetMs }) => [
      ...option('file-tz', zone && `${file}=${zone}`),
      ...option('file-offset', offsetMs ? `${file}=${offsetMs}ms` : undefined),
    ]) ?? [],
  ]
    .flat()
    .join(' ');
}
