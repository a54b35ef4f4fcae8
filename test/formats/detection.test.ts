import { describe, expect, test } from 'vitest';
import { FORMATS } from '../../app/log/formats/format-list.ts';
import { previewFormat } from '../../app/log/formats/preview.ts';
import { readLog, summary } from './read.ts';

const TIME = '2025-03-14T09:04:05.000Z';
const DOWN = [TIME, 'error', 'Link is down'];
const json = JSON.stringify({ time: TIME, level: 'error', msg: 'Link is down' });

describe('text in no known format', () => {
  test.each([
    `${TIME} ERROR [net] Link is down`,
    '2025-03-14 09:04:05 - ERROR [Peer[id=1]/0:0:2181] - Link is down',
    '[2025-03-14T09:04:05,000][ERROR][o.e.Node    ] Link is down',
    '2025-03-14 09:04:05.000 | ERROR    | net:check:12 - Link is down',
    '2025-03-14 09:04:05,000:ERROR:Link is down',
    '250314 090405 148 ERROR net.Watcher$Task: Link is down',
    'ERROR [main thread] 2025-03-14 09:04:05 Watcher.java:97 - Link is down',
    'api.log.1 2025-03-14 09:04:05.000 2574 ERROR net.watcher [req-1 - -] Link is down',
    '- 1741943045 2025.03.14 R02-M1 RAS KERNEL ERROR Link is down',
    '20250314-9:4:5:0|Net|3000|E|Link is down',
    '2025-03-14 09:04:05,000 - net.py[ERROR]: Link is down',
    '[2025-03-14 09:04:05] [Server thread/ERROR]: Link is down',
    'E [14/Mar/2025:10:04:05 +0100] Link is down',
    '14-Mar-2025 09:04:05.000 SEVERE [main] org.shop.Net.check Link is down',
    `${TIME} {"level":"error","msg":"Link is down"}`,
    `${TIME} E! Link is down`,
    `${TIME} ERROR\n  Link is down`,
  ])('%s', async (line) => {
    const log = await readLog(`${line}\n\tat net.Watcher.check(Watcher.java:9)\n${line}\n`);
    expect([log.format, ...summary(log)]).toEqual(['text', DOWN, DOWN]);
  });

  test.each(['##[error]Link is down', 'fw1 %LINK-3-UPDOWN: Link is down'])('%s is an error', async (message) => {
    expect((await readLog(`${TIME} ${message}\n`)).records[0].level).toBe('error');
  });

  test('a level may run into a date with two digits for its year', async () => {
    const { records } = await readLog('E250314 09:04:05.000000 88 kv/store.go:9 ⋮ [n1] Link is down\n');
    expect(summary({ records })[0].slice(0, 2)).toEqual([TIME, 'error']);
  });

  test('a name that begins like a level starts no record', async () => {
    const record = 'ERROR Link is down\nSystem.IO.IOException: no\nhttp://shop.example/help\n';
    expect((await readLog(record.repeat(2))).records).toHaveLength(2);
  });

  test('a time in a continuation starts no record', async () => {
    const line = `${TIME} ERROR Link is down\n`;
    const log = await readLog(
      `${line.repeat(4)}Caused by: expired at 2025-03-01 10:00:00\n10:15:00 was the last try\n`,
    );
    expect(log.records).toHaveLength(4);
  });

  test('a banner with a comma does not make a table of lines that have one', async () => {
    const log = await readLog(`Starting, please wait\n${'2025-03-14 09:04:05,000 ERROR Link is down\n'.repeat(3)}`);
    expect(summary(log).slice(1)).toEqual([DOWN, DOWN, DOWN]);
  });

  test('prose is a record to a line', async () => {
    const { records } = await readLog('one\ntwo, at 2025-03-14 09:04:05\nthree\n  four\nfive\n');
    expect(records.map(({ message }) => message.trim())).toEqual([
      'one',
      'two, at 2025-03-14 09:04:05',
      'three',
      'four',
      'five',
    ]);
  });

  test('a banner is a record of its own', async () => {
    const log = await readLog(
      `Log opened at 2025/03/14 09:00:00\nHost: a\n${'E0314 09:04:05.000000 1 a.go:1] Link is down\n'.repeat(3)}`,
    );
    expect([log.format, log.records.length, summary(log)[1]]).toEqual(['klog', 4, DOWN]);
  });
});

test('a stray line in an access log is no part of the request before it', async () => {
  const request = '192.0.2.7 - - [14/Mar/2025:09:04:05 +0000] "GET / HTTP/1.1" 200 5\n';
  const log = await readLog(`${request}worker restarted\n${request}`);
  expect([log.format, ...log.records.map(({ fields }) => fields.status)]).toEqual(['access', 200, undefined, 200]);
});

