import type { TimeReader } from '../../time/time-reader.ts';
import type { Finding } from '../choice.ts';
import type { Start } from '../sample.ts';
import { planOf } from './table-columns.ts';

/** Those of the default format. Only files in S3 have a header row. */
// oxfmt-ignore
const DEFAULT_COLUMNS = [
  'version', 'account-id', 'interface-id', 'srcaddr', 'dstaddr', 'srcport', 'dstport', 'protocol', 'packets', 'bytes',
  'start', 'end', 'action', 'log-status',
];
const HEADER = /^(?=.*\bsrcaddr\b)[a-z\d-]+(?: [a-z\d-]+)+$/;
/** An export from CloudWatch puts its own time first. */
const DEFAULT_ROW = /^(\S+Z )?2 \S+ eni-\w+(?: \S+){11}$/;

/** An AWS VPC flow log: a table with spaces between its cells, timed by the start of each flow. */
export function detectVpc({ lines, bytes }: Start, times: TimeReader): Finding | undefined {
  const first = lines[0]?.text.trimEnd() ?? '';
  const row = DEFAULT_ROW.exec(first);
  if (!row && !HEADER.test(first)) return undefined;
  const columns = row ? [...(row[1] ? ['exported'] : []), ...DEFAULT_COLUMNS] : first.split(' ');
  const plan = planOf(' ', columns, [], times);
  return {
    name: 'vpc-flow',
    plan: {
      ...plan,
      timeColumns: columns.includes('start') ? [columns.indexOf('start')] : [],
      levelColumn: -1,
      eventColumn: columns.indexOf('action'),
      messageColumns: [columns.indexOf('srcaddr'), columns.length - 1],
      directives: true,
    },
    dataStart: row ? 0 : lines[0]!.bytes.byteOffset - bytes.byteOffset + lines[0]!.bytes.length,
  };
}
