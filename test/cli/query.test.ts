import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { WRAP } from '../formats/read.ts';
import { folderWith, inquest, jsonLines, startInquest } from '../support/command-line.ts';
import { INQUEST, temporaryFolder } from '../support/helper.ts';
import { SMALL_LOG } from '../support/small-log.ts';

const cwd = folderWith({
  'app.log': SMALL_LOG,
  'empty.log': '',
  'picture.log': Uint8Array.from({ length: 4096 }, (_, at) => ((at * 7) % 5 ? (at * 131) % 256 : 0)),
  'hostile.log': jsonLines([{ time: '2026-03-01T10:00:00Z', level: 'info', msg: '=cmd|x\n\u0007\u009b2J', id: 1 }]),
  'zones/tokyo.log': '2026-03-01 19:00:05 INFO second\n',
  'zones/old/utc.log': '2026-03-01 10:00:00 INFO first\n2026-03-01 10:00:10 INFO third\n',
  'shifts.log': jsonLines([{ time: '2026-03-01T10:00:00Z', hour: 'early' }]),
  'project/.inquest/project.json': JSON.stringify({
    version: 1,
    logs: ['own.log', '../app.log'],
    formats: [{ name: 'mine', pattern: '^(?<who>\\w+) says (?<message>.*)' }],
  }),
  'project/own.log': 'ada says hello\n',
  'project/src/main.js': 'start();\n',
  'zones/README.md': '# Not a log\n',
});
const run = (line: string, ...more: string[]) => inquest([...line.split(' '), ...more], { cwd });

test('info says what a log is', async () => {
  const [info] = (await run('info app.log --json')).json;
  expect(info).toMatchObject({
    format: 'jsonl',
    records: 40,
    levels: { info: 36, error: 4 },
    firstTime: '2026-03-01T10:00:00.000Z',
    lastTime: '2026-03-01T10:06:30.000Z',
  });
  expect(info.fields).toContainEqual({ name: 'latency_ms', type: 'number' });
  expect((await run('info app.log')).stdout).toMatch(/Records +40 \(4 error, 36 info\)/);
});

test('diff of one log says what sets a part of it apart', async () => {
  const [{ changes, totals }] = (await run('diff app.log -w level:error --json')).json;
  expect(totals).toEqual({ before: 36, after: 4 });
  expect(changes[0]).toMatchObject({ kind: 'new', subject: 'charge <*> timed out' });
});

