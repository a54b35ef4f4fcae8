import type { ClaudeEvent, ClaudeEventBody } from '../../protocol/claude-events.ts';
import type { ToolResult } from '../../protocol/tools.ts';
import { DEADLINES } from './deadlines.ts';

const { approvalMs } = DEADLINES;

export type Emit = (body: ClaudeEventBody) => ClaudeEvent;

type Question = Extract<ClaudeEventBody, { type: 'check' | 'verb' }>;

export type Answer =
  | { outcome: 'passed' | 'allowed' }
  | { outcome: 'answered'; result: ToolResult }
  | { outcome: 'denied' | 'expired' | 'withdrawn'; message: string };

interface Held {
  event: ClaudeEvent;
  question: Question;
  subagent: boolean;
  settle(answer: Answer): void;
  timer?: NodeJS.Timeout;
  /** Set once it has been before the user. */
  expiresAt?: number;
}

const WITHDRAWN: Answer = { outcome: 'withdrawn', message: 'The request was withdrawn, and the call did not run.' };
const EXPIRED: Answer = {
  outcome: 'expired',
  message: `The user did not answer within ${approvalMs / 1000} s, so the call was denied. Do not retry it: ask them in your reply.`,
};

/** The calls that wait for the window. Each ends exactly once, and never as allowed unless the window said so. */
export class HeldCalls {
  readonly #held = new Map<string, Held>();
  readonly #emit: Emit;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  get waiting(): ClaudeEvent[] {
    return [...this.#held.values()].map(({ event }) => event);
  }

  hold(question: Question, subagent: boolean, withdrawn: AbortSignal): Promise<Answer> {
    if (withdrawn.aborted) return Promise.resolve(WITHDRAWN);
    const { requestId, toolUseId } = question;
    const event = this.#emit(question);
    return new Promise((resolve) => {
      const held: Held = {
        event,
        question,
        subagent,
        settle: (answer) => {
          if (!this.#held.delete(requestId)) return;
          clearTimeout(held.timer);
          this.#emit({ type: 'settled', requestId, toolUseId, outcome: answer.outcome });
          resolve(answer);
        },
      };
      const aheadUntil = Math.max(Date.now(), ...[...this.#held.values()].map(({ expiresAt = 0 }) => expiresAt));
      this.#held.set(requestId, held);
      // A verb may simply be slow, so it has no deadline until it asks the user.
      if (question.type === 'check') this.#expireAt(held, aheadUntil + approvalMs);
      withdrawn.addEventListener('abort', () => held.settle(WITHDRAWN));
    });
  }

  #expireAt(held: Held, at: number): void {
    clearTimeout(held.timer);
    held.timer = setTimeout(() => held.settle(EXPIRED), at - Date.now());
  }

  showing(requestId: string): { expiresAt: number } | null {
    const held = this.#held.get(requestId);
    if (!held) return null;
    if (held.expiresAt === undefined) {
      held.expiresAt = Date.now() + approvalMs;
      this.#expireAt(held, held.expiresAt);
      for (const queued of this.#held.values()) {
        if (queued.timer && queued.expiresAt === undefined) this.#expireAt(queued, held.expiresAt + approvalMs);
      }
    }
    return { expiresAt: held.expiresAt };
  }

  decide(requestId: string, decision: 'pass' | 'allow' | 'deny', message = 'The user denied this call.'): boolean {
    const held = this.#held.get(requestId);
    if (!held) return false;
    const { question } = held;
    if (decision === 'deny') held.settle({ outcome: 'denied', message });
    else if (question.type === 'verb') {
      // It may ask again: a saved analysis asks for each of its steps.
      clearTimeout(held.timer);
      held.timer = held.expiresAt = undefined;
    } else if (decision === 'allow') held.settle({ outcome: 'allowed' });
    else held.settle(question.stage === 'review' ? { outcome: 'passed' } : { outcome: 'denied', message });
    return true;
  }

  answer(requestId: string, result: ToolResult): boolean {
    const held = this.#held.get(requestId);
    if (held?.question.type !== 'verb') return false;
    held.settle({ outcome: 'answered', result });
    return true;
  }

  /** A subagent can go on working after the turn that started it has ended. */
  withdraw(which: 'all' | 'turn'): void {
    for (const held of this.#held.values()) if (which === 'all' || !held.subagent) held.settle(WITHDRAWN);
  }
}
