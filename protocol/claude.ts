import * as z from 'zod';
import { claudeEvent, profile, sessionInfo } from './claude-events.ts';
import { failureBody } from './failure-body.ts';
import { path } from './files.ts';
import { folderReport } from './folder.ts';
import { permissionMode } from './policy.ts';
import { tool, toolResult } from './tools.ts';

const conversation = z.string().regex(/^[\w-]{1,64}$/);
const held = { conversation, requestId: z.string() };
/** A folder granted as a project, or null for the scratch folder. */
export const folder = path.nullable();
/** Absolute paths, or names such as `.env` or `*.pem` at any depth, that Read, Grep and Glob are refused. */
const hiddenPaths = z.array(path).max(2000);

export const startOptions = z.strictObject({
  conversation,
  profile,
  /** `default` in Safe. */
  mode: permissionMode,
  model: z
    .string()
    .regex(/^\w[\w.:@/[\]-]{0,200}$/, 'Expected the name of a model')
    .optional(),
  folder,
  /** The one that the user confirmed. Full is not spawned without it. */
  fingerprint: z.string().optional(),
  /** The `sessionId` to continue, which must have had a turn. Without it a new session begins. */
  resume: z.uuid().optional(),
  /** The conversation's limit, and what it has spent in earlier processes. */
  maxUsd: z.number().positive().optional(),
  spentUsd: z.number().nonnegative().optional(),
  /** Added to the system prompt. */
  note: z.string().max(20_000),
  /** The verbs on offer in this profile and mode. */
  tools: z.array(tool).max(100),
  /** The host that Full may fetch from without asking. */
  docsSite: z.hostname().optional(),
  hiddenPaths: hiddenPaths.optional(),
});
export type StartOptions = z.infer<typeof startOptions>;

export const claudeStatus = z.strictObject({
  path: z.string().nullable(),
  version: z.string().nullable(),
  /** Why it cannot be started: not found, too old or signed out. */
  problem: failureBody.nullable(),
});
export type ClaudeStatus = z.infer<typeof claudeStatus>;

export const claim = z.discriminatedUnion('owned', [
  z.strictObject({ owned: z.literal(false), by: z.enum(['window', 'script']) }),
  z.strictObject({
    owned: z.literal(true),
    /** The process that runs now, if one does. */
    session: sessionInfo.nullable(),
    answering: z.boolean(),
    /** What happened after `after`. Later events arrive as they happen. */
    events: z.array(claudeEvent),
    /** The `check` and `verb` events that still wait for an answer, those before `after` included. */
    waiting: z.array(claudeEvent),
  }),
]);
export type Claim = z.infer<typeof claim>;

/** False when the request had already expired or been withdrawn, so that the answer did nothing. */
const accepted = z.strictObject({ accepted: z.boolean() });

export const claudeRequests = {
  'claude.status': { params: z.strictObject({}), result: claudeStatus },
  'folder.inspect': { params: z.strictObject({ folder }), result: folderReport },
  /**
   * Makes this connection the conversation's one owner, which every request below takes; repeat it on reconnecting.
   * `after` is the last `seq` seen, or 0. `takeOver` moves it from another window of the same browser.
   */
  'conversation.claim': {
    params: z.strictObject({ conversation, after: z.int().nonnegative(), takeOver: z.boolean().optional() }),
    result: claim,
  },
  /** Ends the process too. */
  'conversation.release': { params: z.strictObject({ conversation }), result: z.null() },
  /** Replies, after a `ready` event, once the process is verified. A start that fails leaves no process and no `exit`. */
  'claude.start': { params: startOptions, result: sessionInfo },
  /** A repeated `messageId` is ignored. `literal` switches off `/` and `@`, for text built from logs. */
  'claude.send': {
    params: z.strictObject({ conversation, messageId: z.uuid(), text: z.string().min(1), literal: z.boolean() }),
    result: z.null(),
  },
  /** Withdraws what waits and interrupts the turn. A `result` follows, or else an `exit` at the deadline. */
  'claude.stop': { params: z.strictObject({ conversation }), result: z.null() },
  /** Ends the process tree, or a start in progress, and replies when it is gone. */
  'claude.end': { params: z.strictObject({ conversation }), result: z.null() },
  /** Checks the fingerprint and the policy now, and ends the process on a difference. */
  'claude.recheck': { params: z.strictObject({ conversation }), result: z.null() },
  /** Replaces `hiddenPaths` in the running process. */
  'claude.hide': { params: z.strictObject({ conversation, hiddenPaths }), result: z.null() },
  /**
   * Says that a `check` or `verb` is now before the user: its countdown starts, once, and those queued behind it
   * outlast it. Null if it no longer waits. A `check` that is never shown expires too.
   */
  'claude.showing': { params: z.strictObject(held), result: z.strictObject({ expiresAt: z.number() }).nullable() },
  /**
   * `pass` has no objection at `review`, and denies at `permission`. `allow` is the user's own approval; on a `verb` it
   * only stops the countdown. `message` tells Claude why a call was denied.
   */
  'claude.decide': {
    params: z.strictObject({ ...held, decision: z.enum(['pass', 'allow', 'deny']), message: z.string().optional() }),
    result: accepted,
  },
  'claude.answer': { params: z.strictObject({ ...held, result: toolResult }), result: accepted },
};

export const claudeEvents = {
  claude: claudeEvent,
  /** Another window took the conversation over. */
  'conversation.lost': z.strictObject({ conversation }),
};
