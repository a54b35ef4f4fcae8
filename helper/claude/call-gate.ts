import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { ClaudeEventBody } from '../../protocol/claude-events.ts';
import type { StartOptions } from '../../protocol/claude.ts';
import { BRIDGE_PREFIX, toolInput } from '../../protocol/tools.ts';
import type { ToolResult } from '../../protocol/tools.ts';
import { errorResult } from '../tool-server.ts';
import type { ToolCall } from '../tool-server.ts';
import { HeldCalls } from './held-calls.ts';
import type { Answer, Emit } from './held-calls.ts';
import { SAFE_TOOLS, isOwnRegistration } from './profile.ts';

type Reason = Exclude<Extract<ClaudeEventBody, { type: 'refused' }>['reason'], 'rule'>;

const REFUSALS: Record<Reason, string> = {
  safe: "This is not allowed in Inquest's Safe profile. Use the analyser tools, or tell the user what you need.",
  plan: 'Plan mode changes nothing. Describe the step in your reply instead.',
  question: 'Ask your question in your reply; the user answers in the conversation.',
  ownRegistration: `That server is not bound to this window. Use the ${BRIDGE_PREFIX} tools.`,
};

const callFields = { tool_name: z.string(), tool_use_id: z.string(), agent_id: z.string().optional() };
const hookInput = z.object({ ...callFields, tool_input: toolInput });
const permissionRequest = z.object({ ...callFields, input: toolInput });

interface Call {
  toolUseId: string;
  tool: string;
  input: Record<string, unknown>;
  subagent: boolean;
}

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

  constructor(options: StartOptions, emit: Emit, approvalMs: number) {
    this.#options = options;
    this.#emit = emit;
    this.held = new HeldCalls(emit, approvalMs);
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
    const answer = await this.held.hold({ type: 'check', stage, ...call }, subagent, withdrawn);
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
  async review(received: unknown, withdrawn: AbortSignal): Promise<object> {
    const reason = await hookInput
      .parseAsync(received)
      .then(({ tool_use_id: toolUseId, tool_name: tool, tool_input: input, agent_id }) =>
        this.#check({ toolUseId, tool, input, subagent: Boolean(agent_id) }, 'review', withdrawn),
      )
      .catch(() => 'Inquest could not read this call, so it was denied.');
    if (reason === undefined) return {};
    const decision = { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason };
    return { hookSpecificOutput: decision };
  }

  async permission(received: unknown, withdrawn: AbortSignal): Promise<object> {
    const { tool_use_id: toolUseId, tool_name: tool, input, agent_id } = permissionRequest.parse(received);
    const message = await this.#check({ toolUseId, tool, input, subagent: Boolean(agent_id) }, 'permission', withdrawn);
    return message === undefined ? { behavior: 'allow', updatedInput: input } : { behavior: 'deny', message };
  }

  /** One of the user's own hooks can rewrite a command after it was reviewed, which shows only now. */
  afterwards(received: unknown): void {
    const { tool_use_id, tool_name, tool_input } = hookInput.parse(received);
    const reviewed = this.#running.get(tool_use_id);
    if (reviewed && reviewed.input.command !== tool_input.command) {
      this.#emit({
        type: 'warning',
        message: `One of your hooks changed a ${tool_name} command after it was reviewed.`,
      });
    }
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
    const answer = await this.held.hold({ type: 'verb', toolUseId, tool, input }, subagent, cancelled);
    return answer.outcome === 'answered' ? answer.result : errorResult(denial(answer) ?? 'The call did not run.');
  }
}
