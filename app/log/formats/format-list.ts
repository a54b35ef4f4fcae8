import { JSON_DIALECTS } from './keyed/json-dialects.ts';
import { TEXT_FORMATS } from './text/text-formats.ts';
import { WRAPPERS } from './container/wrappers.ts';

export interface FormatEntry {
  /** What `--format` takes. */
  name: string;
  title: string;
  family: 'json' | 'logfmt' | 'table' | 'container' | 'text' | 'fluxtion';
}

const inFamily = (family: FormatEntry['family'], formats: { name: string; title: string }[]): FormatEntry[] =>
  formats.map(({ name, title }) => ({ name, title, family }));

/** Every built-in format. */
export const FORMATS: readonly FormatEntry[] = [
  ...inFamily('json', [{ name: 'json', title: 'A JSON array, or indented objects' }, ...JSON_DIALECTS.toReversed()]),
  { name: 'logfmt', title: 'logfmt', family: 'logfmt' },
  ...inFamily('table', [
    { name: 'csv', title: 'CSV' },
    { name: 'tsv', title: 'TSV' },
    { name: 'w3c', title: 'W3C extended log (IIS, CloudFront) or Zeek' },
    { name: 'postgresql-csv', title: 'PostgreSQL csvlog' },
    { name: 'vpc-flow', title: 'AWS VPC flow log' },
  ]),
  ...inFamily(
    'container',
    Object.entries(WRAPPERS).map(([name, { title }]) => ({ name, title })),
  ),
  ...inFamily('text', [
    { name: 'text', title: 'Any text, with its time, level and message inferred' },
    ...TEXT_FORMATS,
  ]),
  { name: 'fluxtion', title: 'Fluxtion audit log', family: 'fluxtion' },
];
