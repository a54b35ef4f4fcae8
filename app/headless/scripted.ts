import { atom } from 'nanostores';
import { PROJECT_FILE } from '../../protocol/files.ts';
import { createLocalLink } from '../link/link.ts';
import { openLog } from '../log/open.ts';
import { UsageError } from '../log/usage-error.ts';
import type { Settings } from '../store/settings.ts';
import type { StoredValue } from '../store/stored-value.ts';
import { createDispatcher, type Dispatcher, type Question } from '../verbs/dispatcher.ts';
import { verbNameOf } from '../verbs/tools.ts';
import { VERBS } from '../verbs/verbs.ts';
import { bundleAmong } from '../workspace/bundles/file-name.ts';
import { isCluster } from '../workspace/clusters.ts';
import type { LogRequest } from '../workspace/log-request.ts';
import { openWorkspace, type Workspace } from '../workspace/workspace.ts';
import { connectNamed, loadMasker } from './clusters.ts';
import { nodePlatform } from './engine/node-platform.ts';
import { openFolderStore } from './folder-store.ts';
import type { Host } from './host.ts';
import { machineZone, readOptionsOf } from './log-options.ts';
import { sourcesNamed } from './pipes.ts';
import type { ScriptedFlags } from './scripted-options.ts';
import { showProgressOf, stopProgress } from './progress.ts';
import { exitOnSignals } from './terminal.ts';

/** The app with no window. */
export interface Scripted {
  workspace: Workspace;
  dispatcher: Dispatcher;
  /** Allows the verbs that `--approve` names, and gives the reason for denying any other. */
  approve: (question: Question) => Promise<true | string>;
}

/** Runs `use` with the named logs or project open, then ends every process and deletes every spool. */
export async function withScripted<Value>(
  host: Host,
  names: string[],
  flags: ScriptedFlags & { claude?: string },
  use: (scripted: Scripted) => Promise<Value>,
): Promise<Value> {
  const approved = requireVerbs(flags.approve ?? []);
  exitOnSignals();
  const link = await createLocalLink(await host.startHelper({ claudePath: flags.claude }));
  const cleanUps: (() => Promise<unknown>)[] = [() => link.close()];
  try {
    const exchange =
      flags.exchange === undefined
        ? null
        : await link.request('files.grant', { path: flags.exchange, purpose: 'exchange' });
    const workspace = await openWorkspace({
      link,
      store: openFolderStore(await host.storeFolder()),
      settings: fixedSettings(flags, exchange?.path ?? null),
      openLog: (files, options) => openLog(files, options, nodePlatform),
      bytes: nodePlatform,
      loadMasker,
      defaultZone: flags.tz ?? machineZone(),
      hasWindow: false,
    });
    const named = await sourcesNamed(names);
    cleanUps.unshift(
      () => workspace.logs.close(),
      () => workspace.baseline.close(),
      () => named.dispose(),
    );
    await connectNamed(link, named.sources.filter(isCluster));
    await openNamed(workspace, { ...readOptionsOf(flags), sources: named.sources }, flags.project);
    return await use({
      workspace,
      dispatcher: createDispatcher(workspace, VERBS),
      approve: async ({ verb, action }) =>
        approved.includes(verb) ||
        `It needs approval to ${action}, and nobody can be asked. Run inquest with --approve ${verb} to allow it.`,
    });
  } finally {
    stopProgress();
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

function requireVerbs(written: string[]): string[] {
  const names = written.map(verbNameOf);
  const unknown = names.find((name) => !VERBS.some((verb) => verb.name === name));
  if (unknown === undefined) return names;
  throw new UsageError(
    `--approve takes Inquest's verbs, and "${unknown}" is not one. They are ${VERBS.map(({ name }) => name).join(', ')}.`,
  );
}

/** A script's settings are its options, so that it behaves the same on every machine. */
function fixedSettings(flags: ScriptedFlags, exchangeFolder: string | null): StoredValue<Settings> {
  const value = atom<Settings>({
    maskSecrets: flags.mask,
    maskPersonalData: flags.maskPersonal === true,
    exchangeFolder,
    createProjects: flags.createProjects === true,
    externalAccess: false,
    externalAccessYields: false,
  });
  return { value, update: async (change) => value.set({ ...value.get(), ...change }) };
}

async function openNamed({ session, files, logs }: Workspace, request: LogRequest, project?: string): Promise<void> {
  const [only] = request.sources.length === 1 ? request.sources : [];
  const isProject =
    project === undefined && only?.kind === 'path' && (await files.resolve(`${only.path}/${PROJECT_FILE}`));
  if (project !== undefined && bundleAmong(request.sources)) {
    throw new UsageError('A bundle is a project of its own. Leave out --project, or bring its work in with import.');
  }
  if (isProject) await session.openProject(only.path);
  else if (project !== undefined) await session.openProject(project, request.sources.length > 0 ? request : undefined);
  else if (request.sources.length > 0) await session.openLog(request);
  const problem = session.problem.get();
  if (problem !== null) throw new Error(problem);
  const log = logs.current.get()?.log;
  if (log) showProgressOf(log);
  void Promise.allSettled([log?.ready]).then(stopProgress);
}
