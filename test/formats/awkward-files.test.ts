import { appendFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { openPaths, temporaryFile } from '../support/open-text.ts';
import { readLog, summary, toMillis, WRAP } from './read.ts';

const TIME = '2025-03-14T09:04:05.000Z';
const DOWN = [TIME, 'error', 'Link is down'];
const LINE = '2025-03-14 09:04:05 ERROR Link is down\n';
const ACCESS = '192.0.2.7 - - [14/Mar/2025:09:04:05 +0000] "GET /cart HTTP/1.1" 404 2\n';
const HOUR_MS = 3_600_000;

describe('lines of several kinds', () => {
  test('a long banner and long stacks do not hide the headers', async () => {
    const log = await readLog(`${'* * *\n'.repeat(30)}${`${LINE}${'\tat a.B.c(B.java:1)\n'.repeat(20)}`.repeat(2)}`);
    expect(summary(log).slice(1)).toEqual([DOWN, DOWN]);
  });

  test.each(['{"id":1,"time":"2020-01-01T00:00:00Z"}\n', 'size=1\n'])(
    '%j may be the body of a record',
    async (body) => {
      expect(summary(await readLog(`${LINE}${body.repeat(4)}`.repeat(2)))).toEqual([DOWN, DOWN]);
    },
  );

  test('JSON records are read after more lines of banner', async () => {
    const json = `${JSON.stringify({ time: TIME, level: 'error', msg: 'Link is down' })}\n`;
    expect(summary(await readLog(`> shop start\n> node .\nListening\n${json}${json}`)).slice(3)).toEqual([DOWN, DOWN]);
  });

  const JSON_LINE = `{"time":"${TIME}","level":"error","msg":"Link is down"}\n`;
  const KLOG_LINE = 'E0314 09:04:05.000000       1 net.go:5] Link is down\n';
  const LOGFMT_LINE = `time=${TIME} level=error msg="Link is down"\n`;
  test.each([
    ['text among JSON', [JSON_LINE, KLOG_LINE, JSON_LINE]],
    ['text among logfmt', [LOGFMT_LINE, LINE, LOGFMT_LINE]],
    ['JSON among text', [LINE, JSON_LINE, LINE]],
    ['JSON among the text of containers', [LINE, JSON_LINE, LINE].map((line) => `web-1  | ${line}`)],
  ])('%s has its times and levels', async (_, lines) => {
    const log = await readLog(lines.join(''));
    expect([log.levels.error, ...summary(log)]).toEqual([3, DOWN, DOWN, DOWN]);
  });

  test('a server and its access log each keep their header', async () => {
    const request = [TIME, 'warn', '"GET /cart HTTP/1.1" 404'];
    expect(summary(await readLog(`${LINE}Traceback:\n${ACCESS}${ACCESS}${LINE}`))).toEqual([
      DOWN,
      request,
      request,
      DOWN,
    ]);
  });

  test('the steps of a klog trace belong to it', async () => {
    const line = 'E0314 09:04:05.000000       1 trace.go:205] Link is down\n';
    expect(summary(await readLog(`${line}Trace[1]: ---"Listing" 400ms (09:04:05.000)\n`.repeat(2)))).toEqual([
      DOWN,
      DOWN,
    ]);
  });

  test('a time in a message does not join the lines of a log that has none', async () => {
    const { records } = await readLog('LOG:  shut down at 2025-03-14 09:04:05 UTC\nLOG:  ready\nFATAL:  no role\n');
    expect(records.map(({ level }) => level)).toEqual(['info', 'info', 'fatal']);
  });

  test('a JSON record may run over lines for its stack', async () => {
    const open = `{"time": "${TIME}", "level": "ERROR", "message": "Link is down"`;
    expect(summary(await readLog(`${open}}\n${open},\n"stack": ["a",\n"b"]}\n`))).toEqual([DOWN, DOWN]);
  });

  test('a slow query with no time line is a record, timed by its timestamp', async () => {
    const query = (sql) =>
      `# User@Host: a[a] @ b []\n# Query_time: 2 Lock_time: 0 Rows_sent: 1 Rows_examined: 1\nSET timestamp=1741943045;\n${sql}\n`;
    expect(summary(await readLog(`# Time: 250314  9:04:05\n${query('SELECT 1;')}${query('SELECT 2;')}`))).toEqual([
      [TIME, null, 'SELECT 1;'],
      [TIME, null, 'SELECT 2;'],
    ]);
  });

  test('each row of a W3C file is read by the directive above it', async () => {
    const { records } = await readLog(
      '#Fields: date time cs-uri-stem sc-status time-taken\n2025-03-14 09:04:05 /a 200 503\n' +
        '#Fields: date time time-taken cs-uri-stem sc-status\n2025-03-14 09:04:05 200 /b 503\n',
    );
    expect(records.map(({ level, message, fields }) => [level, message, fields['time-taken']])).toEqual([
      ['info', '/a', 503],
      ['error', '/b', 200],
    ]);
  });
});

describe('times and levels', () => {
  test.each([
    '{"date":"2025-03-14","time":"09:04:05","level":"error","msg":"Link is down"}',
    'date=2025-03-14 time=09:04:05 level=error msg="Link is down"',
    '2025年3月14日 09:04:05 ERROR Link is down',
    '14.03.2025 09:04:05 *ERROR* Link is down',
    String.raw`{"TimeCreated":"\/Date(1741943045000)\/","Level":2,"LevelDisplayName":"Error","Message":"Link is down"}`,
    `api  | {"time":"${TIME}","level":40,"levelname":"ERROR","message":"Link is down"}`,
    '[14-Mar-2025 05:04:05 America/New_York] ERROR Link is down',
  ])('%s', async (line) => {
    expect(summary(await readLog(`${line}\n${line}\n`))).toEqual([DOWN, DOWN]);
  });

  const syslogTime = (time) => time.toUTCString().replace(/^.*, (\d+) (\w+) \d+ (\S+).*/, '$2 $1 $3');
  const clock = (time) => time.toISOString().slice(11, 19);
  test.each([
    ['years', 5 * HOUR_MS, (time) => `${syslogTime(time)} db cron[1]: ran the hourly jobs, and found nothing to do`],
    ['days', HOUR_MS, (time) => `${clock(time)} INFO ran`],
    ['days, in JSON', HOUR_MS / 10, (time) => `{"time":"${clock(time)}","msg":"ran"}`],
  ])('a log that names no year or date may span %s', async (_, stepMs, lineAt) => {
    const times = Array.from({ length: 5000 }, (_, at) => new Date(Date.UTC(2025, 4, 31, 12) - (4999 - at) * stepMs));
    const { records, firstMs } = await readLog(times.map(lineAt).join('\n'));
    expect(records.map(({ time }) => toMillis(time))).toEqual(times.map((time) => time.toISOString()));
    expect(firstMs).toBe(times[0].getTime());
  });

  test('a clock that is wrong for a moment moves no other record', async () => {
    const days = ['May 20', 'Jan  1', 'Jan  1', 'May 21'];
    const { records } = await readLog(days.map((day) => `${day} 00:00:05 db kernel: up\n`).join(''));
    expect(records.map(({ time }) => time.slice(0, 4))).toEqual(['2025', '2025', '2025', '2025']);
  });
});

describe('colours', () => {
  const COLOURED = '\x1b[2m2025-03-14 09:04:05\x1b[0m \x1b[31mERROR\x1b[0m Link is down';

  test('are found wherever they are', async () => {
    const padding = (lines) => `2025-03-14 09:04:05 INFO ${'x'.repeat(1000)}\n`.repeat(lines);
    const { records } = await readLog(`${padding(100)}${COLOURED}\n${padding(2000)}`);
    expect(records[100].text).toBe(LINE.trim());
  });

  const RECORDS = Array(1500).fill(`2025-03-14 09:04:05 INFO ${'x'.repeat(1000)}`);
  const BETWEEN_SAMPLES = `${RECORDS.with(100, COLOURED).join('\n')}\n`;

  test.each([
    ['Docker', WRAP.docker(BETWEEN_SAMPLES)],
    ['CRI', WRAP.cri(BETWEEN_SAMPLES)],
    ['gzip', gzipSync(BETWEEN_SAMPLES)],
  ])('are found between the samples of %s', async (_, content) => {
    const { records } = await readLog(content);
    expect([records.length, records[100].level, records[100].text]).toEqual([
      1500,
      'error',
      expect.stringContaining(LINE.trim()),
    ]);
  });

  test('that first appear while following move no record', async () => {
    const path = temporaryFile(LINE.repeat(1000));
    const log = openPaths([path], { follow: true });
    await log.ready;
    const counts = [];
    log.state.listen(({ records }) => counts.push(records));
    for (const records of [1001, 1002]) {
      appendFileSync(path, `${COLOURED}\n`);
      await expect.poll(() => log.state.get().records, { timeout: 30_000 }).toBe(records);
    }
    expect(await log.count({ filter: { kind: 'text', text: 'ERROR Link' } })).toBe(1002);
    expect([log.state.get().generation, Math.min(...counts)]).toEqual([0, expect.toSatisfy((least) => least >= 1000)]);
    await log.close();
  });

  test("are removed from inside Docker's JSON", async () => {
    const log = await readLog(`${JSON.stringify({ log: `${COLOURED}\n`, stream: 'stdout', time: TIME })}\n`);
    expect(summary(log)).toEqual([DOWN]);
  });
});

test.each([0, 1])('a changed byte in gzip member %i is noticed', async (damaged) => {
  const members = [0, 1].map(() => gzipSync(LINE.repeat(3), { level: 0 }));
  members[damaged][members[damaged].indexOf('down')] ^= 32;
  expect((await readLog(Buffer.concat(members))).notices.join()).toContain('wrong checksum');
});

test('what is true of many a healthy log is a remark', async () => {
  const { notices, remarks } = await readLog('{"time":"Mar 14 09:04:05"}\n{"time":"Mar 14 09:04:01"}\n{"time":\n');
  expect(remarks).toEqual([expect.stringContaining('no year'), expect.stringContaining('go backwards')]);
  expect(notices.filter((notice) => !remarks.includes(notice))).toEqual([expect.stringContaining('could not be read')]);
});
