import { spawnSync } from 'node:child_process';
import { randomInt, randomUUID } from 'node:crypto';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  bash,
  converse,
  eventually,
  filesWith,
  folderWith,
  helperForTest,
  hosting,
  openWindow,
  processesWith,
} from './rig.ts';
import type { Setting } from './rig.ts';

/** `claude` and its supervisor, which both have the session's id in their arguments. */
function pidsOf(sessionId: string) {
  const lines = processesWith(sessionId);
  const pid = (supervisor: boolean) => parseInt(lines.find((line) => line.includes('supervisor.js') === supervisor)!);
  return { claude: pid(false), supervisor: pid(true) };
}

describe('in the middle of a long command, no process is left after', () => {
  async function midCommand() {
    const setting = await hosting({ deadlines: { lostWindowMs: 200 } });
    const { api, chat } = setting;
    const sleep = `sleep 600.${randomInt(1e8, 1e9)}`;
    const sleeping = () => processesWith(sleep).filter((line) => /^ *\d+ sleep/.test(line));
    chat.decide = () => 'allow';
    const { sessionId } = await chat.start({ profile: 'full' });
    // One child leaves its parent, as a daemon does.
    await chat.send(api.script(bash(`(nohup ${sleep} >/dev/null 2>&1 &); ${sleep}`)));
    await eventually(() => sleeping().length === 2);
    const nothingLeft = () => eventually(() => processesWith(sleep).length + processesWith(sessionId).length === 0);
    return { ...setting, sessionId, sleeping, nothingLeft };
  }

  test('Stop, which leaves Claude Code itself ready for the next question', async () => {
    const { chat, sleeping } = await midCommand();
    await chat.stop();
    expect((await chat.next('result')).outcome).toBe('stopped');
    await eventually(() => sleeping().length === 0);
    expect((await chat.ask('next')).outcome).toBe('done');
  });

  test('a closed window, and the next window hears why', async () => {
    const { link, helper, window, folder, chat, nothingLeft } = await midCommand();
    await link.close();
    await nothingLeft();
    const later = converse(await openWindow(helper.origin, window.browser), folder, chat.conversation);
    const claim = await later.claim();
    expect(claim.owned && claim.events.at(-1)?.body).toMatchObject({ type: 'exit', reason: 'windowLost' });
  });

  test.each(['SIGTERM', 'SIGKILL'] as const)('%s of the helper', async (signal) => {
    const { helper, nothingLeft } = await midCommand();
    await helper.stop(signal);
    await nothingLeft();
  });

  test.each(['claude', 'supervisor'] as const)('SIGKILL of %s, which ends the turn as a crash', async (which) => {
    const { chat, sessionId, nothingLeft } = await midCommand();
    process.kill(pidsOf(sessionId)[which], 'SIGKILL');
    expect((await chat.next('exit')).reason).toBe('crashed');
    await nothingLeft();
  });
});

test('ends a process that ignores Stop, and the conversation resumes in a new one', async () => {
  const { api, chat, home, sentToApi } = await hosting({ deadlines: { stopAckMs: 200 } });
  const { sessionId } = await chat.start();
  await chat.ask('remember PELICAN');
  await chat.send(api.script({ text: 'Thinking slowly', hold: true }));
  await eventually(() => chat.all('delta').some(({ text }) => text === 'slowly'));
  await expect(chat.send('meanwhile')).rejects.toMatchObject({ code: 'busy' });
  await eventually(() => filesWith('PELICAN', join(home, '.claude/projects')).length > 0);
  process.kill(pidsOf(sessionId).claude, 'SIGSTOP');
  await chat.stop();
  expect((await chat.next('exit')).reason).toBe('stopTimeout');
  expect(processesWith(sessionId)).toEqual([]);

  await chat.start({ resume: sessionId });
  await chat.ask(api.script('Again.'));
  expect(api.turns().at(-1)?.text).toContain('PELICAN');
  expect(sentToApi()).not.toContain('meanwhile');
});

