// Gathers the facts about a call, for `rule` to decide on.
import { describeFailure } from '../../../protocol/failure.ts';
import type { Dispatcher, Question } from '../../verbs/dispatcher.ts';
import { TOOL_PREFIX } from '../../verbs/tools.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { verbOf } from '../conversation/calls.ts';
import type { Body, Ruling, State } from '../conversation/state.ts';
import type { Risk } from '../transcript/entry.ts';
import { bypassesMask, opensOnlyOwnLogs } from './reach.ts';
import type { RiskWatch } from './risk-watch.ts';
import { type Facts, rule } from './ruling.ts';
import type { Runner } from '../runner.ts';
import { callerOf } from './verb-runs.ts';

export interface Judge {
  /** Never rejects: what cannot be judged is denied. */
  check(check: Body<'check'>, reviewed: Risk | undefined, runner: Runner): Promise<Ruling>;
  /** For what a verb asks while it runs: a step of a saved analysis, or a call that has no grant. */
  question(question: Question, state: State): Ruling;
}

export interface JudgeParts {
  workspace: Workspace;
  loadDispatcher(this: void): Promise<Dispatcher>;
  ready: Promise<unknown>;
  /** The verbs that `--approve` names. */
  preapproved: string[];
}

export function createJudge({ workspace, loadDispatcher, ready, preapproved }: JudgeParts, watch?: RiskWatch): Judge {
  async function factsOf(
    { tool, input, stage }: Body<'check'>,
    reviewed: Risk | undefined,
    runner: Runner,
  ): Promise<Facts> {
    const [dispatcher] = await Promise.all([loadDispatcher(), ready]);
    const state = runner.state.get();
    const { setup, session } = state;
    const verb = verbOf(tool);
    const call = { tool, input };
    const judgement = verb === null ? undefined : dispatcher.judge({ verb, input }, callerOf(state));
    const facts = { ...call, verb, judgement, preapproved: preapproved.includes(verb ?? '') };
    if (callerOf(state) !== 'hosted') return { ...facts, setup: null };
    if (!setup || !session || !watch) throw new Error('Claude Code is not running.');
    const safe = setup.profile === 'safe';
    return {
      ...facts,
      setup,
      wouldAsk: stage === 'permission',
      risk: reviewed ?? (await watch.review(call, runner, session.folder)),
      bypass: safe ? await bypassesMask(call, session.folder, workspace) : undefined,
      insideFolder: !safe && verb === 'open' && (await opensOnlyOwnLogs(input, session.folder, setup, workspace)),
    };
  }

  return {
    check: (check, reviewed, runner) =>
      factsOf(check, reviewed, runner)
        .then(rule)
        .catch((error: unknown) => {
          const reason = `Inquest could not check this call, so it was denied: ${describeFailure(error).message}`;
          return { kind: 'deny', message: reason, verdict: { outcome: 'refused', by: 'inquest', reason } };
        }),
    question: ({ verb, input, action, consequence }, state) =>
      rule({
        tool: TOOL_PREFIX + verb,
        verb,
        input: input ?? {},
        setup: callerOf(state) === 'hosted' ? state.setup : null,
        judgement: { kind: 'ask', effect: 'stored', action, consequence },
        preapproved: preapproved.includes(verb),
      }),
  };
}
