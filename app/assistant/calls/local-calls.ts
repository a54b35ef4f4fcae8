// Calls made inside the page, by the in-app assistant or for an external client. They reach the state machine as the
// same events as Claude Code's, so they meet the same checks, dialog and transcript.
import type { ClaudeEventBody } from '../../../protocol/claude-events.ts';
import type { ToolResult } from '../../../protocol/tools.ts';
import { toToolResult } from '../../verbs/tools.ts';
import type { Body, Held } from '../conversation/state.ts';
import type { CallHolder } from '../driver.ts';

const APPROVAL_MS = 120_000;
const UNANSWERED = `The user did not answer within ${APPROVAL_MS / 1000} s, so the call was denied. Do not retry it: ask them in your reply.`;

type Call = Pick<Held, 'toolUseId' | 'tool' | 'input'>;

interface Waiting {
  held: Held;
  /** With a result, the call is over. */
  settle(outcome: Body<'settled'>['outcome'], result?: ToolResult): void;
  expiresAt?: number;
  timer?: ReturnType<typeof setTimeout>;
}

export interface LocalCalls extends CallHolder {
  /** Never rejects. */
  call(call: Call, withdrawn: AbortSignal): Promise<ToolResult>;
  waiting(): Held[];
}

const failure = (error: string): ToolResult => toToolResult({ ok: false, error });

export function createLocalCalls(emit: (body: ClaudeEventBody) => void): LocalCalls {
  const all = new Map<string, Waiting>();

  function hold(held: Held, withdrawn: AbortSignal): Promise<ToolResult | undefined> {
    const { requestId, toolUseId } = held;
    return new Promise((resolve) => {
      const withdraw = (): void => waiting.settle('withdrawn', failure('The call was withdrawn.'));
      const waiting: Waiting = {
        held,
        settle(outcome, result) {
          all.delete(requestId);
          clearTimeout(waiting.timer);
          withdrawn.removeEventListener('abort', withdraw);
          emit({ type: 'settled', requestId, toolUseId, outcome });
          resolve(result);
        },
      };
      if (withdrawn.aborted) return withdraw();
      all.set(requestId, waiting);
      withdrawn.addEventListener('abort', withdraw);
      emit(held);
    });
  }

  /** A frozen tab runs no timers, so the deadline is also checked whenever an answer comes. */
  function find(requestId: string): Waiting | undefined {
    const waiting = all.get(requestId);
    if (waiting && Date.now() >= (waiting.expiresAt ?? Infinity)) waiting.settle('expired', failure(UNANSWERED));
    return all.get(requestId);
  }

  return {
    waiting: () => [...all.values()].map(({ held }) => held),
    async call(call, withdrawn) {
      const check = { type: 'check', stage: 'review', subagent: false } as const;
      emit({ type: 'toolUse', ...call, parent: null });
      const result =
        (await hold({ ...check, ...call, requestId: crypto.randomUUID() }, withdrawn)) ??
        (await hold({ type: 'verb', ...call, requestId: crypto.randomUUID() }, withdrawn)) ??
        failure('The call did not run.');
      const text = result.content.find((part) => part.type === 'text')?.text ?? '';
      const isError = result.isError === true;
      emit({ type: 'toolResult', toolUseId: call.toolUseId, isError, text, length: text.length, parent: null });
      return result;
    },
    async showing(requestId) {
      const waiting = find(requestId);
      if (!waiting) return null;
      waiting.expiresAt ??= Date.now() + APPROVAL_MS;
      waiting.timer ??= setTimeout(() => waiting.settle('expired', failure(UNANSWERED)), APPROVAL_MS);
      return { expiresAt: waiting.expiresAt };
    },
    async decide(requestId, decision, message = 'The call was denied.') {
      const waiting = find(requestId);
      if (!waiting) return false;
      if (decision === 'deny') waiting.settle('denied', failure(message));
      else if (waiting.held.type === 'check') waiting.settle(decision === 'allow' ? 'allowed' : 'passed');
      else {
        clearTimeout(waiting.timer);
        waiting.timer = waiting.expiresAt = undefined;
      }
      return true;
    },
    answer: async (requestId, result) => find(requestId)?.settle('answered', result),
  };
}
