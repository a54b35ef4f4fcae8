import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { temporaryFolder } from '../support/helper.ts';
import { timeProcess } from './processes.ts';
import type { ShopLog } from './section.ts';

const LNAV = which.sync('lnav', { nothrow: true });
/** Past this it takes minutes. */
const MAX_MEGABYTES = 2000;
const TIME = String.raw`(?<timestamp>\d{4}-\d\d-\d\dT[\d:.]+Z)`;
const MEASURES = String.raw`status=(?<status>\d+) latency_ms=(?<latency_ms>\d+) trace_id=(?<trace_id>\w+)`;
const VALUES = { service: { kind: 'string' }, latency_ms: { kind: 'integer' }, trace_id: { kind: 'string' } };
const LEVELS = { debug: '(?i)debug', info: '(?i)info', warning: '(?i)warn', error: '(?i)error' };

const lineFormat = (pattern: string, line: string) => ({
  regex: { line: { pattern } },
  value: { ...VALUES, status: { kind: 'integer' } },
  sample: [{ line: `${line} status=200 latency_ms=1 trace_id=a` }],
});

const LOGFMT_FIELDS = ['service', 'status', 'latency_ms'].map((name) => `fields ->> '${name}' as ${name}`);
const LOGFMT_TABLE = `select log_time, log_level, log_body, ${LOGFMT_FIELDS.join(', ')} from logfmt_log`;

/** lnav knows logfmt, has to be told the other formats, and has no way to read an audit log. */
const FORMATS: Partial<Record<ShopLog['format'], object>> = {
  jsonl: {
    json: true,
    'timestamp-field': 'time',
    'level-field': 'level',
    'body-field': 'msg',
    'line-format': [{ field: 'time' }, ' ', { field: 'level' }, ' ', { field: 'msg' }],
    value: { ...VALUES, 'http/status': { kind: 'integer' } },
  },
  text: lineFormat(
    String.raw`^${TIME} (?<level>\w+) +\[(?<service>\w+)\] (?<body>.*) ${MEASURES}`,
    '2026-03-01T00:00:00.000Z INFO  [cart] placed',
  ),
};

export const lnavReads = ({ format }: ShopLog) => format !== 'fluxtion';

/** Runs queries on the table `shop` in one process, and gives each one's rows; null when lnav is not run. */
export async function askLnav(log: ShopLog, queries: string[]) {
  if (!LNAV || log.megabytes > MAX_MEGABYTES) return null;
  const home = temporaryFolder();
  const folder = join(home, '.lnav/formats/installed');
  mkdirSync(folder, { recursive: true });
  const shop = { title: 'Shop', level: LEVELS, ...(FORMATS[log.format] ?? FORMATS.text) };
  writeFileSync(
    join(folder, 'shop.json'),
    JSON.stringify({ $schema: 'https://lnav.org/schemas/format-v1.schema.json', shop }),
  );
  const table = log.format === 'logfmt' ? `with shop as (${LOGFMT_TABLE}) ` : '';
  const commands = queries.flatMap((query) => ['-c', `;${table}${query}`, '-c', ':write-json-to -']);
  const { stdout, ...cost } = await timeProcess([LNAV, '-n', ...commands, log.path], { home });
  const answers = (stdout.match(/^\[$[^]*?^\]$/gm) ?? []).map((json) =>
    (JSON.parse(json.replaceAll('"warning"', '"warn"')) as object[]).map((row): unknown[] => Object.values(row)),
  );
  return { ...cost, answers };
}

/** Counts by level with lnav's own formats. Undefined when it finds another number of records, as where it has none. */
export async function lnavCounting(path: string, records: number) {
  if (!LNAV) return null;
  const query = ';select count(*) from all_logs group by log_level';
  const result = await timeProcess([LNAV, '-n', '-c', query, '-c', ':write-csv-to -', path]).catch(() => undefined);
  const counts = result?.stdout.match(/^\d+$/gm) ?? [];
  return counts.reduce((sum, count) => sum + Number(count), 0) === records ? result : undefined;
}