describe('JSON', () => {
  const indented = JSON.stringify(JSON.parse(json), null, 2);
  test.each([
    ['an array on one line', `[${json},${json}]`],
    ['indented objects', `${indented}\n${indented}\n`],
    ['an array in an object', `{"count": 2, "events": [\n${indented},\n${indented}\n], "next": {"page": 2}}\n`],
  ])('%s', async (_, text) => expect(summary(await readLog(text))).toEqual([DOWN, DOWN]));

  test('an indented object that is cut short costs no other', async () => {
    const { records } = await readLog(`${indented}\n${indented.slice(0, -10)}\n${indented}\n`);
    expect(records.map(({ problem }) => problem !== undefined)).toEqual([false, true, false]);
  });

  test('a banner before the lines is kept', async () => {
    const log = await readLog(`> node server.js\n${json}\n${json}\n`);
    expect([log.format, ...summary(log)]).toEqual(['jsonl', [null, null, '> node server.js'], DOWN, DOWN]);
  });

  test('an OpenTelemetry batch gives each record its resource', async () => {
    const logRecords = [
      {
        timeUnixNano: '1741943045000000000',
        severityNumber: 17,
        body: { stringValue: 'Link is down' },
        attributes: [{ key: 'tries', value: { intValue: '3' } }],
      },
    ];
    const resource = { attributes: [{ key: 'service.name', value: { stringValue: 'net' } }] };
    const batch = { resourceLogs: [{ resource, scopeLogs: [{ logRecords: [...logRecords, ...logRecords] }] }] };
    const log = await readLog(`${JSON.stringify(batch)}\n${JSON.stringify(batch, null, 2)}`);
    expect(summary(log)).toEqual([DOWN, DOWN, DOWN, DOWN]);
    expect(log.records[3].fields).toMatchObject({ 'resource.service.name': 'net', 'attributes.tries': 3 });
  });

  test("the journal's export format reads as its JSON does", async () => {
    const entry = (message) => `__CURSOR=s=1\n__REALTIME_TIMESTAMP=1741943045000000\n${message}\nPRIORITY=3\n\n`;
    const log = await readLog(
      entry('MESSAGE=Link is down').repeat(20) + entry('MESSAGE\n\x08\0\0\0\0\0\0\0one\n\ntwo'),
    );
    expect(summary(log).slice(-2)).toEqual([DOWN, [TIME, 'error', 'one\n\ntwo']]);
  });
});

describe('a container log', () => {
  const inner = '{"time":"2001-01-01T00:00:00Z","level":"error","msg":"Link is down","port":7}';
  const docker = (log) => `${JSON.stringify({ log, stream: 'stderr', time: TIME })}\n`;

  test.each([
    ['docker', docker(`${inner}\n`) + docker(inner.slice(0, 58)) + docker(`${inner.slice(58)}\n`)],
    ['cri', `${TIME} stderr F ${inner}\n${TIME} stderr P ${inner.slice(0, 58)}\n${TIME} stderr F ${inner.slice(58)}\n`],
  ])('from %s has its parts joined and its inner format read', async (format, text) => {
    const log = await readLog(text);
    expect([log.format, ...summary(log)]).toEqual([format, DOWN, DOWN]);
    expect(log.records[1].fields).toMatchObject({ stream: 'stderr', port: 7 });
  });

  test('never joins parts of two streams', async () => {
    const { records } = await readLog(`${TIME} stdout P one\n${TIME} stderr F two\n${TIME} stdout F three\n`);
    expect(records.map(({ message }) => message)).toEqual(['one', 'two', 'three']);
  });

  test('from compose may mix formats', async () => {
    const log = await readLog(`web-1  | ${json}\ndb-1   | ${TIME} ERROR Link is down\nweb-1  | ${json}\n`);
    expect(summary(log)).toEqual([DOWN, DOWN, DOWN]);
    expect(log.records[1].fields.container).toBe('db-1');
  });
});

describe('a chosen format', () => {
  test('overrides detection', async () => {
    const log = await readLog(`${json}\n`, { format: 'text' });
    expect([log.format, log.records.length]).toEqual(['text', 1]);
  });

  test('that does not exist is refused with the nearest', async () => {
    await expect(readLog(json, { format: 'jsonll' })).rejects.toThrow(/No format "jsonll". Did you mean "jsonl"/);
  });

  test('has a name that no other has', () => {
    expect(new Set(FORMATS.map(({ name }) => name)).size).toBe(FORMATS.length);
  });
});

describe("a user's format", () => {
  const pattern = String.raw`(?<unit>\w+)#(?P<level>\w)#(?<time>\d+)#(?<message>.*)`;
  const line = 'net#E#1741943045#Link is down';

  test('is used for a file that it fits, and for no other', async () => {
    const customFormats = [{ name: 'plant', pattern }];
    const log = await readLog(`${line}\n  more\n${line}\n`, { customFormats });
    expect([log.format, log.records[0].fields.unit, ...summary(log)]).toEqual(['plant', 'net', DOWN, DOWN]);
    expect((await readLog(json, { customFormats })).format).toBe('jsonl');
  });

  test('has a preview', () => {
    expect(previewFormat(pattern, [line, '  more'], 'UTC')).toMatchObject({ records: [{ level: 'error' }, null] });
    expect(previewFormat('(?<a>', [line], 'UTC')).toMatchObject({
      error: expect.stringContaining('Unterminated group'),
    });
    expect(previewFormat('.*', [line], 'UTC')).toMatchObject({ error: expect.stringContaining('no named group') });
  });
});