describe('query', () => {
  test('prints the matching records, a line each', async () => {
    const { json } = await run('query app.log --json -w level:error --limit 2');
    expect(json).toMatchObject([
      { index: 9, time: '2026-03-01T10:01:30.000Z', level: 'error', event: 'Failure', message: 'charge 9 timed out' },
      { index: 19, fields: { service: 'pay', latency_ms: 20 } },
    ]);
  });

  test('counts within a period, whose end takes in all of its minute', async () => {
    expect((await run('query app.log --count --json --since 2026-03-01T10:01 --until 2026-03-01T10:02')).json).toEqual([
      { count: 12 },
    ]);
    expect((await run('query app.log --count --since 15m')).stdout).toBe('0\n');
  });

  test('groups by several fields, largest first, with exact figures', async () => {
    const [{ groups }] = (await run('query app.log --json --by service,level --stats latency_ms')).json;
    expect(groups.map(({ value, count }) => [...value, count])).toEqual([
      ['web', 'info', 20],
      ['pay', 'info', 16],
      ['pay', 'error', 4],
    ]);
    expect(groups[2].stats).toEqual({ count: 4, sum: 100, min: 10, max: 40, mean: 25, p50: 20, p90: 40, p99: 40 });
  });

  test('counts over time, earliest first, unless the log has a field of that name', async () => {
    expect((await run('query app.log --json -w level:error --by 5m')).json[0].groups).toEqual([
      { value: '2026-03-01T10:00:00.000Z', count: 3 },
      { value: '2026-03-01T10:05:00.000Z', count: 1 },
    ]);
    expect((await run('query shifts.log --json --by hour')).json[0].groups).toEqual([{ value: 'early', count: 1 }]);
  });

  test('reads the logs that a project lists, in its formats, and none outside its folder', async () => {
    const { json, stderr } = await run('query project --json');
    expect(json).toMatchObject([{ message: 'hello', fields: { who: 'ada' } }]);
    expect(stderr).toContain('../app.log');
  });

  test('says when a limit leaves groups out', async () => {
    expect((await run('query app.log --by latency_ms --limit 3')).stderr).toMatch(/3 of 40 groups/);
  });

  test('merges a folder by time, with a zone and a clock offset for one file', async () => {
    const messages = async (options) =>
      (await run(`query zones --json --file-tz tokyo.log=Asia/Tokyo${options}`)).json.map(({ message }) => message);
    expect(await messages('')).toEqual(['first', 'second', 'third']);
    expect(await messages(' --file-offset tokyo.log=-6s')).toEqual(['second', 'first', 'third']);
  });

  test('reads a pipe, and leaves no copy of it', async () => {
    const TMPDIR = temporaryFolder();
    const { json } = await inquest(['query', '-', '--count', '--json'], { stdin: SMALL_LOG, env: { TMPDIR } });
    expect(json).toEqual([{ count: 40 }]);
    expect(readdirSync(TMPDIR)).toEqual([]);
  });

  test('keeps a log’s text from acting on a terminal or a spreadsheet', async () => {
    expect((await run('query hostile.log')).stdout).toContain('\\u0007\\u009b2J');
    expect((await run('query hostile.log --csv')).stdout).toContain(`"'=cmd|x`);
  });

  test('gives back the raw records unchanged', async () => {
    expect((await run('query app.log --raw')).stdout).toBe(SMALL_LOG);
  });

  test('takes a closed pipe for the end of the job', async () => {
    const child = startInquest(['query', 'big.log'], { cwd: folderWith({ 'big.log': SMALL_LOG.repeat(500) }) });
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect(stderr).not.toMatch(/EPIPE/);
    expect(status).toBe(0);
  });

  test('follows a growing file until its limit', async () => {
    const folder = folderWith({ 'app.log': SMALL_LOG });
    const child = startInquest('query app.log --json --follow -w level:error --limit 5'.split(' '), { cwd: folder });
    const indexes = [];
    for await (const line of createInterface({ input: child.stdout })) {
      if (indexes.push(JSON.parse(line).index) === 4) appendFileSync(join(folder, 'app.log'), SMALL_LOG);
    }
    expect(indexes).toEqual([9, 19, 29, 39, 49]);
  });

  test('prints what was written just before a rotation, then the new file', async () => {
    const path = join(folderWith({ 'app.log': SMALL_LOG }), 'app.log');
    const child = startInquest(['query', path, '--json', '--follow', '--limit', '42']);
    const messages = [];
    for await (const line of createInterface({ input: child.stdout })) {
      if (messages.push(JSON.parse(line).message) !== 40) continue;
      appendFileSync(path, jsonLines([{ msg: 'last of the old' }]));
      renameSync(path, `${path}.1`);
      appendFileSync(path, jsonLines([{ msg: 'first of the new' }, { msg: 'second of the new' }]));
    }
    expect(messages.slice(40)).toEqual(['last of the old', 'first of the new']);
  });

  test('follows a pipe to its end, an unfinished last line included', async () => {
    const child = startInquest(['query', '-', '--raw', '--follow']);
    child.stdin.write(SMALL_LOG);
    child.stdout.once('data', () => child.stdin.end('{"msg":"last"}'));
    expect(await text(child.stdout)).toBe(`${SMALL_LOG}{"msg":"last"}\n`);
  });
});

test('measures a field in each stretch of time', async () => {
  const records = [
    ['00:01', 'a', 1],
    ['01:00', 'a', '2s'],
    ['00:59', 'a', 3],
    ['00:30', 'b', 'none'],
  ];
  const log = jsonLines(records.map(([time, app, took]) => ({ time: `2026-03-01T10:${time}Z`, app, took })));
  const { json } = await inquest('query app.log --json --by minute,app --stats took'.split(' '), {
    cwd: folderWith({ 'app.log': log }),
  });
  expect(json[0].groups).toMatchObject([
    { value: ['2026-03-01T10:00:00.000Z', 'a'], count: 2, stats: { sum: 4, p50: 1, p90: 3 } },
    { value: ['2026-03-01T10:00:00.000Z', 'b'], count: 1, stats: { count: 0, max: null } },
    { value: ['2026-03-01T10:01:00.000Z', 'a'], count: 1, stats: { max: 2000 } },
  ]);
});

