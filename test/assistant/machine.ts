// Drives the state machine by hand, with a clock that only the test moves.
import { newConversation } from '../../app/assistant/conversation/saved.ts';
import type { Setup } from '../../app/assistant/conversation/setup.ts';
import { type Event, type Ruling, stateFrom } from '../../app/assistant/conversation/state.ts';
import { step } from '../../app/assistant/conversation/step.ts';
import type { Entry } from '../../app/assistant/transcript/entry.ts';
import type { ClaudeEventBody, SessionInfo } from '../../protocol/claude-events.ts';

export const SAFE: Setup = { profile: 'safe', mode: 'default', folder: null, model: '', maxUsd: null, docsSite: '' };
export const FULL: Setup = { ...SAFE, profile: 'full', docsSite: 'docs.example' };
export const OPEN_TOOL = 'mcp__inquest__analyser_open';

export const SESSION: SessionInfo = {
  sessionId: 'session',
  profile: 'safe',
  mode: 'default',
  folder: '/scratch',
  model: 'a-model',
  cliVersion: '2.1.358',
  plan: null,
  apiKeySource: 'ANTHROPIC_API_KEY',
  provider: null,
  requestOrigin: null,
  pathAdded: [],
  commands: [],
  servers: [],
  instructions: false,
  totalCostUsd: 0,
};

export const sending = (messageId = 'message'): Event => ({
  kind: 'send',
  messageId,
  text: 'Why?',
  attachments: [],
  outgoing: { text: 'Why?', literal: false },
  inApp: false,
});

export const result = (more: object = {}): ClaudeEventBody => ({
  type: 'result',
  messageId: 'message',
  outcome: 'done',
  text: '',
  errorKind: null,
  status: null,
  totalCostUsd: 0,
  durationMs: 1,
  ...more,
});

export const asks = (input: unknown): Ruling => ({
  kind: 'ask',
  grant: true,
  ask: { tool: OPEN_TOOL, verb: 'open', input, action: 'open it', consequence: 'It opens.' },
});

/** A conversation whose process is ready. */
export function machine(setup = SAFE, session: Partial<SessionInfo> = {}) {
  const self = {
    now: 1000,
    state: stateFrom(newConversation('chat')),
    entries: [] as Entry[],
    on(event: Event) {
      const next = step(self.state, event, self.now);
      self.state = next.state;
      for (const entry of next.entries) self.entries[entry.id] = entry;
      return next.effects.filter(({ kind }) => kind !== 'dropGrants');
    },
    hear: (body: ClaudeEventBody) => self.on({ kind: 'heard', seq: self.state.seq + 1, body }),
    answering() {
      self.on(sending());
      self.hear({ type: 'turn', messageId: 'message', model: 'a-model' });
      return self;
    },
    /** Puts a call of `open` before the user, and gives its prompt's id. */
    asked(id: string, ruling = asks({ log: id })) {
      const call = { requestId: id, toolUseId: id, tool: OPEN_TOOL, input: { log: id } };
      self.hear({ type: 'check', stage: 'review', subagent: false, ...call });
      self.on({ kind: 'ruled', requestId: id, ruling });
      return `${id} 0`;
    },
    calls: () => self.entries.filter((entry) => entry.kind === 'call'),
    notes: () => self.entries.flatMap((entry) => (entry.kind === 'note' ? entry.text : [])),
  };
  self.on({ kind: 'attached', session: null, answering: false, waiting: [] });
  self.on({ kind: 'starting', setup, note: '' });
  self.hear({ type: 'ready', session: { ...SESSION, profile: setup.profile, mode: setup.mode, ...session } });
  return self;
}
