import type { Workspace } from '../../workspace/workspace.ts';
import type { Result, VerbContext } from '../verb.ts';

export async function describeRoots({ source }: Workspace): Promise<Result> {
  const all = await source.roots.list();
  const offered = all.flatMap((root) => (root.state === 'offered' ? root.written : []));
  const problems = all.flatMap((root) => (root.state === 'failed' ? root.problem : []));
  return {
    roots: all.flatMap((root) => (root.state === 'granted' ? root.path : [])),
    needApproval: offered.length > 0 ? offered : undefined,
    warnings: problems.length > 0 ? problems : undefined,
  };
}

/** The section of `context`. */
export async function sourceSection({ workspace }: VerbContext): Promise<Result | undefined> {
  if ((await workspace.source.roots.list()).length === 0) return undefined;
  return { ...(await describeRoots(workspace)), shown: workspace.source.shown.get() ?? undefined };
}
