// The assistant as the window sees it: everything to show, already in words, and everything that the user can do.
// Unless it says otherwise, an action never rejects: what goes wrong appears in `notice`.
import type { ReadableAtom } from 'nanostores';
import type { Profile } from '../../protocol/claude-events.ts';
import type { AnalystSettings, DailyUsage } from '../review/analyst-settings.ts';
import type { KeyCheck } from '../review/anthropic.ts';
import type { StoredValue } from '../store/stored-value.ts';
import type { Citation } from './transcript/citations.ts';
import type { Attachment, CallEntry, CallResult, Entry, Risk } from './transcript/entry.ts';
import type { AssistantSettings, Locks, Mode } from './settings.ts';

/** Something that only the user can decide. All of its text is plain text. */
export interface Question {
  topic: 'trust' | 'full' | 'restart' | 'project' | 'handoff' | 'newChat' | 'freshCode';
  title: string;
  paragraphs: string[];
  /** Shown after the paragraphs. */
  path?: string;
  lists?: { heading: string; items: string[] }[];
  /** Text for the user to edit, which goes back with the answer. */
  draft?: string;
  /** From left to right. The last is the default: Enter, Escape and closing choose it. */
  choices: { id: string; label: string }[];
}

/** The call that is before the user. Invisible characters in its texts are already escapes. */
export interface Approval {
  /** Differs for each request. */
  id: string;
  sentence: string;
  consequence: string;
  /** Whose tool it is. */
  owner: string;
  /** The verb, when it is one of ours. */
  verb: string | null;
  /** The whole input, indented. Null when it is missing, and the call cannot be allowed. */
  input: string | null;
  inputLabel: string;
  /** To show under the input: that it has escapes, or why it cannot be allowed. */
  notes: string[];
  /** For a diff. */
  edits: { before: string; after: string }[];
  risk: Risk | null;
  /** In epoch milliseconds: when Allow once starts to work, and when silence denies (null for a moment at first). */
  wakesAt: number;
  expiresAt: number | null;
  /** How many more wait behind it. */
  waiting: number;
  /** False for an external client's call, which has no turn to stop. */
  canStop: boolean;
}

export interface Status {
  phase: 'idle' | 'starting' | 'ready' | 'answering' | 'stopping';
  /** Why Send would be refused now. */
  cannotSend: string | null;
  /** The Start button's label, when there is one to show. */
  start: string | null;
  /** Set when the conversation is open elsewhere and can only be read here; `takeOver` moves it from a window. */
  elsewhere: { text: string; canTakeOver: boolean } | null;
  /** The label of the chip that calls `askRestart`. */
  restartChip: string | null;
  /** Whether `terminalCommand` has something to resume. */
  resumable: boolean;
}

export interface Activity {
  /** Such as `Reading pool.ts`, `Needs your approval` or `Rate limited; try 2 of 10`. */
  text: string;
  /** From three seconds on. */
  elapsed: string | null;
  /** After a silent minute: show it with a button that calls `keepWaiting`. */
  cue: string | null;
}

export interface Fact {
  label: string;
  value: string;
}

export interface Header {
  conversationId: string;
  title: string;
  /** Such as `Safe` or `Full (plan)`: of the process if one runs, else of the settings. */
  profile: string;
  model: string | null;
  folder: { short: string; full: string } | null;
  /** Who pays, the provider, and what has been spent. */
  billing: string[];
  /** How full the context is, from 0 to 1. */
  contextShare: number | null;
  rateLimit: string | null;
  details: Fact[];
  /** Why Details opens by itself. */
  attention: string | null;
  /** For About this session: what is loaded, totals, and the warning against resuming elsewhere. */
  about: string[];
}

export interface DecisionRecord {
  tool: string;
  decision: string;
  who: string;
  turn: number;
}

/** Something of the user's that was handed to a model or an external client. */
export interface Sent extends CallResult {
  at: number;
  /** The tool, the attachment's label, or `risk review`. */
  what: string;
  to: string;
}

export interface ConversationSummary {
  id: string;
  title: string;
  updatedAt: number;
  turns: number;
  /** Around the first match, when searching. */
  excerpt?: string;
}