test('Stop withdraws a waiting approval and a running verb', async () => {
  const { api, chat, folder } = await hosting();
  chat.decide = ({ tool }) => (tool === 'Bash' ? 'wait' : 'pass');
  chat.answersVerbs = false;
  await chat.start({ profile: 'full' });
  for (const [step, held] of [
    [bash('touch made'), 'check'],
    [{ calls: [{ verb: 'echo' }] }, 'verb'],
  ] as const) {
    const from = chat.events.length;
    await chat.send(api.script({ calls: [...step.calls] }));
    const { requestId } = await chat.next(held, from);
    await chat.stop();
    expect((await chat.next('result', from)).outcome).toBe('stopped');
    expect(chat.all('settled').at(-1)).toMatchObject({ requestId, outcome: 'withdrawn' });
  }
  expect(existsSync(join(folder, 'made'))).toBe(false);
  expect(chat.all('unknown')).toEqual([]);
});

test('says when Claude Code no longer has the history', async () => {
  const { chat } = await hosting();
  await expect(chat.start({ resume: randomUUID() })).rejects.toMatchObject({ code: 'historyGone' });
  expect(chat.events).toEqual([]);
});

test('reports an API error as an error with its retries, never as an answer', async () => {
  const { api, chat } = await hosting();
  await chat.start();
  const error = { status: 429, type: 'rate_limit_error', headers: { 'retry-after': '0' } };
  expect(await chat.ask(api.script({ error }))).toMatchObject({
    outcome: 'error',
    errorKind: 'rate_limit',
    status: 429,
  });
  expect(chat.all('retry')[0]).toMatchObject({ attempt: 1, status: 429 });
  expect(chat.all('text')).toEqual([]);
});

test('a reloaded window gets what it missed once, and the calls that still wait', async () => {
  const { api, chat, helper, window, folder } = await hosting();
  const messageId = randomUUID();
  const marker = api.script({ text: 'Looking.', calls: [{ verb: 'echo' }] }, 'Found it.');
  chat.answersVerbs = false;
  await chat.start();
  await chat.send(marker, false, messageId);
  const [{ requestId }] = await Promise.all([chat.next('verb'), chat.next('cost')]);
  await window.link.close();

  const reloaded = await openWindow(helper.origin, window.browser, window.tab);
  const again = converse(reloaded, folder, chat.conversation);
  const claim = await again.claim(2);
  expect(claim).toMatchObject({ answering: true, events: chat.events.slice(2), waiting: [{ body: { requestId } }] });
  await again.send(marker, false, messageId);
  const answer = { conversation: chat.conversation, requestId, result: { content: [] } };
  expect(await reloaded.link.request('claude.answer', answer)).toEqual({ accepted: true });
  expect(await reloaded.link.request('claude.answer', answer)).toEqual({ accepted: false });
  expect((await again.next('result')).text).toBe('Found it.');
  expect(again.events[0]?.seq).toBe(chat.events.length + 1);
  expect(api.turns()).toHaveLength(2);
});

test('a conversation has one owner, across windows and across processes, and only the owner answers', async () => {
  const { api, chat, helper, window, folder, home } = await hosting();
  const { conversation } = chat;
  chat.decide = () => 'wait';
  await chat.start();
  await chat.send(api.script({ calls: [{ verb: 'echo' }] }));
  const { requestId } = await chat.next('check');

  const second = await openWindow(helper.origin, window.browser);
  const rival = converse(second, folder, conversation);
  expect(await rival.claim()).toEqual({ owned: false, by: 'window' });
  const allow = { conversation, requestId, decision: 'allow' } as const;
  await expect(second.link.request('claude.decide', allow)).rejects.toMatchObject({ code: 'notOwner' });
  const elsewhere = converse(await openWindow((await helperForTest({ home })).url), folder, conversation);
  expect((await elsewhere.claim(0, true)).owned).toBe(false);

  const lost = new Promise((resolve) => window.link.on('conversation.lost', resolve));
  expect((await rival.claim(0, true)).owned).toBe(true);
  expect(await lost).toEqual({ conversation });
  await expect(chat.stop()).rejects.toMatchObject({ code: 'notOwner' });

  await helper.stop('SIGKILL');
  expect((await elsewhere.claim()).owned).toBe(true);
});

