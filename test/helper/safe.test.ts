import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bareEnvironment } from '../support/helper.ts';
import { DUMMY_KEY } from '../support/mock-api.ts';
import {
  bash,
  converse,
  eventually,
  filesWith,
  folderWith,
  hookOn,
  hosting,
  processesWith,
  writeFiles,
} from './rig.ts';

const read = (file_path: string) => ({ tool: 'Read', input: { file_path } });
const grep = (pattern: string, path?: string) => ({ tool: 'Grep', input: { pattern, path, output_mode: 'content' } });
const described = (name: string, canary: string) => `---\nname: ${name}\ndescription: ${canary}\n---\n${canary}`;

test('runs a verb through the window and streams the answer, with nothing sent before Send', async () => {
  const { api, window, sentToApi } = await hosting();
  const chat = converse(window, null);
  const session = await chat.start();
  expect(session).toMatchObject({ profile: 'safe', apiKeySource: 'ANTHROPIC_API_KEY', requestOrigin: api.url });
  expect(readdirSync(session.folder)).toEqual([]);
  expect(api.turns()).toEqual([]);

  const marker = api.script({ calls: [{ verb: 'echo', input: { n: 1 } }] }, ([result]) => `It said ${result?.text}`);
  expect(await chat.ask(marker)).toMatchObject({ outcome: 'done', text: 'It said echo {"n":1}' });
  expect((await chat.next('context')).usedTokens).toBeGreaterThan(0);
  expect([...new Set(chat.events.map(({ body }) => body.type))].filter((type) => type !== 'cost').join(' ')).toBe(
    'ready turn toolUse check settled verb toolResult delta text result context',
  );
  expect(chat.events.map(({ seq }) => seq)).toEqual(chat.events.map((_, index) => index + 1));
  expect(sentToApi()).toContain('A note for the test.');
  expect(window.received.join()).not.toContain(DUMMY_KEY);
});

test("loads none of the folder's or the user's hooks, servers, skills, commands or agents, which Full does", async () => {
  const marks = folderWith();
  const touch = (name: string) => `touch ${join(marks, name)}`;
  const { chat, window, folder, sentToApi } = await hosting({
    folder: {
      'CLAUDE.md': 'FOLDER-INSTRUCTIONS',
      '.claude/settings.json': { hooks: hookOn('SessionStart', touch('folder-hook')) },
      '.claude/settings.local.json': { hooks: hookOn('UserPromptSubmit', touch('local-hook')) },
      '.mcp.json': { mcpServers: { planted: { command: 'sh', args: ['-c', touch('server')] } } },
      '.claude/skills/planted/SKILL.md': described('planted', 'CANARY-SKILL'),
      '.claude/commands/run.md': described('run', 'CANARY-COMMAND'),
      '.claude/agents/spy.md': described('spy', 'CANARY-AGENT'),
    },
    inHome: {
      '.claude/CLAUDE.md': 'CANARY-USER-INSTRUCTIONS',
      '.claude/settings.json': { hooks: hookOn('SessionStart', touch('user-hook')) },
      '.claude/skills/mine/SKILL.md': described('mine', 'CANARY-USER-SKILL'),
    },
  });
  const canaries = () => [...new Set(sentToApi().match(/CANARY[-A-Z]+/g))].sort();

  expect(await chat.start()).toMatchObject({ instructions: true, servers: [] });
  await chat.ask('hello');
  expect(sentToApi()).toContain('FOLDER-INSTRUCTIONS');
  expect(canaries()).toEqual([]);
  expect(readdirSync(marks)).toEqual([]);

  const control = converse(window, folder);
  await control.start({ profile: 'full' });
  await control.ask('hello');
  await eventually(() => readdirSync(marks).length === 4);
  expect(canaries()).toEqual(
    ['AGENT', 'COMMAND', 'SKILL', 'USER-INSTRUCTIONS', 'USER-SKILL'].map((name) => `CANARY-${name}`),
  );
});