test.each([
  ['a missing file', 'info nope.log', 1, /no nope\.log/],
  ['an empty file', 'info empty.log', 1, /empty/],
  ['a binary file', 'info picture.log', 1, /binary|not text/],
  ['a bad filter', 'query app.log -w (level:error', 2, /\(level:error\n *\^/],
  ['an unknown field in a filter', 'query app.log -w servce:pay', 2, /Did you mean "service"/],
  ['an unknown field to group by', 'query app.log --by servce', 2, /Did you mean "service"/],
  ['an unknown zone', 'info app.log --tz Mars/Base', 2, /Mars\/Base/],
  ['bounds in the wrong order', 'query app.log --since 10:02 --until 10:00', 2, /is later than --until/],
  ['a time that is none', 'query app.log --since soon', 2, /"soon" is not a time/],
  ['a clock for no file', 'info app.log --file-tz db.log=UTC', 2, /No file "db.log".*app\.log/],
  ['an unknown format', 'query app.log --format jsnl', 2, /Did you mean "jsonl"/],
  ['an unknown format for a verb', 'run app.log --format jsnl --verb context', 2, /Did you mean "jsonl"/],
  ['an unknown option', 'query app.log --cont', 2, /Did you mean --count/],
  ['a mistyped command', 'qurey app.log', 2, /Did you mean "query"/],
  ['a filter in the place of a file', 'query app.log timeout', 2, /put -w before it/],
  ['one log to compare with nothing', 'diff app.log', 2, /Name a second log/],
  ['an expression that cannot be read', 'query app.log --extract (x', 2, /Unterminated group/],
  ['no log', 'query', 2, /missing required argument/],
])('names the cause of %s', async (_, line, status, message) => {
  expect(await run(line)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
});

test.each(['query -', 'ask why -'])('Ctrl-C during "%s" leaves no copy of the pipe', async (line) => {
  const TMPDIR = temporaryFolder();
  const child = startInquest(line.split(' '), { env: { TMPDIR } });
  child.stdin.write(SMALL_LOG);
  await expect.poll(() => readdirSync(TMPDIR, { recursive: true }).join(), { timeout: 20_000 }).toContain('bytes');
  child.kill('SIGINT');
  expect([(await once(child, 'close'))[0], readdirSync(TMPDIR)]).toEqual([130, []]);
});

test.each(['info', 'query', 'patterns'])('%s of a file starts without loading the schemas’ library', async (name) => {
  const hook = join(
    folderWith({ 'hook.cjs': "process.on('exit', () => console.error(Object.keys(require.cache).join('\\n')))" }),
    'hook.cjs',
  );
  const { stderr } = await inquest([name, 'app.log'], { cwd, env: { NODE_OPTIONS: `--require ${hook}` } });
  const loaded = stderr.trim().split('\n');
  expect(loaded).toContain(INQUEST);
  expect(loaded.filter((path) => readFileSync(path, 'utf8').includes('$ZodType'))).toEqual([]);
});

test('every command has help with an example', async () => {
  const { stdout } = await run('--help');
  const names = [...stdout.slice(stdout.indexOf('Commands:')).matchAll(/^ {2}(?!help|inquest)([a-z]+) /gm)].map(
    ([, name]) => name,
  );
  expect(names).toContain('query');
  for (const name of names) expect((await run(`${name} --help`)).stdout, name).toMatch(/Examples?:\n.*inquest/);
});

test('figures say how many values they leave out for not being numbers', async () => {
  const time = '2026-03-01T10:00:00Z';
  const folder = folderWith({
    'a.log': jsonLines([1, '2ms', 'n/a', null, undefined].map((v) => ({ time, k: 'a', v }))),
  });
  const lines = [
    'query a.log --stats v',
    'query a.log --stats v --by k',
    'query a.log --stats v --by hour',
    'run a.log --verb aggregate --input {"stats":"v"}',
  ];
  for (const { stdout, stderr } of await Promise.all(lines.map((line) => inquest(line.split(' '), { cwd: folder }))))
    expect(stdout + stderr).toContain('leave out 1 of 3 values');
});

test.each([
  ['text', '2026-03-01 10:00:00 ERROR Failed\r\n'],
  ['text with its message on a second line', 'Mar 01, 2026 10:00:00 AM a.B run\r\nSEVERE: Failed\r\n'],
  ['a container', '2026-03-01 10:00:00 ERROR Failed\n', WRAP.docker],
])('a stack trace in %s is printed with its record, once', async (_, header, wrap = (text) => text) => {
  const trace = 'a.OopsException: no\n\tat a.B.c(B.java:1)';
  const folder = folderWith({ 'a.log': wrap(`${header}${trace}\n`) });
  const [table, json, csv] = await Promise.all(
    [[], ['--json'], ['--csv']].map((form) => inquest(['query', 'a.log', ...form], { cwd: folder })),
  );
  expect(table.stdout).toMatch(/ERROR {2}Failed.*\n {4}a\.OopsException: no\n {8}at a\.B\.c\(B\.java:1\)\n$/);
  expect(json.json).toMatchObject([{ message: 'Failed', body: trace }]);
  expect(csv.stdout).toContain(`,"Failed\n${trace}",`);
});
