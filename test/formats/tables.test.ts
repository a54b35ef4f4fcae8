import { describe, expect, test } from 'vitest';
import { readLog, summary } from './read.ts';

const EXPECTED = [
  ['2025-03-14T09:04:05.000Z', 'info', 'Started'],
  ['2025-03-14T21:04:06.000Z', 'error', 'Said "no", twice'],
];
const CLEAN = 'time,level,message\n2025-03-14 09:04:05,INFO,Started\n2025-03-14 21:04:06,ERROR,"Said ""no"", twice"\n';
const dated = (first, second) => CLEAN.replace('2025-03-14 09:04:05', first).replace('2025-03-14 21:04:06', second);

describe('a table reads the same', () => {
  test.each([
    ['as it is', CLEAN],
    ['with a mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['with semicolons', CLEAN.replace(/,(?! )/g, ';')],
    ['with a sep line', `sep=;\n${CLEAN.replace(/,(?! )/g, ';')}`],
    ['with tabs', CLEAN.replace(/,(?! )/g, '\t')],
    ['with spaces after its commas', CLEAN.replace(/,(?! )/g, ', ')],
    ['under title rows', `Shop log,,\nExported 2025-03-15 10:00,,\n,,\n${CLEAN}`],
    ['over a row of totals', `${CLEAN}Total,,2\n`],
    ['with blank rows', CLEAN.replaceAll('\n', '\n\n,,\n')],
    ['with its header repeated', CLEAN.replace('Started\n', 'Started\ntime,level,message\n')],
    ['with other column names', CLEAN.replace('time,level,message', 'Logged at,Type,What happened')],
    ['with US dates', dated('3/14/2025 9:04:05 AM', '3/14/2025 9:04:06 PM')],
    ['with European dates', dated('14.03.2025 09:04:05', '14.03.2025 21:04:06')],
    ['with month names', dated('14-Mar-25 09:04:05', '"Mar 14, 2025 @ 21:04:06.000"')],
    ['with a comma before its milliseconds', dated('2025-03-14 09:04:05,000', '2025-03-14 21:04:06,000')],
    ['with day numbers', dated('45730.377836', '45730.877847')],
    ['with a row of units', CLEAN.replace('message\n', 'message\nUTC,,\n')],
    ['with epoch numbers', dated('1741943045', '1741986246000')],
    [
      'with the date and the time apart',
      dated('2025-03-14,09:04:05', '2025-03-14,21:04:06').replace('time', 'date,time'),
    ],
  ])('%s', async (_, text) => {
    const log = await readLog(text);
    expect(summary(log)).toEqual(EXPECTED);
    expect(log.notices).toEqual([]);
  });
});

test('a quoted cell keeps its line breaks', async () => {
  const { records } = await readLog(`${CLEAN}2025-03-14 22:00:00,WARN,"One\n\n2025-03-14 22:00:01,INFO,Two"\n`);
  expect(records.map(({ message }) => message).slice(2)).toEqual(['One\n\n2025-03-14 22:00:01,INFO,Two']);
});

test('a stray quote costs no other row', async () => {
  const { records } = await readLog(CLEAN.replace('Started', '"Started'));
  expect(records.map(({ level }) => level)).toEqual(['info', 'error']);
});

test.each([
  [';', ['0,25', '1.234', '1.234,5', '10.100.100.100'], [0.25, 1234, 1234.5, '10.100.100.100'], []],
  [';', ['1 234,5', '−0,5', '1,5E+03', '2,5 ms', '12,5%'], [1234.5, -0.5, 1500, '2.5 ms', '12.5%'], []],
  [',', ['"0,25"', '"12,5"', '"1,75"', '"1,234"'], [0.25, 12.5, 1.75, 1.234], []],
  [',', ['"1,2"', '"3,4"', '"5,6"', '"1,2,3"'], ['1,2', '3,4', '5,6', '1,2,3'], []],
  [';', [...Array(70).fill('1'), '2,5', '2.5'], [...Array(70).fill(1), 2.5, 2.5], []],
  [';', ['0.25', '1.234'], [0.25, 1.234], []],
  [',', ['"1,234.5"', '"3,400"', '"1,2"'], [1234.5, 3400, '1,2'], []],
  [';', ['1,234'], [1.234], [expect.stringContaining('1,234 is ambiguous')]],
])(
  'between %j, the cells %j are read by the decimal mark that they bear out',
  async (delimiter, cells, values, notices) => {
    const log = await readLog(
      [
        'level,message,load'.replaceAll(',', delimiter),
        ...cells.map((cell) => ['info', 'Up', cell].join(delimiter)),
      ].join('\n'),
    );
    expect([log.records.map(({ fields }) => fields.load), log.notices]).toEqual([values, notices]);
  },
);

test('a row that does not fit is a record that says why', async () => {
  const { records } = await readLog(`${CLEAN}Total: 2\nyesterday,INFO,Late\n`);
  expect(records.slice(2).map(({ problem }) => problem)).toEqual([
    expect.stringContaining('1 cells'),
    expect.stringContaining('"yesterday"'),
  ]);
});

describe('01/02/2024', () => {
  const text = dated('01/02/2024 09:00:00', '01/02/2024 10:00:00');

  test('is settled by a later row', async () => {
    const log = await readLog(
      `${text}${'01/02/2024 11:00:00,INFO,Tick\n'.repeat(500)}13/02/2024 09:00:00,INFO,Later\n`,
    );
    expect([log.records[0].time, log.notices]).toEqual(['2024-02-01T09:00:00.000Z', []]);
  });

  test('is reported when nothing settles it', async () => {
    expect((await readLog(text)).notices).toEqual([
      expect.stringMatching(/ambiguous.*2024-01-02.*2024-02-01.*--date-order dmy/),
    ]);
  });

  test('follows the chosen order', async () => {
    const log = await readLog(text, { dateOrder: 'dmy' });
    expect([log.records[0].time, log.notices]).toEqual(['2024-02-01T09:00:00.000Z', []]);
  });
});

test('a W3C log is in UTC, and its directives are not records', async () => {
  const log = await readLog(
    '#Version: 1.0\n#Fields: date time cs-method cs-uri-stem cs-uri-query sc-status\n2025-03-14 09:04:05 GET /a - 500\n#Date: 2025-03-14 10:00:00\n',
    { zone: 'Asia/Tokyo' },
  );
  expect(summary(log)).toEqual([['2025-03-14T09:04:05.000Z', 'error', 'GET /a']]);
  expect(log.records[0].fields).toMatchObject({ 'cs-uri-query': null, 'sc-status': 500 });
});

test("PostgreSQL's csvlog needs no header", async () => {
  const log = await readLog(
    '2025-03-14 09:04:05.000 UTC,"u","d",7,"[local]",61d1.7b,2,"idle",2025-03-14 09:00:00 UTC,3/1,0,ERROR,42601,"bad\nsyntax",,,,,,,,,"psql"\n',
  );
  expect(summary(log)).toEqual([['2025-03-14T09:04:05.000Z', 'error', 'bad\nsyntax']]);
});

test('spaces around a cell are no part of the message', async () => {
  const { records } = await readLog('time,level,message\n2025-03-14 09:04:05,INFO,  Started up \n');
  expect(records[0].message).toBe('Started up');
});
