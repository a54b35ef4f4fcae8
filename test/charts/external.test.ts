import { expect, test } from 'vitest';
import { parseExternal } from '../../app/workspace/charts/external.ts';

const SOURCE = { path: 'cpu.csv', label: 'cpu', time: 'time', value: 'cpu' };
const TIMES = [Date.UTC(2026, 2, 1, 10), Date.UTC(2026, 2, 1, 10, 1)];

test.each([
  ['plain', 'time,cpu\n2026-03-01T10:00:00Z,1.5\n2026-03-01T10:01:00Z,1200\n', {}],
  [
    'a byte order mark, CRLF and blank rows',
    '\uFEFF"Time","CPU"\r\n2026-03-01 10:00:00,1.5\r\n,\r\n\r\n2026-03-01 10:01:00,"1,200"\r\n',
    {},
  ],
  ['semicolons and decimal commas', 'sep=;\ntime;cpu\n01.03.2026 10:00:00;1,5\n01.03.2026 10:01:00;1.200,0\n', {}],
  ['times without seconds', 'time;cpu\n01.03.2026 10:00;1,5\n01.03.2026 10:01;1200\n', {}],
  ['tabs under a title', 'Export of CPU\n\nhost\ttime\tcpu\na\t1772359200\t1.5%\na\t1772359260\t1 200%\n', {}],
  ['spaces after commas', 'time, cpu\n1772359200000, 1.5\n1772359260000, 1.2e3', { timeFormat: 'epochMillis' }],
  [
    'the day first',
    'time,cpu\n01/03/2026 11:00:00,1.5\n01/03/2026 11:01:00,1200',
    { timeFormat: 'dd/MM/yyyy HH:mm:ss', zone: 'Europe/Berlin' },
  ],
  ['a twelve-hour clock', 'time,cpu\n3/1/2026 10:00 AM,1.5\n3/1/2026 10:01 AM,1200', { timeFormat: 'M/d/yyyy h:mm a' }],
  ['a clock that is ahead', 'time,cpu\n2026-03-01 10:00:02,1.5\n2026-03-01 10:01:02,1200', { offsetMillis: -2000 }],
])('reads a CSV file with %s', (_, text, options) => {
  const { timesMs, values, skipped } = parseExternal(text, { ...SOURCE, ...options }, 'UTC');
  expect([[...timesMs], [...values], skipped]).toEqual([TIMES, [1.5, 1200], 0]);
});

test('counts the rows that give no point', () => {
  const text = 'time,cpu\n2026-03-01 10:00:00,1\n2026-03-01 10:01:00,n/a\nTotal,1\n';
  expect(parseExternal(text, SOURCE, 'UTC').skipped).toBe(2);
});

test.each([
  ['time,load\n2026-03-01,1', /Its columns are time, load/],
  ['', /It is empty/],
  ['time,cpu\n01/03/2026 10:00:00,1', /day or its month first/],
  ['time\tcpu\n2026-03-01\t1,200', /decimals or thousands/],
  ['time,cpu\nnoon,1', /"noon" in cpu.csv is not a time/],
  ['time,cpu\n2026-03-01,high', /"high" in cpu.csv is not a number/],
])('says why it cannot read %j', (text, reason) => {
  expect(() => parseExternal(text, SOURCE, 'UTC')).toThrow(reason);
});
