import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { ClaudeEvent, ClaudeEventBody } from '../../protocol/claude-events.ts';
import type { StartOptions } from '../../protocol/claude.ts';
import { startHelper, temporaryFolder } from '../support/helper.ts';
import type { HelperOptions } from '../support/helper.ts';
import { startMockApi } from '../support/mock-api.ts';
import { connectWindow } from './window.ts';

export const eventually = <T>(read: () => T | Promise<T>) => vi.waitUntil(read, { timeout: 60_000, interval: 10 });

export function writeFiles(folder: string, files: Record<string, string | object>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

/** Deleted when the test ends. */
export function folderWith(files: Record<string, string | object> = {}) {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return writeFiles(folder, files);
}

export async function helperForTest(options?: HelperOptions) {
  const helper = await startHelper(options);
  onTestFinished(() => helper.stop());
  return helper;
}

/** The command lines of the running processes that hold this text. */
export const processesWith = (text: string) =>
  execFileSync('ps', ['-axww', '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .split('\n')
    .filter((line) => line.includes(text));

/** The files under a folder that hold this text. One that a running process deletes meanwhile is passed over. */
export function filesWith(text: string, folder: string) {
  const { stdout, error } = spawnSync('grep', ['-rlFs', '-D', 'skip', text, folder], { encoding: 'utf8' });
  if (error) throw error;
  return stdout.split('\n').filter(Boolean);
}

export async function openWindow(...args: Parameters<typeof connectWindow>) {
  const window = connectWindow(...args);
  onTestFinished(() => window.link.close());
  await eventually(() => window.link.state.get().status !== 'connecting');
  return window;
}

export type TestWindow = Awaited<ReturnType<typeof openWindow>>;
type Body<Type> = Extract<ClaudeEventBody, { type: Type }>;

export const ECHO_TOOL = {
  name: 'analyser_echo',
  description: 'Gives its input back.',
  inputSchema: { type: 'object' },
};

/** Drives one conversation as a window would. Unless `decide` says otherwise, it objects to nothing and allows nothing. */
export function converse({ link, files }: TestWindow, folder: string | null, conversation = randomUUID()) {
  const events: ClaudeEvent[] = [];
  const all = <Type extends ClaudeEventBody['type']>(type: Type, from = 0) =>
    events.slice(from).flatMap(({ body }) => (body.type === type ? [body as Body<Type>] : []));
  const chat = {
    conversation,
    events,
    all,
    decide: (_check: Body<'check'>): 'pass' | 'allow' | 'deny' | 'wait' => 'pass',
    answersVerbs: true,
    next: <Type extends ClaudeEventBody['type']>(type: Type, from = 0) => eventually(() => all(type, from)[0]),
    claim: (after = 0, takeOver = false) => link.request('conversation.claim', { conversation, after, takeOver }),
    async start(options: Partial<StartOptions> = {}) {
      await chat.claim();
      if (folder) await files.grant(folder, 'project');
      const { fingerprint } = await link.request('folder.inspect', { folder });
      const usual = { profile: 'safe', mode: 'default', note: 'A note for the test.' } as const;
      return link.request('claude.start', {
        ...usual,
        tools: [ECHO_TOOL],
        conversation,
        folder,
        fingerprint,
        ...options,
      });
    },
    send: (text: string, literal = false, messageId = randomUUID()) =>
      link.request('claude.send', { conversation, messageId, text, literal }),
    async ask(text: string, literal = false) {
      const from = events.length;
      await chat.send(text, literal);
      return chat.next('result', from);
    },
    stop: () => link.request('claude.stop', { conversation }),
    end: () => link.request('claude.end', { conversation }),
  };
  link.on('claude', (event) => {
    if (event.conversation !== conversation) return;
    events.push(event);
    const { body } = event;
    if (body.type === 'check') {
      const decision = chat.decide(body);
      if (decision === 'wait') return;
      link.request('claude.decide', { conversation, requestId: body.requestId, decision }).catch(() => {});
    } else if (body.type === 'verb' && chat.answersVerbs) {
      const result = { content: [{ type: 'text' as const, text: `echo ${JSON.stringify(body.input)}` }] };
      link.request('claude.answer', { conversation, requestId: body.requestId, result }).catch(() => {});
    }
  });
  return chat;
}

export interface Setting extends HelperOptions {
  folder?: Record<string, string | object>;
  inHome?: Record<string, string | object>;
  deadlines?: Record<string, number>;
}

/** The built helper, the pinned `claude`, a mock API, a project folder and a window. */
export async function hosting({ folder: inFolder, inHome, deadlines = {}, env, ...options }: Setting = {}) {
  const api = await startMockApi();
  onTestFinished(() => api.close());
  const home = folderWith(inHome);
  const folder = folderWith(inFolder);
  const helper = await helperForTest({
    home,
    env: { ...api.claudeEnv, INQUEST_DEADLINES: JSON.stringify(deadlines), ...env },
    ...options,
  });
  const window = await openWindow(helper.url);
  const sentToApi = () => api.requests.map(({ text }) => text).join('\n');
  return { api, home, folder, helper, window, link: window.link, chat: converse(window, folder), sentToApi };
}

export const hookOn = (event: string, command: string) => ({ [event]: [{ hooks: [{ type: 'command', command }] }] });
export const bash = (command: string) => ({ calls: [{ tool: 'Bash', input: { command } }] });
