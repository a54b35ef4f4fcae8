import type { claudeRequests } from '../../protocol/claude.ts';
import { Failure } from '../../protocol/failure.ts';
import type { Client, Handlers } from '../connection.ts';
import type { Grants } from '../files/grants.ts';
import { scratchFolder } from '../install/folders.ts';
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

export const workingFolder = (grants: Grants, folder: string | null): string =>
  folder === null ? scratchFolder() : grants.project(folder);

export function createConversations(grants: Grants, claudePath: string | undefined): Conversations {
  const all = new Map<string, Conversation>();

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
      'claude.status': () => claudeStatus(claudePath),
      'folder.inspect': ({ folder }) => inspectFolder(workingFolder(grants, folder)),
      'conversation.claim': ({ conversation, after, takeOver = false }, client) =>
        find(conversation).claim(client, after, takeOver),
      'conversation.release': (params, client) => owned(params, client).release('ended', ENDED),
      'claude.start': (params, client) => {
        const mode = params.profile === 'safe' ? 'default' : params.mode;
        return owned(params, client).start({ ...params, mode }, workingFolder(grants, params.folder), claudePath);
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
    },
    anyRunning: () => [...all.values()].some(({ session }) => session),
    async close() {
      const message = 'Claude Code was stopped because the helper exited.';
      await Promise.all([...all.values()].map((conversation) => conversation.release('ended', message)));
    },
  };
}
