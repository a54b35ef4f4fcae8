import { parametersOf } from '../../workspace/analyses.ts';
import type { Proposal } from '../../workspace/setup/proposals.ts';
import { STARTER_IDS } from '../../workspace/setup/starters.ts';
import { describeBundle } from '../bundle/named-bundle.ts';
import type { Result, VerbContext } from '../verb.ts';

export const outcomesOf = ({ items }: Proposal): Result[] =>
  items.map(({ kind, path, starter, outcome, problem }) => ({ kind, path, starter, outcome, problem }));

// What `context` tells of each. All but starters are left out while there is nothing to say.

export async function analyses({ workspace }: VerbContext): Promise<Result | undefined> {
  const entries = workspace.analyses.all
    .get()
    .map(({ name, description, steps }) => [name, { about: description || undefined, bind: parametersOf(steps) }]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export async function starters({ workspace }: VerbContext): Promise<string | undefined> {
  return workspace.hasWindow ? STARTER_IDS.join(', ') : undefined;
}

export async function proposals({ workspace }: VerbContext): Promise<Result | undefined> {
  const [waiting, [last]] = [workspace.proposals.waiting.get(), workspace.proposals.answered.get()];
  if (!waiting && !last) return undefined;
  return { waiting: waiting ? outcomesOf(waiting) : undefined, last: last && outcomesOf(last) };
}

export async function bundle({ workspace }: VerbContext): Promise<Result | undefined> {
  const opened = workspace.bundles.current.get();
  return opened ? describeBundle(opened) : undefined;
}