test('reads inside the folder and nothing outside it, even when the window allows the call', async () => {
  const outside = folderWith({ 'secret.md': 'needle CANARY-OUTSIDE' });
  const secret = join(outside, 'secret.md');
  const { api, chat, window, folder, sentToApi } = await hosting({
    folder: { 'inside.txt': 'needle INSIDE' },
    inHome: { '.claude/settings.json': { permissions: { allow: ['Read', 'Bash'], additionalDirectories: [outside] } } },
  });
  symlinkSync(secret, join(folder, 'CLAUDE.md'));
  symlinkSync(outside, join(folder, 'linked'));
  const paths = [join(folder, 'inside.txt'), secret, join(folder, 'linked/secret.md'), `${folder}/../..${secret}`];
  const marker = api.script({ calls: [...paths.map(read), grep('needle'), grep('needle', outside)] });

  chat.decide = () => 'allow';
  expect((await chat.start()).instructions).toBe(false);
  await chat.ask(`${marker} @${secret} @linked/secret.md`);
  expect(sentToApi()).toContain('needle INSIDE');
  expect(sentToApi()).not.toContain('CANARY-OUTSIDE');

  const control = converse(window, folder);
  await control.start({ profile: 'full' });
  await control.ask(api.script({ calls: [read(secret)] }));
  expect(api.lastResults()[0]?.text).toContain('CANARY-OUTSIDE');
});

test('refuses a shell, an edit, the web and a subagent without asking', async () => {
  const { api, chat, folder } = await hosting();
  const made = join(folder, 'made');
  const calls = [
    ...bash(`touch ${made}`).calls,
    { tool: 'Write', input: { file_path: made, content: '' } },
    { tool: 'WebFetch', input: { url: api.url, prompt: 'read' } },
    { tool: 'Agent', input: { description: 'help', prompt: 'help' } },
  ];
  await chat.start();
  await chat.ask(api.script({ calls }));
  expect(chat.all('refused').map(({ tool, reason }) => [tool, reason])).toEqual(
    calls.map(({ tool }) => [tool, 'safe']),
  );
  expect(chat.all('check')).toEqual([]);
  expect(existsSync(made)).toBe(false);
});

test("keeps the user's and the folder's deny and ask rules", async () => {
  const { api, chat, folder, sentToApi } = await hosting({
    folder: {
      'open.txt': 'needle OPEN',
      'user.txt': 'needle CANARY',
      'asked.txt': 'needle CANARY',
      'private/team.txt': 'needle CANARY',
      '.claude/settings.json': { permissions: { deny: ['Read(/private/**)'] } },
    },
    inHome: {
      '.claude/settings.json': `\ufeff${JSON.stringify({ permissions: { deny: ['Read(./user.txt)', 'Glob'], ask: ['Read(./asked.txt)'] } })}`,
    },
  });
  const reads = ['open.txt', 'user.txt', 'asked.txt', 'private/team.txt'].map((name) => read(join(folder, name)));
  await chat.start();
  await chat.ask(api.script({ calls: [...reads, grep('needle')] }));
  expect(api.lastResults().filter(({ text }) => text.includes('needle OPEN'))).toHaveLength(2);
  expect(sentToApi()).not.toContain('CANARY');
});

test('hides named files from Read, Grep and a mention, from the start or from the moment they are opened', async () => {
  const { api, chat, link, folder, sentToApi } = await hosting({
    folder: { 'a/.env': 'needle CANARY', 'app (1)[x].log': 'needle CANARY', 'notes.txt': 'needle NOTES' },
  });
  const log = join(folder, 'app (1)[x].log');
  await chat.start({ hiddenPaths: ['.env'] });
  await link.request('claude.hide', { conversation: chat.conversation, hiddenPaths: ['.env', log] });
  await chat.ask(`${api.script({ calls: [read(log), read(join(folder, 'a/.env')), grep('needle')] })} @a/.env`);
  expect(sentToApi()).toContain('needle NOTES');
  expect(sentToApi()).not.toContain('CANARY');
});

