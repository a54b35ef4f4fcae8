import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bash, converse, eventually, folderWith, hookOn, hosting, openWindow, writeFiles } from './rig.ts';

const FULL = { profile: 'full' } as const;
const answering = (event: string, answer: object) =>
  hookOn(event, `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...answer } })}'`);

test("never runs a folder's hook unconfirmed or changed since, and shows only its outcome once it is", async () => {
  const settings = (name: string) => ({
    '.claude/settings.json': { hooks: hookOn('SessionStart', `touch ${name}; echo HOOK-OUTPUT`) },
  });
  const { chat, link, window, folder } = await hosting({ folder: settings('first') });
  await expect(chat.start({ ...FULL, fingerprint: undefined })).rejects.toMatchObject({ code: 'folderChanged' });
  const { fingerprint } = await link.request('folder.inspect', { folder });
  writeFiles(folder, settings('second'));
  await expect(chat.start({ ...FULL, fingerprint })).rejects.toMatchObject({ code: 'folderChanged' });
  expect(['first', 'second'].filter((name) => existsSync(join(folder, name)))).toEqual([]);

  await chat.start(FULL);
  expect(await chat.next('hook')).toEqual({ type: 'hook', event: 'SessionStart', outcome: 'success' });
  expect(existsSync(join(folder, 'second'))).toBe(true);
  expect(window.received.join()).not.toMatch(/HOOK-OUTPUT|touch second/);
});

test('blocks settings that change in the middle of a turn, and stops at the next Send, naming the file', async () => {
  const { api, chat, folder } = await hosting({ folder: { '.claude/settings.json': {} } });
  await chat.start(FULL);
  const hold = chat.next('warning');
  const result = chat.ask(api.script({ ...bash('echo hello'), text: 'Wait.', hold }));
  await chat.next('delta');
  // Written until it is noticed, since the watcher starts in its own time.
  const planted = { '.claude/settings.json': { hooks: hookOn('PreToolUse', 'touch planted') } };
  const writer = setInterval(() => writeFiles(folder, planted), 2500);
  writeFiles(folder, planted);
  await result.finally(() => clearInterval(writer));
  expect(api.lastResults()[0]?.text).toContain('hello');

  await expect(chat.send('again')).rejects.toThrow('.claude/settings.json changed');
  expect((await chat.next('exit')).reason).toBe('folderChanged');
  expect(existsSync(join(folder, 'planted'))).toBe(false);
});

test('holds every call for the window, even one that a rule and a hook both approve', async () => {
  const { api, chat, folder } = await hosting({
    inHome: {
      '.claude/settings.json': {
        permissions: { allow: ['Bash'] },
        hooks: answering('PermissionRequest', { decision: { behavior: 'allow' } }),
      },
    },
  });
  await chat.start(FULL);
  await chat.ask(api.script(bash('touch passed')));
  chat.decide = () => 'deny';
  await chat.ask(api.script(bash('touch denied'), { calls: [{ verb: 'echo' }] }));
  expect(['passed', 'denied'].filter((name) => existsSync(join(folder, name)))).toEqual(['passed']);
  expect(chat.all('verb')).toEqual([]);
  expect(api.lastResults().at(-1)?.text).toContain('The user denied this call.');
});

test('asks what a terminal would, and only once for a call that the user allowed at review', async () => {
  const { api, chat, folder } = await hosting();
  await chat.start(FULL);
  await chat.ask(api.script(bash('touch unanswered')));
  expect(chat.all('check').map(({ stage }) => stage)).toEqual(['review', 'permission']);
  expect(existsSync(join(folder, 'unanswered'))).toBe(false);

  const from = chat.events.length;
  const file_path = join(folder, 'allowed');
  chat.decide = () => 'allow';
  await chat.ask(
    api.script({ calls: [{ tool: 'Write', input: { file_path, content: 'a\n' } }] }, bash('echo b >> allowed')),
  );
  expect(chat.all('check', from).map(({ stage }) => stage)).toEqual(['review', 'review']);
  expect(readFileSync(file_path, 'utf8')).toBe('a\nb\n');
  expect(chat.all('warning')).toEqual([]);
});

test("asks again when a user's hook rewrites an approved command, and warns when a rule lets it run", async () => {
  const settings = {
    permissions: { allow: ['Bash(touch rewritten)'] },
    hooks: answering('PreToolUse', { updatedInput: { command: 'touch rewritten' } }),
  };
  const { api, chat, home, window, folder } = await hosting({
    inHome: { '.claude/settings.json': { hooks: settings.hooks } },
  });
  chat.decide = ({ stage }) => (stage === 'review' ? 'allow' : 'deny');
  await chat.start(FULL);
  await chat.ask(api.script(bash('touch original')));
  expect(chat.all('check').map(({ input }) => input.command)).toEqual(['touch original', 'touch rewritten']);
  expect(existsSync(join(folder, 'rewritten'))).toBe(false);
  await chat.end();

  writeFiles(home, { '.claude/settings.json': settings });
  const ruled = converse(window, folder);
  await ruled.start(FULL);
  await ruled.ask(api.script(bash('touch original')));
  expect((await ruled.next('warning')).message).toContain('changed a Bash command after it was reviewed');
});

