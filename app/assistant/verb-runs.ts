import type { CallerKind, Dispatcher, Outcome, Question } from '../verbs/dispatcher.ts';
import { toToolResult } from '../verbs/tools.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Effect, Ran, State } from './conversation/state.ts';
import type { Judge } from './judge.ts';
import type { Runner } from './runner.ts';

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
export function createVerbRuns(
  workspace: Workspace,
  dispatcher: Dispatcher,
  judge: Judge,
  ready: Promise<unknown>,
): VerbRuns {
  const running = new Map<string, { controller: AbortController; answer?: (answer: true | string) => void }>();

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
      await ready;
      const kind = callerOf(runner.state.get());
      const call = { verb: tool, input };
      const ask = (question: Question): Promise<true | string> =>
        new Promise((resolve) => {
          if (signal.aborted) return resolve('The call was withdrawn.');
          run.answer = resolve;
          runner.dispatch({ kind: 'ruled', requestId, ruling: judge.question(question, runner.state.get()) });
        });
      const judgement = dispatcher.judge(call, kind);
      const outcome: Outcome =
        again && !(judgement.kind === 'run' && judgement.effect === 'read')
          ? { ok: false, error: INTERRUPTED }
          : await dispatcher.dispatch(call, { kind, turn, signal, ask });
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