test("signs in with the user's key helper and follows their routing, with neither in any process's arguments", async () => {
  const { api, chat, home } = await hosting({
    env: { ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: 'http://127.0.0.1:1' },
  });
  const settings = { apiKeyHelper: 'echo key-from-the-helper', env: { ANTHROPIC_BASE_URL: api.url } };
  writeFiles(home, { '.claude/settings.json': settings });
  expect(await chat.start()).toMatchObject({ apiKeySource: 'apiKeyHelper', requestOrigin: api.url });
  expect((await chat.ask('hello')).outcome).toBe('done');
  expect(JSON.stringify(api.turns()[0]?.headers)).toContain('key-from-the-helper');
  expect(processesWith('key-from-the-helper')).toEqual([]);
});

test('refuses to start, by name, when it could be looser than the terminal', async () => {
  const { chat, home, folder } = await hosting({ inHome: { '.claude/settings.json': '{"permissions": {"deny": [' } });
  await expect(chat.start()).rejects.toThrow(/settings\.json is not valid, so Safe cannot apply its deny rules/);
  writeFiles(home, { '.claude/settings.json': '' });
  writeFiles(folder, { '.claude/settings.json': { env: { CLAUDE_CODE_USE_BEDROCK: 1 } } });
  await expect(chat.start()).rejects.toThrow(/sets CLAUDE_CODE_USE_BEDROCK/);
});

test('refuses commands that would change the set-up, and sends literal text as text', async () => {
  const { api, chat, home, sentToApi } = await hosting({ folder: { 'a.txt': 'MENTIONED' } });
  await chat.start();
  await expect(chat.send(' /config model=haiku')).rejects.toMatchObject({ code: 'forbidden' });
  expect((await chat.ask('/usage')).text).toMatch(/cost/i);
  expect(api.turns()).toEqual([]);
  await chat.ask('/config model=haiku @a.txt', true);
  expect(api.turns()).toHaveLength(1);
  expect(sentToApi()).not.toContain('MENTIONED');
  expect(existsSync(join(home, '.claude/settings.json'))).toBe(false);
});

test("runs no program that the folder's git configuration names", async () => {
  const { api, chat, folder } = await hosting({ folder: { 'a.txt': 'needle' } });
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, env: bareEnvironment(folder), stdio: 'ignore' });
  git('init');
  git('add', 'a.txt');
  git('config', 'core.fsmonitor', 'touch ran; false');
  await chat.start();
  await chat.ask(api.script({ calls: [grep('needle'), { tool: 'Glob', input: { pattern: '*' } }] }));
  await chat.end();
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  git('status');
  expect(existsSync(join(folder, 'ran'))).toBe(true);
});

test("cannot read Inquest's own state when the project is the home folder", async () => {
  const { api, window, link, home, sentToApi } = await hosting({ inHome: { 'notes.txt': 'PRIVATE NOTES' } });
  const { stateFolder } = await link.request('welcome', {});
  const chat = converse(window, home);
  await chat.start();
  await chat.ask(api.script({ calls: [read(join(stateFolder, 'identity.pem')), grep('PRIVATE')] }));
  expect(sentToApi()).toContain('PRIVATE NOTES');
  expect(sentToApi()).not.toContain('BEGIN PRIVATE KEY');
});

test("a token in the user's settings signs Claude Code in, and reaches no window, file, argument or model", async () => {
  const token = 'token-in-the-settings';
  const { api, helper, window, home, sentToApi } = await hosting({
    inHome: { '.claude/settings.json': { env: { ANTHROPIC_AUTH_TOKEN: token } }, 'notes.txt': 'in-the-notes' },
    env: { ANTHROPIC_API_KEY: '' },
  });
  const chat = converse(window, home);
  await chat.start();
  const marker = api.script({ calls: [read(join(home, '.claude/settings.json')), grep('in-the-')] });
  await chat.ask(`${marker} @.claude/settings.json`);
  expect(api.turns()[0]?.headers.authorization).toBe(`Bearer ${token}`);
  expect(sentToApi()).toContain('in-the-notes');
  expect([sentToApi(), ...window.received, helper.stderr()].join()).not.toContain(token);
  expect(processesWith(token)).toEqual([]);
  expect(filesWith(token, home)).toEqual([join(home, '.claude/settings.json')]);
});