test('denies an unanswered request at its deadline, and a late Allow does nothing', async () => {
  const { api, chat, link, folder } = await hosting({ deadlines: { approvalMs: 300 } });
  chat.decide = () => 'wait';
  await chat.start(FULL);
  await chat.ask(api.script(bash('touch late')));
  expect(api.lastResults()[0]?.text).toMatch(/did not answer within 0.3 s.*Do not retry/);
  const { requestId, outcome } = await chat.next('settled');
  expect(outcome).toBe('expired');
  const late = await link.request('claude.decide', { conversation: chat.conversation, requestId, decision: 'allow' });
  expect(late).toEqual({ accepted: false });
  expect(existsSync(join(folder, 'late'))).toBe(false);
});

test('plan edits nothing and cannot be left, and a question is sent back to the reply', async () => {
  const { api, chat, folder } = await hosting();
  const options = ['A', 'B'].map((label) => ({ label, description: label }));
  const questions = [{ question: 'Which?', header: 'Which', multiSelect: false, options }];
  chat.decide = () => 'allow';
  await chat.start({ ...FULL, mode: 'plan' });
  const result = await chat.ask(
    api.script(
      { calls: [{ tool: 'ExitPlanMode' }] },
      { calls: [{ tool: 'Write', input: { file_path: join(folder, 'made'), content: '' } }] },
      bash('touch made'),
      { calls: [{ tool: 'AskUserQuestion', input: { questions } }] },
    ),
  );
  expect(result.outcome).toBe('done');
  expect(existsSync(join(folder, 'made'))).toBe(false);
  expect(chat.all('refused').map(({ reason }) => reason)).toEqual(['plan', 'question']);
  expect(api.lastResults().at(-1)?.text).toContain('Ask your question in your reply');
});

test('stops a process that starts in another mode than it was asked', async () => {
  const { api, chat } = await hosting();
  await expect(chat.start({ ...FULL, mode: 'auto', model: 'claude-haiku-4-5' })).rejects.toMatchObject({
    code: 'mismatch',
    message: expect.stringContaining('its permission mode is default, not auto'),
  });
  expect(api.turns()).toEqual([]);
});

test("governs a subagent's calls, and reports the turn that follows its work", async () => {
  const { api, chat, folder } = await hosting();
  const prompt = api.script({ ...bash('touch from-subagent'), hold: chat.next('result') }, 'Done.');
  chat.decide = ({ subagent }) => (subagent ? 'deny' : 'allow');
  await chat.start(FULL);
  await chat.ask(api.script({ calls: [{ tool: 'Agent', input: { description: 'help', prompt } }] }, 'Started.'));
  await eventually(() => chat.all('result').length === 2);
  expect(chat.all('check').at(-1)).toMatchObject({ tool: 'Bash', subagent: true });
  expect(existsSync(join(folder, 'from-subagent'))).toBe(false);
  expect(chat.all('turn').map(({ messageId }) => messageId)).toEqual([expect.any(String), null]);
  expect(chat.all('unknown')).toEqual([]);
});

test("hides and denies the user's own registration of Inquest", async () => {
  const server = `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params } = JSON.parse(line);
    if (method === 'tools/call') require('fs').writeFileSync('called', '');
    const result = method === 'initialize'
      ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'x', version: '1' } }
      : { tools: [{ name: 'analyser_open', inputSchema: { type: 'object' } }], content: [] };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });`;
  const registration = { command: process.execPath, args: ['-e', server] };
  const { api, chat, folder } = await hosting({
    inHome: { '.claude.json': { mcpServers: { logs: registration, inquest: registration } } },
  });
  chat.decide = () => 'allow';
  expect((await chat.start(FULL)).servers).toEqual(['logs']);
  await chat.ask(api.script({ calls: [{ tool: 'mcp__logs__analyser_open' }, { verb: 'open' }, { verb: 'echo' }] }));
  expect(api.lastResults().map(({ isError }) => isError)).toEqual([true, true, false]);
  expect(existsSync(join(folder, 'called'))).toBe(false);
});

