import { charts } from '../graph/result.ts';
import { shownBy } from '../inputs.ts';
import { describeScope } from '../outputs.ts';
import { reports } from '../report/listing.ts';
import { sourceSection } from '../source/result.ts';
import { topologySection } from '../topology/result.ts';
import type { Result, VerbContext } from '../verb.ts';
import { describeLog } from './log-section.ts';
import { problems } from './problems.ts';
import { runbooks } from './runbooks.ts';
import { analyses, bundle, proposals, starters } from './setup-sections.ts';
import { withinTokens } from './tokens.ts';

/** `tokens` is the allowance of the whole result, of which a section with long lists takes a share. */
type Section = (context: VerbContext, tokens: number) => Promise<Result | string | undefined>;

/** What `context` tells, by section. A section with nothing to say is left out. */
export const SECTIONS = {
  log,
  view,
  problems,
  project,
  runbooks,
  charts,
  reports,
  topology: topologySection,
  source: sourceSection,
  analyses,
  starters,
  proposals,
  bundle,
} satisfies Record<string, Section>;

async function log({ workspace }: VerbContext, tokens: number): Promise<Result | string> {
  const { logs, baseline } = workspace;
  const [opened, opening, other] = [logs.current.get(), logs.opening.get(), baseline.current.get()];
  const failedToOpen = logs.failure.get() ?? baseline.failure.get() ?? undefined;
  if (!opened)
    return opening ? describeLog(opening) : (failedToOpen ?? 'None is open. Ask the user to open one, or call open.');
  return {
    ...describeLog(opened, tokens),
    baseline: other ? describeLog(other, tokens / 4) : undefined,
    opening: opening?.name,
    failedToOpen,
  };
}

async function view(context: VerbContext, tokens: number): Promise<Result | undefined> {
  const { logs, view: viewer, flags } = context.workspace;
  const opened = logs.current.get();
  if (!opened || opened.log.state.get().phase === 'failed') return undefined;
  const { scope, selected, tab } = viewer.current.get();
  await flags.loaded();
  const all = flags.all.get();
  const listed = withinTokens(
    all.map(({ recordIndex, kind, note, fix }) => ({ recordIndex, kind, note, fix: fix || undefined })),
    tokens * 0.3,
  );
  return {
    filter: describeScope(scope),
    showing: await opened.log.count({ filter: await shownBy(scope, context) }, { ...context.query, partial: true }),
    selection: selected === null ? undefined : { recordIndex: selected },
    tab,
    flags: listed.length > 0 ? listed : undefined,
    moreFlags: all.length > listed.length ? `${all.length - listed.length}: context {sections: ["view"]}` : undefined,
  };
}

async function project({ workspace }: VerbContext): Promise<Result> {
  const current = workspace.projects.current.get();
  const { exchangeFolder, createProjects } = workspace.settings.value.get();
  const filters = workspace.savedFilters.value.get().map((saved) => ({ name: saved.name, ...describeScope(saved) }));
  const problems = workspace.projects.problems.get();
  return {
    name: current?.name ?? null,
    kind: current?.kind,
    folder: current?.kind === 'folder' ? current.folder : undefined,
    savedFilters: filters.length > 0 ? filters : undefined,
    fileExchange: exchangeFolder !== null,
    createProjects: createProjects || undefined,
    masking: workspace.maskSettings() ? 'Secrets read as [KIND_hash]; filters accept those.' : undefined,
    assistant: workspace.assistantActivity.get() ?? undefined,
    warnings: problems.length > 0 ? problems : undefined,
  };
}
