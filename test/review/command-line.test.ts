import { execFile } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { folderWith, inquest, jsonLines, startInquest } from '../support/command-line.ts';
import { bareEnvironment, INQUEST, PINNED_CLAUDE, temporaryFolder } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { GITHUB_TOKEN, PRIVATE_KEY } from './planted-secrets.ts';

const call = (command: string) => ({ tool: 'Bash', input: { command }, cwd: '/home/ada/shop', home: '/home/ada' });

describe('inquest review', () => {
  test('answers each line', async () => {
    const { status, json } = await inquest(['review', '--json'], {
      stdin: `\ufeff${jsonLines([call('ls'), call('git stash clear')])}\r\n`,
    });
    expect([status, json]).toMatchObject([
      0,
      [
        { level: 'low', rules: [] },
        { level: 'high', rules: ['git.discard'] },
      ],
    ]);
  });

  test('names a bad line, keeps in step and fails', async () => {
    const { status, stdout, stderr } = await inquest(['review'], { stdin: `ls\n${jsonLines([call('ls')])}` });
    expect(status).toBe(1);
    expect(stderr).toContain('Line 1 is not a call');
    expect(stdout.match(/^\w+/gm)).toEqual(['high', 'low']);
  });
});

describe('inquest review --hook', () => {
  const answer = async (stdin: string) => (await inquest(['review', '--hook'], { stdin })).json[0];
  const event = (cwd: string, command: string) =>
    JSON.stringify({ hook_event_name: 'PreToolUse', cwd, tool_name: 'Bash', tool_input: { command } });

  test('says nothing, asks or denies, and follows links', async () => {
    const cwd = folderWith({ '.env': 'A=1' });
    symlinkSync('.env', join(cwd, 'notes'));
    expect(await answer(event(cwd, 'ls'))).toEqual({});
    expect((await answer(event(cwd, 'cat notes'))).hookSpecificOutput).toMatchObject({
      hookEventName: 'PreToolUse',
      permissionDecision: 'ask',
    });
    expect((await answer(event(cwd, 'touch a > .mcp.json'))).hookSpecificOutput.permissionDecision).toBe('deny');
    symlinkSync('.mcp.json', join(cwd, 'not-yet'));
    expect((await answer(event(cwd, 'echo x > not-yet'))).hookSpecificOutput.permissionDecision).toBe('deny');
  });

  test('denies when it cannot read the event', async () => {
    expect((await answer('{')).hookSpecificOutput.permissionDecision).toBe('deny');
  });

  test('stops a call in the real Claude Code that an allow rule covers', async () => {
    const api = await startMockApi();
    onTestFinished(() => api.close());
    const hooks = {
      PreToolUse: [{ matcher: '*', hooks: [{ type: 'command', command: `node "${INQUEST}" review --hook` }] }],
    };
    const home = folderWith({
      '.claude/settings.json': JSON.stringify({ hooks, permissions: { allow: ['Bash'] } }),
      'shop/.env': 'A=dummy-value',
    });
    const cwd = join(home, 'shop');
    const marker = api.script({ calls: [call('cat .env')] }, { calls: [call('touch ran')] }, 'Done.');
    const run = promisify(execFile)(PINNED_CLAUDE, ['-p', marker, '--permission-mode', 'default'], {
      cwd,
      env: { ...bareEnvironment(home), ...api.claudeEnv },
    });
    run.child.stdin.end();
    await run;
    expect(api.lastResults()).toMatchObject([
      { isError: true, text: expect.stringContaining('credentials.read') },
      { isError: false },
    ]);
    expect(existsSync(join(cwd, 'ran'))).toBe(true);
  });
});

describe('inquest redact', () => {
  test('masks under one key for each install, and leaves other bytes as they were', async () => {
    const home = temporaryFolder();
    const placeholder = (await inquest(['redact'], { home, stdin: GITHUB_TOKEN })).stdout;
    const around = (middle: string) =>
      Buffer.concat([Buffer.from('\ufeffvoilà\r\n'), Buffer.from([0xff, 0, 0x20]), Buffer.from(`${middle} é`)]);
    const child = startInquest(['redact'], { home });
    child.stdin.end(around(GITHUB_TOKEN));
    expect(placeholder).toMatch(/^\[TOKEN_\w{10}\]$/);
    expect(await buffer(child.stdout)).toEqual(around(placeholder));
    expect((await inquest(['redact'], { stdin: GITHUB_TOKEN })).stdout).not.toBe(placeholder);
  });

  test('masks private keys that straddle reads', async () => {
    const { stdout } = await inquest(['redact'], { stdin: `${PRIVATE_KEY}\n`.repeat(500) });
    expect(stdout).toMatch(/^(\[PRIVATE_KEY_\w{10}\]\n)\1{499}$/);
  });

  test('masks personal data on request', async () => {
    expect((await inquest(['redact', '--personal-data'], { stdin: 'to ada@example.com' })).stdout).toMatch(
      /^to \[EMAIL_/,
    );
  });

  test.each([
    ['compressed', gzipSync(GITHUB_TOKEN)],
    ['UTF-16', Buffer.from(GITHUB_TOKEN, 'utf16le')],
  ])('refuses %s input, in which it would see no secret', async (problem, stdin) => {
    expect(await inquest(['redact'], { stdin })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(problem),
    });
  });
});