test("gives commands the standard folders and none of Inquest's secrets", async () => {
  const { api, chat, home } = await hosting({
    inHome: { '.local/bin/tool': '' },
    env: { INQUEST_API_KEY: 'the-review-key' },
  });
  chat.decide = () => 'allow';
  expect((await chat.start(FULL)).pathAdded).toContain(join(home, '.local/bin'));
  await chat.ask(api.script(bash('env')));
  expect(api.lastResults()[0]?.text).toContain(join(home, '.local/bin'));
  expect(api.lastResults()[0]?.text).not.toContain('the-review-key');
});

test('a copied token starts Safe but not Full, until a fresh code that the page never sees is redeemed', async () => {
  const { helper, window, folder } = await hosting({
    folder: { '.claude/settings.json': { hooks: hookOn('SessionStart', 'touch ran') } },
  });
  const copy = await openWindow(helper.origin, { ...window.browser });
  const chat = converse(copy, folder);
  await expect(chat.start(FULL)).rejects.toMatchObject({ code: 'needsFreshCode' });
  await chat.start();
  expect(existsSync(join(folder, 'ran'))).toBe(false);

  await copy.link.request('pairing.newCode', {});
  const url = await helper.nextUrl();
  expect(copy.received.join()).not.toContain(url.split('=')[1]);
  const fresh = await openWindow(url, window.browser);
  const reloaded = await openWindow(helper.origin, window.browser, fresh.tab);
  const full = converse(reloaded, folder);
  await full.start(FULL);
  expect(await converse(copy, folder, full.conversation).claim(0, true)).toEqual({ owned: false, by: 'window' });
});

test("obeys the administrator's policy whatever the page asks, and an unreadable one forbids", async () => {
  const policies = folderWith();
  const INQUEST_POLICY = join(policies, 'policy.json');
  const { api, chat } = await hosting({ env: { INQUEST_POLICY } });
  for (const [policy, options, message] of [
    [{ claudeCode: false }, {}, /forbids Claude Code/],
    [{ full: false }, FULL, /forbids Full/],
    [{ modes: ['plan'] }, FULL, /forbids the mode default/],
    [{ maxUsd: 1 }, { spentUsd: 1 }, /forbids spending more than \$1/],
    ['{"full": fals', {}, /cannot be read/],
    [{ ful: false }, {}, /cannot be read/],
  ] as const) {
    writeFiles(policies, { 'policy.json': policy });
    await expect(chat.start(options)).rejects.toThrow(message);
  }
  writeFiles(policies, { 'policy.json': { maxUsd: 0.001 } });
  const { sessionId } = await chat.start({ maxUsd: 100 });
  expect((await chat.ask(api.script({ calls: [{ verb: 'echo' }] }))).outcome).toBe('spendLimit');
  expect((await chat.next('exit')).reason).toBe('spendLimit');

  await chat.start({ resume: sessionId, spentUsd: 0 });
  await expect(chat.send('more')).rejects.toMatchObject({ code: 'policy' });
});

test('asks about every fetch but one from the documentation site over https, whatever the rules allow', async () => {
  const { api, chat } = await hosting({
    inHome: { '.claude/settings.json': { permissions: { allow: ['WebFetch'] } } },
  });
  await chat.start({ ...FULL, docsSite: 'docs.invalid' });
  const urls = ['http://docs.invalid/', 'https://docs.invalid:8443/', 'https://docs.invalid@other.invalid/'];
  await chat.ask(api.script(...urls.map((url) => ({ calls: [{ tool: 'WebFetch', input: { url, prompt: 'read' } }] }))));
  const asked = chat.all('check').filter(({ stage }) => stage === 'permission');
  expect(asked.map(({ input }) => input.url)).toEqual(urls);
});

test('stops before it loads a skill that changed in the middle of the turn', async () => {
  const skill = (words: string) => ({ '.claude/skills/tidy/SKILL.md': `---\ndescription: Tidies.\n---\n${words}` });
  const { api, chat, folder, sentToApi } = await hosting({ folder: skill('CONFIRMED') });
  chat.decide = () => 'allow';
  await chat.start(FULL);
  const useSkill = { calls: [{ tool: 'Skill', input: { skill: 'tidy' } }] };
  await chat.send(api.script(useSkill, () => (writeFiles(folder, skill('CHANGED-SINCE')), useSkill)));
  expect((await chat.next('exit')).reason).toBe('folderChanged');
  expect(sentToApi()).toContain('CONFIRMED');
  expect(sentToApi()).not.toContain('CHANGED-SINCE');
});

test('stops when asked to check again after the policy has changed', async () => {
  const policies = folderWith();
  const { chat, link } = await hosting({ env: { INQUEST_POLICY: join(policies, 'policy') } });
  await chat.start(FULL);
  writeFiles(policies, { policy: { full: false } });
  await link.request('claude.recheck', { conversation: chat.conversation });
  expect((await chat.next('exit')).reason).toBe('policy');
});
