import * as z from 'zod';
import { permissionMode } from './policy.ts';
import { toolInput } from './tools.ts';

export const profile = z.enum(['safe', 'full']);
export type Profile = z.infer<typeof profile>;

/** A process that has been verified. It holds no e-mail address, organisation or header. */
export const sessionInfo = z.strictObject({
  sessionId: z.string(),
  profile,
  mode: permissionMode,
  folder: z.string(),
  model: z.string(),
  cliVersion: z.string(),
  /** The subscription that pays, if one does. */
  plan: z.string().nullable(),
  apiKeySource: z.string().nullable(),
  /** Null for Anthropic's own API. */
  provider: z.string().nullable(),
  /** Scheme, host and port, when requests go somewhere other than the default. */
  requestOrigin: z.string().nullable(),
  pathAdded: z.array(z.string()),
  /** The user's, the folder's and plugins' skills and commands, and none of Claude Code's own. */
  commands: z.array(z.strictObject({ name: z.string(), description: z.string() })),
  /** MCP servers other than the bridge. */
  servers: z.array(z.string()),
  /** Whether the folder has a CLAUDE.md that Claude was given. */
  instructions: z.boolean(),
  /** The running total before the first turn. */
  totalCostUsd: z.number(),
});
export type SessionInfo = z.infer<typeof sessionInfo>;

export const exitReason = z.enum([
  /** The window asked. */
  'ended',
  'crashed',
  'stopTimeout',
  'windowLost',
  'mismatch',
  'folderChanged',
  'policy',
  'spendLimit',
]);
export type ExitReason = z.infer<typeof exitReason>;

/** The tool call of the subagent that this belongs to; null in the main conversation. */
const parent = z.string().nullable();
const call = { toolUseId: z.string(), tool: z.string() };

const body = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape, z.core.$strict> =>
  z.strictObject({ type: z.literal(type), ...shape });

export const claudeEventBody = z.discriminatedUnion('type', [
  body('ready', { session: sessionInfo }),
  /** A turn began: the user's message, or one that a background task started (null). */
  body('turn', { messageId: z.string().nullable(), model: z.string() }),
  /** Words being streamed. The `text` that follows holds them all. */
  body('delta', { text: z.string() }),
  body('thinking', {}),
  body('text', { text: z.string(), parent }),
  body('toolUse', { ...call, input: toolInput, parent }),
  /** `text` is the start of the result, and `length` the length of all of it. */
  body('toolResult', { toolUseId: z.string(), isError: z.boolean(), text: z.string(), length: z.int(), parent }),
  /**
   * A call held until `claude.decide`. Every call stops at `review`. It stops again at `permission` if Claude Code
   * would ask in a terminal, unless the same input was allowed at `review`.
   */
  body('check', {
    ...call,
    requestId: z.string(),
    stage: z.enum(['review', 'permission']),
    input: toolInput,
    subagent: z.boolean(),
  }),
  /** A call of one of our tools, by its own name (`analyser_read`), held until `claude.answer`. */
  body('verb', { ...call, requestId: z.string(), input: toolInput }),
  /** Each `check` and `verb` gets exactly one of these. */
  body('settled', {
    requestId: z.string(),
    toolUseId: z.string(),
    outcome: z.enum(['passed', 'allowed', 'denied', 'answered', 'expired', 'withdrawn']),
  }),
  /** A call denied without asking, by the helper or by Claude Code's own rules. */
  body('refused', { ...call, reason: z.enum(['safe', 'plan', 'question', 'ownRegistration', 'rule']) }),
  body('hook', { event: z.string(), outcome: z.string() }),
  body('retry', { attempt: z.number(), maxRetries: z.number(), delayMs: z.number(), status: z.number().nullable() }),
  body('rateLimit', { status: z.string(), kind: z.string().nullable(), resetsAtMs: z.number().nullable() }),
  body('compacted', {}),
  body('context', { usedTokens: z.number(), maxTokens: z.number() }),
  /** The running total in the middle of a turn, which may never get its `result`. */
  body('cost', { totalCostUsd: z.number() }),
  body('result', {
    messageId: z.string().nullable(),
    outcome: z.enum(['done', 'stopped', 'error', 'spendLimit']),
    /** The last words, a slash command's output, or what went wrong. */
    text: z.string(),
    /** Claude Code's name for an API error, such as `rate_limit` or `authentication_failed`. */
    errorKind: z.string().nullable(),
    status: z.number().nullable(),
    totalCostUsd: z.number(),
    durationMs: z.number(),
  }),
  /** A frame that this version does not know, to be counted. */
  body('unknown', { kind: z.string() }),
  body('warning', { message: z.string() }),
  /** Always a process's last event, sent once none of its tree is left. */
  body('exit', { reason: exitReason, message: z.string() }),
]);
export type ClaudeEventBody = z.infer<typeof claudeEventBody>;

/** Numbered through a conversation, across its processes. `at` is in epoch milliseconds. */
export const claudeEvent = z.strictObject({
  conversation: z.string(),
  seq: z.int(),
  at: z.number(),
  body: claudeEventBody,
});
export type ClaudeEvent = z.infer<typeof claudeEvent>;