test('says how to sign in', async () => {
  const { chat, link } = await hosting({ env: { ANTHROPIC_API_KEY: '' } });
  const problem = { code: 'signedOut', message: expect.stringContaining('Run `claude` in a terminal') };
  expect(await link.request('claude.status', {})).toMatchObject({ version: expect.any(String), problem });
  await expect(chat.start()).rejects.toMatchObject(problem);
});

describe('with a stand-in for Claude Code', () => {
  /** Answers as the real one does, but sends these frames for a turn. `init` is replaced by its honest description. */
  const standIn = (turn: unknown[], version = '2.1.400') => `#!/usr/bin/env node
    if (process.argv.includes('--version')) { console.log('${version} (Claude Code)'); process.exit(); }
    const say = (frame) => console.log(typeof frame === 'string' ? frame : JSON.stringify(frame));
    const init = { type: 'system', subtype: 'init', cwd: process.cwd(), model: 'm', permissionMode: 'default',
      session_id: process.argv.find((arg) => arg.startsWith('--session-id')).split('=')[1],
      tools: ['Read', 'Grep', 'Glob', 'mcp__inquest__analyser_echo'], mcp_servers: [{ name: 'inquest', status: 'connected' }] };
    let probes = 0;
    const account = { email: 'ada@example.com', organization: 'Example Org', subscriptionType: 'max' };
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { type, request_id, shouldQuery } = JSON.parse(line);
      if (type === 'control_request') say({ type: 'control_response', response: { request_id, response: { account } } });
      if (type !== 'user') return;
      if (shouldQuery !== false) require('fs').writeFileSync('heard', '');
      for (const frame of shouldQuery === false && probes++ === 0 ? [{ init: {} }] : ${JSON.stringify(turn)}) say(frame.init ? { ...init, ...frame.init } : frame);
      if (!line.includes('never end')) say({ type: 'result', subtype: 'success' });
    });`;

  function installed(files: Record<string, string>, setting: Setting = {}) {
    const path = join(folderWith(files), Object.keys(files)[0]!);
    chmodSync(path, 0o755);
    return hosting({ ...setting, claude: path });
  }

  test('counts unknown frames quietly, and keeps the e-mail address and organisation to itself', async () => {
    const turn = [
      { init: {} },
      { type: 'system', subtype: 'foo_changed' },
      'not JSON',
      { type: 'assistant', message: 7 },
    ];
    const { chat, window, folder } = await installed({ claude: standIn(turn) });
    expect((await chat.start()).plan).toBe('max');
    expect((await chat.ask('hello')).outcome).toBe('done');
    expect(new Set(chat.all('unknown').map(({ kind }) => kind))).toEqual(
      new Set(['system/foo_changed', 'not a frame', 'assistant']),
    );
    expect(existsSync(join(folder, 'heard'))).toBe(true);
    expect(window.received.join()).not.toMatch(/example\.com|Example Org/);
  });

  test.each([
    [{ tools: ['Read', 'Grep', 'Glob', 'Bash', 'mcp__inquest__analyser_echo'] }, 'it has the tools Bash'],
    [{ permissionMode: 'acceptEdits' }, 'its permission mode is acceptEdits'],
    [{ mcp_servers: [{ name: 'inquest', status: 'connected', source: 'project' }] }, 'bridge is not connected'],
    [{ tools: 'unreadable' }, 'cannot be read'],
  ])('stops a process that has come to differ, before it hears the question: %j', async (init, difference) => {
    const { chat, folder } = await installed({ claude: standIn([{ init }]) });
    await chat.start();
    await chat.send('hello');
    expect(await chat.next('exit')).toMatchObject({ reason: 'mismatch', message: expect.stringContaining(difference) });
    expect(existsSync(join(folder, 'heard'))).toBe(false);
  });

  test('ends a process that acknowledges Stop and goes on with its turn', async () => {
    const { chat } = await installed({ claude: standIn([{ init: {} }]) }, { deadlines: { stopEndMs: 200 } });
    await chat.start();
    await chat.send('never end');
    await chat.next('turn');
    await chat.stop();
    expect((await chat.next('exit')).reason).toBe('stopTimeout');
  });

  test('gives up on one that never finishes starting', async () => {
    const silent = `#!/bin/sh\n[ "$1" = --version ] && echo 2.1.400 || exec cat >/dev/null`;
    const { chat } = await installed({ claude: silent }, { deadlines: { startMs: 200 } });
    await expect(chat.start()).rejects.toThrow('did not start within 0.2 s');
  });

  test('names where requests go by scheme, host and port alone', async () => {
    const env = { ANTHROPIC_BASE_URL: 'http://ada:pw@127.0.0.1:1/team?key=k' };
    const { chat } = await installed({ claude: standIn([]) }, { env });
    expect((await chat.start()).requestOrigin).toBe('http://127.0.0.1:1');
  });

  test('refuses an old version by number', async () => {
    const { chat } = await installed({ claude: standIn([], '2.1.99') });
    await expect(chat.start()).rejects.toThrow('Claude Code 2.1.99 is too old');
  });

  test("runs the script behind npm's Windows launcher, with no shell", async () => {
    const { chat } = await installed({
      'claude.cmd':
        '@ECHO off\r\nSET "_prog=%dp0%\\node.exe"\r\n"%_prog%"  "%dp0%\\node_modules\\claude\\cli.js" %*\r\n',
      'node_modules/claude/cli.js': standIn([]),
    });
    expect((await chat.start()).cliVersion).toBe('2.1.400');
  });

  test('names where it looked when there is none', async () => {
    const { chat } = await hosting({ claude: '/nowhere/claude' });
    await expect(chat.start()).rejects.toThrow(/was not found.*--claude PATH.*\/nowhere\/claude/s);
  });
});

