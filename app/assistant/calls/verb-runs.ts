import { describeFailure } from '../../../protocol/failure.ts';
import type { Call, Caller, CallerKind, Outcome, Question } from '../../verbs/dispatcher.ts';
import { toToolResult } from '../../verbs/tools.ts';
import type { Effect, Ran, State } from '../conversation/state.ts';
import type { Judge, JudgeParts } from './judge.ts';
import type { Runner } from '../runner.ts';

const INTERRUPTED =
  'The window was reloaded while this call ran, so it may or may not have taken effect. Check with analyser_context before you call it again.';

export interface VerbRuns {
  run(effect: Effect & { kind: 'run' }, runner: Runner): Promise<void>;
  proceed(requestId: string): void;
  abort(requestId: string): void;
}

export function callerOf({ engine }: State): CallerKind {
  return engine === 'in-app' || engine === 'external' ? engine : 'hosted';
}

/** Runs a conversation's verbs through the dispatcher. One that asks waits here for the state machine's word. */
export function createVerbRuns({ workspace, loadDispatcher, ready }: JudgeParts, judge: Judge): VerbRuns {
  const running = new Map<string, { controller: AbortController; answer?: (answer: true | string) => void }>();

  /** Only a call that changes nothing is run `again`. */
  async function dispatch(call: Call, caller: Caller, again: boolean): Promise<Outcome> {
    const [dispatcher] = await Promise.all([loadDispatcher(), ready]);
    const judgement = again && dispatcher.judge(call, caller.kind);
    if (judgement && !(judgement.kind === 'run' && judgement.effect === 'read'))
      return { ok: false, error: INTERRUPTED };
    return dispatcher.dispatch(call, caller);
  }

  function toRan(outcome: Outcome): Ran {
    const { content, isError = false } = toToolResult(outcome);
    const text = content.find((part) => part.type === 'text')?.text ?? '';
    const image = content.find((part) => part.type === 'image')?.data;
    const result = { text, length: text.length, isError, image };
    if (!outcome.ok) return { result };
    const marks = [...new Set(outcome.injections.flatMap((injection) => injection.marks))];
    const logId = workspace.logs.current.get()?.id;
    return { result, logId, change: outcome.change, marks: marks.length > 0 ? marks : undefined };
  }

  return {
    async run({ verb: { requestId, tool, input }, turn, again }, runner) {
      const run: NonNullable<ReturnType<typeof running.get>> = { controller: new AbortController() };
      const { signal } = run.controller;
      running.set(requestId, run);
      const kind = callerOf(runner.state.get());
      const ask = (question: Question): Promise<true | string> =>
        new Promise((resolve) => {
          if (signal.aborted) return resolve('The call was withdrawn.');
          run.answer = resolve;
          runner.dispatch({ kind: 'ruled', requestId, ruling: judge.question(question, runner.state.get()) });
        });
      const outcome = await dispatch({ verb: tool, input }, { kind, turn, signal, ask }, again).catch(
        (error: unknown): Outcome => ({ ok: false, error: describeFailure(error).message }),
      );
      if (signal.aborted) return;
      running.delete(requestId);
      runner.dispatch({ kind: 'ran', requestId, ran: toRan(outcome) });
    },
    proceed: (requestId) => running.get(requestId)?.answer?.(true),
    abort(requestId) {
      const run = running.get(requestId);
      running.delete(requestId);
      run?.controller.abort();
      run?.answer?.('The call was withdrawn.');
    },
  };
}
