// Only the fields named here leave the helper: no account, hook output or MCP header is among them.
import * as z from 'zod';
import type { ClaudeEventBody, SessionInfo } from '../../protocol/claude-events.ts';
import { BRIDGE_NAME, toolInput } from '../../protocol/tools.ts';
import type { Init, Plan } from './profile.ts';
import type { Frame } from './wire.ts';

const RESULT_CHARACTERS = 4000;

/** Known, and of no use to a window. */
const QUIET =
  /^(command_lifecycle|keep_alive|tool_progress|tool_use_summary|auth_status|prompt_suggestion|system\/(status|informational|ui_\w+|hook_(started|progress)|task_\w+|background_tasks_changed|session_state_changed|thinking_tokens|commands_changed))$/;

const text = z.string().catch('');
const count = z.number().catch(0);
const maybeText = z.string().nullable().default(null).catch(null);
const maybeNumber = z.number().nullable().catch(null);
const blocks = z.array(z.looseObject({ type: z.string() })).catch([]);

const message = z.object({ message: z.object({ content: blocks }), parent_tool_use_id: maybeText, error: maybeText });
const toolUse = z.object({ id: z.string(), name: z.string(), input: toolInput });
const toolResult = z.object({ tool_use_id: z.string(), is_error: z.boolean().catch(false) });
const streamed = z.object({
  parent_tool_use_id: maybeText,
  event: z.object({
    delta: z.object({ text }).catch({ text: '' }),
    content_block: z.object({ type: text }).catch({ type: '' }),
  }),
});
const denied = z.object({ tool_use_id: text, tool_name: text });
const epochSeconds = z.number().min(0).max(1e12).nullable().catch(null);
const rateLimit = z.object({ status: text, rateLimitType: maybeText, resetsAt: epochSeconds });
const retry = z.object({ attempt: count, max_retries: count, retry_delay_ms: count, error_status: maybeNumber });

export const resultFrame = z.object({
  subtype: text,
  is_error: z.boolean().catch(false),
  result: text,
  errors: z.array(z.string()).catch([]),
  terminal_reason: text,
  api_error_status: maybeNumber,
  total_cost_usd: count,
  duration_ms: count,
  user_message_uuids: z.array(z.string()).catch([]),
  origin: z.object({ kind: text }).catch({ kind: '' }),
});
export type TurnResult = z.infer<typeof resultFrame>;

const account = z.object({
  tokenSource: maybeText,
  apiKeySource: maybeText,
  apiProvider: maybeText.transform((name) => (name === 'firstParty' ? null : name)),
  subscriptionType: maybeText,
});
export const initializeReply = z.object({
  account: account.prefault({}),
  commands: z
    .array(z.object({ name: z.string(), description: text, source: text, builtin: z.boolean().catch(false) }))
    .transform((all) => all.flatMap(({ source, builtin, ...command }) => (source && !builtin ? command : [])))
    .catch([]),
  hooks_applied: z.boolean().default(true),
});

export const contextUsage = z.object({ totalTokens: z.number(), maxTokens: z.number() });
export const sessionUsage = z.object({ session: z.object({ total_cost_usd: z.number() }) });
export const replyEnd = z.object({ event: z.object({ type: z.literal('message_stop') }) });

export function describeSession(
  { claude, options, folder, sessionId, instructions, env, pathAdded }: Plan,
  reply: z.infer<typeof initializeReply>,
  init: Init,
  totalCostUsd: number,
): SessionInfo {
  return {
    sessionId,
    profile: options.profile,
    mode: options.mode,
    folder,
    model: init.model,
    cliVersion: claude.version,
    plan: reply.account.subscriptionType,
    apiKeySource: reply.account.apiKeySource,
    provider: reply.account.apiProvider,
    requestOrigin: URL.parse(env.ANTHROPIC_BASE_URL ?? '')?.origin ?? null,
    pathAdded,
    commands: reply.commands,
    servers: init.mcp_servers.map(({ name }) => name).filter((name) => name !== BRIDGE_NAME),
    instructions: instructions !== '',
    totalCostUsd,
  };
}

function resultText(content: unknown): string {
  const parts = blocks
    .parse(content)
    .map((block) => (block.type === 'text' ? text.parse(block.text) : `[${block.type}]`));
  const all = typeof content === 'string' ? content : parts.join('\n');
  return /^\w+:\S+ hook [\w ]*error: \[/.test(all) ? 'One of your hooks blocked this call.' : all;
}

function fromMessage(frame: Frame): ClaudeEventBody[] {
  const { message: body, parent_tool_use_id: parent, error } = message.parse(frame);
  // An API error poses as an answer. The result that follows reports it as what it is.
  if (error) return [];
  return body.content.flatMap((block): ClaudeEventBody[] => {
    if (block.type === 'text' && frame.type === 'assistant')
      return [{ type: 'text', text: text.parse(block.text), parent }];
    if (block.type === 'tool_use') {
      const { id, name, input } = toolUse.parse(block);
      return [{ type: 'toolUse', toolUseId: id, tool: name, input, parent }];
    }
    if (block.type !== 'tool_result') return [];
    const { tool_use_id: toolUseId, is_error: isError } = toolResult.parse(block);
    const all = resultText(block.content);
    return [
      { type: 'toolResult', toolUseId, isError, text: all.slice(0, RESULT_CHARACTERS), length: all.length, parent },
    ];
  });
}

/** The events that a frame stands for, other than a turn's start and end. Throws for a frame that it does not know. */
export function translate(frame: Frame): ClaudeEventBody[] {
  const kind = frame.type === 'system' ? `system/${frame.subtype}` : frame.type;
  switch (kind) {
    case 'assistant':
    case 'user':
      return fromMessage(frame);
    case 'stream_event': {
      const { event, parent_tool_use_id: parent } = streamed.parse(frame);
      if (parent) return [];
      if (event.content_block.type === 'thinking') return [{ type: 'thinking' }];
      return event.delta.text ? [{ type: 'delta', text: event.delta.text }] : [];
    }
    case 'rate_limit_event': {
      const { status, rateLimitType, resetsAt } = rateLimit.parse(frame.rate_limit_info);
      return [{ type: 'rateLimit', status, kind: rateLimitType, resetsAtMs: resetsAt && resetsAt * 1000 }];
    }
    case 'system/api_retry': {
      const { attempt, max_retries: maxRetries, retry_delay_ms: delayMs, error_status: status } = retry.parse(frame);
      return [{ type: 'retry', attempt, maxRetries, delayMs, status }];
    }
    case 'system/hook_response':
      return [{ type: 'hook', event: text.parse(frame.hook_event), outcome: text.parse(frame.outcome) }];
    case 'system/permission_denied': {
      const { tool_use_id: toolUseId, tool_name: tool } = denied.parse(frame);
      return [{ type: 'refused', toolUseId, tool, reason: 'rule' }];
    }
    case 'system/compact_boundary':
      return [{ type: 'compacted' }];
    case 'system/model_fallback':
      return [{ type: 'warning', message: 'The model was not available, so Claude Code tried another.' }];
    default:
      if (QUIET.test(kind)) return [];
      throw new Error(`Unknown frame ${kind}`);
  }
}
