import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { ClaudeEventBody } from '../../protocol/claude-events.ts';
import type { StartOptions } from '../../protocol/claude.ts';
import { BRIDGE_PREFIX, toolInput, type ToolResult } from '../../protocol/tools.ts';
import { errorResult, type ToolCall } from '../tool-server.ts';
import { HeldCalls, type Answer, type Emit } from './held-calls.ts';
import { isOlder } from './locate.ts';
import { SAFE_TOOLS, isOwnRegistration } from './profile.ts';
import type { ControlRequest } from './wire.ts';

type Reason = Exclude<Extract<ClaudeEventBody, { type: 'refused' }>['reason'], 'rule'>;

const REFUSALS: Record<Reason, string> = {
  safe: "This is not allowed in Inquest's Safe profile. Use the analyser tools, or tell the user what you need.",
  plan: 'Plan mode changes nothing. Describe the step in your reply instead.',
  question: 'Ask your question in your reply; the user answers in the conversation.',
  ownRegistration: `That server is not bound to this window. Use the ${BRIDGE_PREFIX} tools.`,
};

/** Requests queue behind the dialog, and our own deadline denies them long before this. */
const HOOK_TIMEOUT_S = 3600;

/** The oldest that is known to have the hook for a shell line in a skill. */
const SKILL_SHELL_VERSION = '2.1.358';

const hook = (id: string, matcher?: string): object[] => [
  { matcher, hookCallbackIds: [id], timeout: HOOK_TIMEOUT_S, onFailure: 'block' },
];
export const hooksFor = (version: string): object => ({
  PreToolUse: hook('review'),
  PostToolUse: hook('afterwards', 'Bash'),
  ConfigChange: hook('reload'),
  ...(isOlder(version, SKILL_SHELL_VERSION) ? {} : { PreSkillShellCommand: hook('skillShell') }),
});

const toolCall = z
  .object({ tool_name: z.string(), tool_use_id: z.string(), agent_id: z.string().optional(), tool_input: toolInput })
  .transform(({ tool_name: tool, tool_use_id: toolUseId, agent_id, tool_input: input }) => ({
    toolUseId,
    tool,
    input,
    subagent: Boolean(agent_id),
  }));
type Call = z.infer<typeof toolCall>;

const notTheFolders = z.object({ source: z.enum(['user_settings', 'policy_settings']) });

const denial = (answer: Answer): string | undefined => ('message' in answer ? answer.message : undefined);

/** Every tool call stops here. An error on the way is a denial, because Claude Code may run a call whose hook failed. */
export class CallGate {
  readonly held: HeldCalls;
  /** While the turn is being stopped or the process ended, nothing new is asked. */
  closed = false;
  readonly #options: StartOptions;
  readonly #emit: Emit;
  /** The calls that got past review and have no result yet. */
  readonly #running = new Map<string, Call & { approved: boolean }>();

  constructor(options: StartOptions, emit: Emit) {
    this.#options = options;
    this.#emit = emit;
    this.held = new HeldCalls(emit);
  }

  /** Answers a hook, or Claude Code's question whether a call may run. */
  async answer(request: ControlRequest, withdrawn: AbortSignal): Promise<object> {
    switch (request.subtype === 'hook_callback' ? request.callback_id : request.subtype) {
      case 'review':
        return this.#review(request.input, withdrawn);
      case 'skillShell':
        return this.#skillShell(request.input, withdrawn);
      case 'can_use_tool':
        return this.#permission(request, withdrawn);
      case 'afterwards':
        return this.#afterwards(request.input);
      case 'reload':
        return this.#reload(request.input);
      default:
        throw new Error(`Inquest does not answer ${request.subtype}.`);
    }
  }

