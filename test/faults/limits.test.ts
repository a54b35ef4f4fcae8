// Each limit is met by a real process that may use only so much memory and processor time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { MAX_NESTING, MIB, RUNAWAY_MS } from '../../app/log/limits.ts';
import { MAX_MESSAGE_BYTES } from '../../protocol/version.ts';
import { helperForTest, openWindow } from '../helper/rig.ts';
import { folderWith, jsonLines } from '../support/command-line.ts';
import { bareEnvironment, INQUEST, temporaryFolder } from '../support/helper.ts';
import { SMALL_LOG } from '../support/small-log.ts';
import { bomb, deepLog, hugeRecord, RUNAWAY, RUNAWAY_LOG } from './past-limits.ts';

const cwd = folderWith({
  'huge.log': hugeRecord(),
  'bomb.gz': bomb(),
  'deep.log': deepLog(),
  'small.log': SMALL_LOG,
  'runaway.log': RUNAWAY_LOG,
  '.inquest/project.json': JSON.stringify({
    version: 1,
    formats: [{ name: 'Mine', pattern: `(?<message>${RUNAWAY})` }],
  }),
});
afterAll(() => rmSync(cwd, { recursive: true }));

/** In KiB of writable memory, seconds of processor time, and blocks of any one file. */
const CAPS = 'ulimit -d 1000000; ulimit -t 40; ulimit -f 1000000';

async function capped(args: string[], stdin = '') {
  const home = temporaryFolder();
  const command = [process.execPath, '--max-old-space-size=192', INQUEST, ...args];
  const options = { cwd, env: { ...bareEnvironment(home), TMPDIR: home }, timeout: 110_000, killSignal: 9 };
  const child = spawn('sh', ['-c', `${CAPS}; exec "$@"`, 'sh', ...command], options);
  child.stdin.on('error', () => {}).end(stdin);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const left = readdirSync(home).filter((name) => !name.startsWith('.'));
  return { status, stdout, stderr, left };
}

/** Gives what each call was answered, in the order of the calls. */
async function overMcp(log: string, ...calls: [verb: string, input: object][]) {
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const requests = [
    { method: 'initialize', params: hello },
    ...calls.map(([verb, input]) => ({ method: 'tools/call', params: { name: `analyser_${verb}`, arguments: input } })),
  ];
  const stdin = jsonLines(requests.map((request, id) => ({ jsonrpc: '2.0', id, ...request })));
  const { stdout, ...end } = await capped(['mcp', log, '--approve', 'open'], stdin);
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const answers = calls.map((_, at) => replies.find(({ id }) => id === at + 1)?.result.content[0].text);
  return { ...end, answers, lastId: replies.at(-1).id };
}

test.each([
  ['huge.log', 'huge.log has a record of over 64 MiB, the limit'],
  ['bomb.gz', 'bomb.gz expands to more than 400 times its size'],
])('the command line refuses %s by name, and leaves no spool', async (name, message) => {
  expect(await capped(['query', name, '--count'])).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(message),
    left: [],
  });
});

test('an MCP client is told of a huge record', async () => {
  const { answers } = await overMcp('small.log', ['open', { log: join(cwd, 'huge.log') }]);
  expect(answers[0]).toContain('has a record of over 64 MiB');
});

describe.concurrent('a runaway expression is ended and refused by name', () => {
  const REFUSAL = `A regular expression ran for over ${RUNAWAY_MS / 1000} s`;

  test.each([
    ['a filter', ['query', 'runaway.log', '--count', '-w', `/${RUNAWAY}/`]],
    ['--extract', ['query', 'runaway.log', '--by', 'as', '--extract', `(?<as>${RUNAWAY})`]],
    ['a project’s format', ['run', 'runaway.log', '--project', '.', '--verb', 'read']],
  ])('in %s', async (_, args) => {
    expect(await capped(args)).toMatchObject({ status: 1, stderr: expect.stringContaining(REFUSAL) });
  });

  test('over MCP, which answers other calls meanwhile', async () => {
    const { answers, lastId } = await overMcp('runaway.log', ['read', { where: `/${RUNAWAY}/` }], ['read', {}]);
    expect(answers).toEqual([expect.stringContaining(REFUSAL), expect.stringContaining('"total":3')]);
    expect(lastId).toBe(1);
  });
});

test('what is nested too deeply stays text, on the command line and over MCP', async () => {
  const { status, stdout } = await capped(['query', 'deep.log', '--json']);
  const [object, list] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).fields);
  expect(status).toBe(0);
  expect(object[Array(MAX_NESTING).fill('a').join('.')]).toMatch(/^\{"a":\{"a":/);
  expect(list.a).toMatch(/^\[\[\[/);

  const { answers } = await overMcp('deep.log', ['read', {}], ['context', {}], ['aggregate', { groupBy: 'pattern' }]);
  expect(answers).toEqual([
    expect.stringContaining('"total":2'),
    expect.stringContaining('"records":2'),
    expect.stringContaining('nested'),
  ]);
});

test('a message of over 16 MiB is refused by name, by the window’s link and over MCP', async () => {
  const tooLong = 'x'.repeat(MAX_MESSAGE_BYTES);
  const { link } = await openWindow((await helperForTest({ env: { NODE_OPTIONS: '--max-old-space-size=192' } })).url);
  await expect(link.request('files.writeProject', { folder: cwd, text: tooLong })).rejects.toThrow('limited to 16 MiB');
  expect(link.state.get().status).toBe('connected');

  const { status, stderr } = await overMcp('small.log', ['read', { where: tooLong }]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`limited to ${MAX_MESSAGE_BYTES / MIB} MiB`)]);
});
