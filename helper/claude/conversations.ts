import { join } from 'node:path';
import type { claudeRequests } from '../../protocol/claude.ts';
import { Failure } from '../../protocol/failure.ts';
import { BRIDGE_NAME } from '../../protocol/tools.ts';
import type { Client, Handlers } from '../connection.ts';
import type { Grants } from '../files/grants.ts';
import { distFolder, scratchFolder } from '../install/folders.ts';
import { Conversation } from './conversation.ts';
import { inspectFolder } from './folder.ts';
import type { HeldCalls } from './held-calls.ts';
import { claudeStatus } from './locate.ts';

/** Conversations that nobody has open are kept for a window that comes back to hear how they ended. */
const MAX_UNOWNED = 20;
const ENDED = 'Claude Code was stopped.';

export interface Conversations {
  handlers: Handlers<keyof typeof claudeRequests>;
  anyRunning(): boolean;
  close(): Promise<void>;
}

/** For a POSIX shell or PowerShell. */
const quote = (word: string): string => `'${word.replaceAll("'", process.platform === 'win32' ? "''" : "'\\''")}'`;

function terminalCommand(sessionId: string, folder: string, port: number | undefined): string {
  const args = [join(distFolder, 'cli', 'inquest.js'), 'mcp'];
  const env = { INQUEST_PORT: port?.toString(), INQUEST_STATE_DIR: process.env.INQUEST_STATE_DIR };
  const servers = JSON.stringify({ mcpServers: { [BRIDGE_NAME]: { command: process.execPath, args, env } } });
  return `cd ${quote(folder)} && claude --resume ${sessionId} --mcp-config ${quote(servers)}`;
}

export function createConversations(grants: Grants, options: { claudePath?: string; port?: number }): Conversations {
  const all = new Map<string, Conversation>();
  const workingFolder = (folder: string | null): string => (folder === null ? scratchFolder() : grants.project(folder));

  function owned({ conversation: id }: { conversation: string }, client: Client): Conversation {
    const conversation = all.get(id);
    if (conversation?.owner === client) return conversation;
    throw new Failure('notOwner', 'This conversation is not open in this window. Open it here first.');
  }

  function find(id: string): Conversation {
    const conversation = all.get(id) ?? new Conversation(id);
    const unowned = [...all].filter(([, each]) => !each.owner && each !== conversation);
    for (const [oldest] of unowned.slice(0, -MAX_UNOWNED)) all.delete(oldest);
    all.set(id, conversation);
    return conversation;
  }

  const held = (params: { conversation: string }, client: Client): HeldCalls | undefined =>
    owned(params, client).session?.gate.held;

  return {
    handlers: {
      'claude.status': () => claudeStatus(options.claudePath),
      'folder.inspect': ({ folder }) => inspectFolder(workingFolder(folder)),
      'conversation.claim': ({ conversation, after, takeOver = false }, client) =>
        find(conversation).claim(client, after, takeOver),
      'conversation.release': (params, client) => owned(params, client).release('ended', ENDED),
      'claude.start': (params, client) => {
        const mode = params.profile === 'safe' ? 'default' : params.mode;
        return owned(params, client).start({ ...params, mode }, workingFolder(params.folder), options.claudePath);
      },
      'claude.send': (params, client) => owned(params, client).send(params.messageId, params.text, params.literal),
      'claude.stop': (params, client) => {
        const conversation = owned(params, client);
        return conversation.session?.info ? conversation.session.stop() : conversation.end('ended', ENDED);
      },
      'claude.end': (params, client) => owned(params, client).end('ended', ENDED),
      'claude.recheck': (params, client) => void owned(params, client).recheck(),
      'claude.hide': (params, client) => owned(params, client).session?.hide(params.hiddenPaths),
      'claude.showing': (params, client) => held(params, client)?.showing(params.requestId) ?? null,
      'claude.decide': (params, client) => ({
        accepted: held(params, client)?.decide(params.requestId, params.decision, params.message) ?? false,
      }),
      'claude.answer': (params, client) => ({
        accepted: held(params, client)?.answer(params.requestId, params.result) ?? false,
      }),
      'claude.terminalCommand': ({ sessionId, folder }) =>
        terminalCommand(sessionId, workingFolder(folder), options.port),
    },
    anyRunning: () => [...all.values()].some(({ session }) => session),
    async close() {
      const message = 'Claude Code was stopped because the helper exited.';
      await Promise.all([...all.values()].map((conversation) => conversation.release('ended', message)));
    },
  };
}
