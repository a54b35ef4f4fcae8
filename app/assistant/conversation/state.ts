import type { ClaudeEventBody, SessionInfo } from '../../../protocol/claude-events.ts';
import type { ToolResult } from '../../../protocol/tools.ts';
import type { GrantedCall } from '../../verbs/grants.ts';
import type { Attachment, CallEntry, Decision, EntryOf, Risk } from '../transcript/entry.ts';
import type { Outgoing, Saved } from './saved.ts';
import type { Setup } from './setup.ts';

export type Body<Type extends ClaudeEventBody['type']> = Extract<ClaudeEventBody, { type: Type }>;

/** A call that waits for this window. */
export type Held = Body<'check' | 'verb'>;

/** What the user is asked about. It keeps its own input, whatever arrives meanwhile. */
export interface Ask {
  tool: string;
  verb: string | null;
  input: unknown;
  /** Completes "Claude asks to …". */
  action: string;
  consequence: string;
}

export type Verdict = Omit<Decision, 'turn'>;

/** What is to become of a call. With `grant`, letting it through also gives the verb its one grant. */
export type Ruling = { risk?: Risk } & (
  | { kind: 'pass'; grant?: boolean; verdict?: Verdict }
  | { kind: 'deny'; message: string; verdict: Verdict }
  | { kind: 'ask'; grant: boolean; ask: Ask }
);

export interface Prompt extends Ask {
  id: string;
  risk: Risk | null;
  /** When it came before the user. */
  shownAt: number | null;
  expiresAt: number | null;
}

export interface Request {
  held: Held;
  /** `working` while it is judged or its verb runs, and `sent` from our answer until it is settled. */
  phase: 'working' | 'asking' | 'sent';
  prompt: Prompt | null;
  /** How often it has been put to the user: a saved analysis asks for each step. */
  asked: number;
  grant: boolean;
}

export interface Offer {
  setup: Setup;
  status: 'asking' | 'later' | 'accepted';
}

export interface State extends Saved {
  /** Whether answers can reach the process now. */
  attached: boolean;
  session: SessionInfo | null;
  /** The model that answered last. */
  model: string | null;
  requests: Request[];
  offer: Offer | null;
  lastEventAt: number;
  /** When what Claude is doing last changed. */
  stepAt: number;
  /** The user chose to keep waiting through the present silence. */
  patient: boolean;
  retry: Body<'retry'> | null;
  rateLimit: Body<'rateLimit'> | null;
  context: Body<'context'> | null;
  unknownEvents: number;
  unknownCommands: string[];
  lastError: string | null;
  /** Why Details should open. */
  attention: string | null;
}

export function stateFrom(saved: Saved): State {
  return {
    ...saved,
    attached: false,
    session: null,
    model: null,
    requests: [],
    offer: null,
    lastEventAt: saved.updatedAt,
    stepAt: saved.updatedAt,
    patient: false,
    retry: null,
    rateLimit: null,
    context: null,
    unknownEvents: 0,
    unknownCommands: [],
    lastError: null,
    attention: null,
  };
}

export type Ran = Pick<CallEntry, 'result' | 'change' | 'logId' | 'marks'>;

export type Event =
  /** From the process. `seq` is null for what happens in the page itself, which is never replayed. */
  | { kind: 'heard'; seq: number | null; body: ClaudeEventBody }
  /** The window owns the conversation and has heard what it missed. */
  | { kind: 'attached'; session: SessionInfo | null; answering: boolean; waiting: Held[] }
  | { kind: 'detached' }
  | { kind: 'starting'; setup: Setup; note: string }
  | { kind: 'startFailed'; message: string | null; historyGone: boolean }
  | { kind: 'send'; messageId: string; text: string; attachments: Attachment[]; outgoing: Outgoing; inApp: boolean }
  | { kind: 'sendFailed'; messageId: string; message: string }
  | { kind: 'stop' }
  /** `why` completes "Claude Code was stopped because …". When `leaving` the conversation, only a cut answer is noted. */
  | { kind: 'end'; why: string; leaving?: boolean }
  | { kind: 'ruled'; requestId: string; ruling: Ruling }
  | { kind: 'shown'; promptId: string }
  | { kind: 'countdown'; promptId: string; expiresAt: number }
  | { kind: 'allow'; promptId: string }
  | { kind: 'deny'; promptId: string; reason?: string }
  /** The user's approval reached the process in time. */
  | { kind: 'accepted'; requestId: string }
  | { kind: 'ran'; requestId: string; ran: Ran }
  /** What the settings and the open project now call for, and whether the running folder is still confirmed. */
  | { kind: 'wanted'; setup: Setup | null; confirmed: boolean }
  | { kind: 'offerAnswered'; status: Offer['status'] }
  | { kind: 'keepFolder' }
  | { kind: 'keepWaiting' }
  | { kind: 'unknownCommand'; name: string }
  | { kind: 'note'; tone: EntryOf<'note'>['tone']; text: string }
  | { kind: 'rename'; title: string };

export type Effect =
  | { kind: 'send'; messageId: string; outgoing: Outgoing }
  | { kind: 'stop' }
  | { kind: 'end' }
  | { kind: 'restart'; setup: Setup }
  /** `reviewed` is the review that the same input has had already. */
  | { kind: 'judge'; check: Body<'check'>; reviewed: Risk | undefined }
  | { kind: 'showing'; requestId: string; promptId: string }
  | { kind: 'decide'; requestId: string; decision: 'pass' | 'allow' | 'deny'; message?: string }
  | { kind: 'grant'; call: GrantedCall }
  | { kind: 'dropGrants'; turn: string }
  /** With `again`, it had been started when the page was reloaded. */
  | { kind: 'run'; verb: Body<'verb'>; turn: string; again: boolean }
  /** Lets a running verb go on past the question that it asked. */
  | { kind: 'proceed'; requestId: string }
  | { kind: 'abort'; requestId: string }
  | { kind: 'answer'; requestId: string; result: ToolResult };
