// While external access is on, MCP clients call this window's verbs. Their calls are kept as a conversation of their own.
import { describeFailure } from '../../../protocol/failure.ts';
import type { Approvals } from './approvals.ts';
import { newConversation } from '../conversation/saved.ts';
import type { Entry } from '../transcript/entry.ts';
import { createJudge, type JudgeParts } from './judge.ts';
import { createLocalCalls, type LocalCalls } from './local-calls.ts';
import { createRunner, type Runner } from '../runner.ts';
import { createVerbRuns } from './verb-runs.ts';

export interface ExternalAccess {
  entries(): readonly Entry[];
  close(): Promise<void>;
}

export function serveExternalAccess(
  parts: JudgeParts,
  approvals: Approvals,
  report: (problem: string) => void,
): ExternalAccess {
  const { workspace, loadDispatcher } = parts;
  const { link, store, settings } = workspace;
  const running = new Map<string, AbortController>();
  let conversation: { runner: Runner; calls: LocalCalls } | undefined;
  /** What the helper has been told on this connection. */
  let offered: { closeWhileClaudeRuns: boolean } | undefined;

  function begin(): { runner: Runner; calls: LocalCalls } {
    const calls = createLocalCalls((body) => runner.dispatch({ kind: 'heard', seq: null, body }));
    const nothing = async (): Promise<void> => {};
    const judge = createJudge(parts);
    const saved = {
      ...newConversation(crypto.randomUUID()),
      engine: 'external' as const,
      title: 'Calls by external clients',
    };
    const runner = createRunner(
      { saved, entries: [] },
      {
        store,
        judge,
        loadDispatcher,
        verbs: createVerbRuns(parts, judge),
        driver: () => ({ ...calls, send: nothing, stop: nothing, end: nothing }),
        restart: nothing,
      },
    );
    runner.dispatch({ kind: 'attached', session: null, answering: false, waiting: [] });
    approvals.serve(runner);
    return { runner, calls };
  }

  const withdrawAll = (): void => running.forEach((controller) => controller.abort());

  function offer(): void {
    const { externalAccess, externalAccessYields: closeWhileClaudeRuns } = settings.value.get();
    const state = link.state.get();
    const wanted = state.status === 'connected' && externalAccess && state.helper.policy.externalAccess;
    if (wanted && offered?.closeWhileClaudeRuns !== closeWhileClaudeRuns) {
      const mine = (offered = { closeWhileClaudeRuns });
      loadDispatcher()
        .then(
          (dispatcher) =>
            offered === mine && link.request('external.open', { ...mine, tools: dispatcher.tools('external') }),
        )
        .catch((error: unknown) => report(describeFailure(error).message));
    } else if (!wanted && offered) {
      offered = undefined;
      withdrawAll();
      link.request('external.close', {}).catch(() => {});
    }
  }

  async function forgetIfDeleted(): Promise<void> {
    const id = running.size === 1 && conversation?.runner.state.get().id;
    if (id && !(await store.count('conversations', { prefix: id })) && running.size === 1) conversation = undefined;
  }

  async function serve(requestId: string, tool: string, input: Record<string, unknown>): Promise<void> {
    const controller = new AbortController();
    if (!offered) controller.abort();
    running.set(requestId, controller);
    await forgetIfDeleted();
    const result = await (conversation ??= begin()).calls.call(
      { toolUseId: requestId, tool, input },
      controller.signal,
    );
    running.delete(requestId);
    await link.request('external.answer', { requestId, result });
  }

  const stops = [
    settings.value.subscribe(offer),
    link.state.listen(() => {
      offered = undefined;
      withdrawAll();
      offer();
    }),
    // The helper answers the client itself when the window has gone.
    link.on('external.call', ({ requestId, tool, input }) => void serve(requestId, tool, input).catch(() => {})),
    link.on('external.withdrawn', ({ requestId }) => running.get(requestId)?.abort()),
  ];

  return {
    entries: () => conversation?.runner.entries ?? [],
    async close() {
      for (const stop of stops) stop();
      withdrawAll();
      await conversation?.runner.flushed();
    },
  };
}