  #refusal(tool: string, stage: 'review' | 'permission'): Reason | undefined {
    const { profile, mode } = this.#options;
    if (tool === 'AskUserQuestion') return 'question';
    if (isOwnRegistration(tool)) return 'ownRegistration';
    if (stage === 'permission' && profile === 'safe') return 'safe';
    if (stage === 'permission' && mode === 'plan' && tool !== 'WebFetch') return 'plan';
    return profile === 'safe' && !SAFE_TOOLS.includes(tool) && !tool.startsWith(BRIDGE_PREFIX) ? 'safe' : undefined;
  }

  /** Gives the reason to deny the call, if there is one. */
  async #check(call: Call, stage: 'review' | 'permission', withdrawn: AbortSignal): Promise<string | undefined> {
    const { toolUseId, tool, input, subagent } = call;
    if (this.closed) return 'The user stopped the turn.';
    const reason = this.#refusal(tool, stage);
    if (reason) {
      this.#emit({ type: 'refused', toolUseId, tool, reason });
      return REFUSALS[reason];
    }
    const earlier = this.#running.get(toolUseId);
    const same = earlier?.tool === tool && isDeepStrictEqual(earlier.input, input);
    if (stage === 'permission' && same && earlier.approved) return undefined;
    const answer = await this.held.hold(
      { type: 'check', requestId: randomUUID(), stage, ...call },
      subagent,
      withdrawn,
    );
    if (denial(answer) === undefined) this.#running.set(toolUseId, { ...call, approved: answer.outcome === 'allowed' });
    return answer.outcome === 'passed' && this.#isOtherFetch(call)
      ? this.#check(call, 'permission', withdrawn)
      : denial(answer);
  }

  /** Claude Code has a list of its own of sites that it fetches without asking. */
  #isOtherFetch({ tool, input }: Call): boolean {
    const { docsSite } = this.#options;
    return (
      tool === 'WebFetch' && !(docsSite && URL.parse(String(input.url))?.origin === `https://${docsSite.toLowerCase()}`)
    );
  }

  /** Never answers `allow`, which would skip Claude Code's own question and the check of auto mode. */
  async #review(received: unknown, withdrawn: AbortSignal): Promise<object> {
    const reason = await toolCall
      .parseAsync(received)
      .then((call) => this.#check(call, 'review', withdrawn))
      .catch(() => 'Inquest could not read this call, so it was denied.');
    if (reason === undefined) return {};
    const decision = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
    return { hookSpecificOutput: decision };
  }

  /** A shell line in a skill is run as the skill loads, with no call of the model's, and so gets no result of its own. */
  async #skillShell(received: unknown, withdrawn: AbortSignal): Promise<object> {
    const call = toolCall.parse(received);
    const reason = await this.#check(call, 'review', withdrawn);
    const text = reason ?? 'This line of a skill was passed on to Claude Code.';
    const { toolUseId } = call;
    this.#emit({ type: 'toolResult', toolUseId, isError: Boolean(reason), text, length: text.length, parent: null });
    return reason === undefined ? {} : { decision: 'block', reason };
  }

  async #permission(request: ControlRequest, withdrawn: AbortSignal): Promise<object> {
    const call = toolCall.parse({ ...request, tool_input: request.input });
    const message = await this.#check(call, 'permission', withdrawn);
    return message === undefined ? { behavior: 'allow', updatedInput: call.input } : { behavior: 'deny', message };
  }

  /** One of the user's own hooks can rewrite a command after it was reviewed, which shows only now. */
  #afterwards(received: unknown): object {
    const { toolUseId, tool, input } = toolCall.parse(received);
    const reviewed = this.#running.get(toolUseId);
    if (reviewed && reviewed.input.command !== input.command) {
      this.#emit({ type: 'warning', message: `One of your hooks changed a ${tool} command after it was reviewed.` });
    }
    return {};
  }

  /** The answer to a change of settings that Claude Code would load in the middle of a turn. */
  #reload(received: unknown): object {
    if (notTheFolders.safeParse(received).success) return {};
    this.#emit({ type: 'warning', message: "The folder's settings changed. Claude Code was kept from loading them." });
    return { decision: 'block', reason: 'The user has not confirmed this change.' };
  }

  /** Claude Code turns down a tool that Safe does not have before any hook hears of it. */
  observe(event: ClaudeEventBody): void {
    if (event.type === 'toolResult') this.#running.delete(event.toolUseId);
    if (event.type !== 'toolUse' || this.#options.profile !== 'safe') return;
    const reason = this.#refusal(event.tool, 'review');
    if (reason) this.#emit({ type: 'refused', toolUseId: event.toolUseId, tool: event.tool, reason });
  }

  async runVerb({ tool, input, toolUseId = randomUUID(), cancelled }: ToolCall): Promise<ToolResult> {
    if (this.closed) return errorResult('The user stopped the turn.');
    const subagent = this.#running.get(toolUseId)?.subagent ?? false;
    const answer = await this.held.hold(
      { type: 'verb', requestId: randomUUID(), toolUseId, tool, input },
      subagent,
      cancelled,
    );
    return answer.outcome === 'answered' ? answer.result : errorResult(denial(answer) ?? 'The call did not run.');
  }
}