/** All of it works with the helper away. These reject with a message for the user. */
export interface History {
  /** Newest first. A search looks in titles, questions, answers, inputs and results. */
  list(search?: string): Promise<ConversationSummary[]>;
  rename(id: string, title: string): Promise<void>;
  delete(id: string): Promise<void>;
  export(id: string, format: 'markdown' | 'jsonl'): Promise<{ name: string; text: string }>;
  /** Takes an export in JSON lines, or the output of `inquest ask --json`. Gives the new conversation's id. */
  import(text: string): Promise<string>;
}

export interface ConfirmedFolder {
  path: string;
  profile: Profile;
  confirmedAt: number;
}

export interface Completion {
  /** Replaces the draft from `start` up to the caret. */
  text: string;
  start: number;
  label: string;
  detail: string;
}

export interface Assistant {
  readonly settings: ReadableAtom<AssistantSettings>;
  readonly locks: ReadableAtom<Locks>;
  /** Turning Full on asks first. From the chip or the dialog a change may be refused mid-answer; from Settings, never. */
  setMode(mode: Mode, from: 'chip' | 'settings'): Promise<void>;
  configure(change: Partial<Omit<AssistantSettings, 'mode'>>): Promise<void>;
  readonly confirmedFolders: ReadableAtom<ConfirmedFolder[]>;
  revoke(folder: ConfirmedFolder): Promise<void>;
  /** Claude's verdict. Pass `verdictUsage` through `usageToday`. */
  readonly verdictSettings: StoredValue<AnalystSettings>;
  readonly verdictUsage: ReadableAtom<DailyUsage>;
  checkKey(): Promise<KeyCheck>;

  readonly status: ReadableAtom<Status>;
  readonly header: ReadableAtom<Header>;
  readonly activity: ReadableAtom<Activity | null>;
  /** Why the latest action did nothing. The next action clears it. */
  readonly notice: ReadableAtom<string | null>;
  dismissNotice(): void;

  /** The latest entries. One that has not changed is the same object. */
  readonly entries: ReadableAtom<readonly Entry[]>;
  /** How many come before them. */
  readonly earlier: ReadableAtom<number>;
  showEarlier(): void;
  /** The words being streamed, which then become an entry. */
  readonly streaming: ReadableAtom<string>;

  /** What goes with the next question. Its text is masked as it is sent. */
  readonly attachments: ReadableAtom<Attachment[]>;
  attach(attachment: Attachment): void;
  detach(attachment: Attachment): void;
  /** True once the text is in the transcript; otherwise keep the draft. */
  send(text: string): Promise<boolean>;
  /** For the draft up to the caret: commands and `@` files. */
  complete(draft: string): Promise<Completion[]>;
  start(): Promise<void>;
  /** Denies what waits, then interrupts the turn or the start. */
  stop(): void;
  keepWaiting(): void;
  newChat(): Promise<void>;
  /** Shows a past conversation; Send or Start resumes it. */
  open(conversationId: string): Promise<void>;
  takeOver(): Promise<void>;
  askRestart(): void;
  /** Stops the process and gives the command to copy. */
  terminalCommand(): Promise<string | undefined>;
  /** Call it before opening, creating or closing a project, and go on only if it gives true. */
  beforeProjectSwitch(): Promise<boolean>;

  readonly approval: ReadableAtom<Approval | null>;
  allow(approvalId: string): void;
  /** `reason` takes the place of "denied by you", for when there is nobody to ask. */
  deny(approvalId: string, reason?: string): void;
  readonly question: ReadableAtom<Question | null>;
  answer(question: Question, choiceId: string, draft?: string): void;

  /** Checks text that matches `CITATION`, as it stands in an entry or, without one, in the words being streamed. */
  cite(written: string, entryId?: number): Citation | undefined;
  follow(citation: Citation): Promise<void>;
  /** For a call that has a `change`. */
  undo(call: CallEntry): Promise<void>;
  showAgain(call: CallEntry): Promise<void>;
  /** Oldest first: this conversation's, and what external clients got from this window. */
  sent(): Sent[];
  decisions(): DecisionRecord[];
  readonly history: History;

  /** Resolves once everything is stored. A process goes on running, for a reloaded page to find. */
  close(): Promise<void>;
}