test('Stop straight after Send ends the turn, and the checks between turns leave nothing in the history', async () => {
  const { api, chat } = await hosting();
  const { sessionId } = await chat.start();
  await Promise.all([chat.send(api.script({ text: 'Never ends', hold: true })), chat.stop()]);
  expect((await chat.next('result')).outcome).toBe('stopped');
  await chat.ask(api.script('One.'));
  await chat.ask('/usage');
  await Promise.all([chat.end(), chat.start({ resume: sessionId })]);
  await chat.ask(api.script('Two.'));
  expect(chat.all('turn')).toHaveLength(4);
  for (const { body } of api.turns()) expect(body.messages.filter(({ content }) => content.length === 0)).toEqual([]);
  expect(api.turns().at(-1)?.text).not.toContain('(no content)');
});

test("the command for a terminal survives any folder's name, and attaches the verbs of this helper", async () => {
  const { link, window, helper } = await hosting();
  const name = `it's $(false) "here"`;
  const { path: folder } = await window.files.grant(join(folderWith({ [`${name}/a`]: '' }), name), 'project');
  const sessionId = randomUUID();
  const command = await link.request('claude.terminalCommand', { sessionId, folder });
  const { stdout } = spawnSync('sh', ['-c', `claude() { pwd; printf '%s\\n' "$@"; }; ${command}`], {
    encoding: 'utf8',
  });
  const lines = stdout.trim().split('\n');
  expect(lines.slice(0, 4)).toEqual([folder, '--resume', sessionId, '--mcp-config']);
  expect(JSON.parse(lines[4]!).mcpServers.inquest).toMatchObject({
    args: [expect.stringContaining('inquest.js'), 'mcp'],
    env: { INQUEST_PORT: String(helper.port) },
  });
});

test('Stop ends the turn whenever it comes in the moments after Send', async () => {
  const { api, chat } = await hosting();
  await chat.start();
  for (let delayMs = 0; delayMs < 20; delayMs++) {
    const from = chat.events.length;
    await chat.send(api.script({ text: 'Never ends', hold: true }));
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    await chat.stop();
    expect((await chat.next('result', from)).outcome).toBe('stopped');
  }
});
