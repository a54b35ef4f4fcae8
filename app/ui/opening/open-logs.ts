import { isCluster, isConnected } from '../../workspace/clusters.ts';
import type { LogRequest, LogSource } from '../../workspace/log-request.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { showConnect } from '../cluster/show-connect.tsx';
import { showComparison } from '../compare/against.ts';
import { toast } from '../widgets/Toasts.tsx';
import { blobOf, deleteCopiesBut, keepCopy } from './kept-copies.ts';
import { askPermission, fromFile } from './local-files.ts';
import { offerToFollow } from './offer-to-follow.ts';

/** Up to this size a copy is made before the first rows show. A larger log shows at once, and is copied meanwhile. */
const COPY_FIRST_BYTES = 32e6;

export async function browseForLogs(title: string, action = 'Open'): Promise<LogSource[]> {
  const { pickPaths } = await import('./PathPicker.tsx');
  return (await pickPaths({ title, kind: 'logs', action })).map((path) => ({ kind: 'path', path }));
}

export function pastedSource(text: string): LogSource {
  return fromFile(new File([text], `Pasted ${new Date().toLocaleString('sv')}`));
}

/** Opens the sources as one log, and a GraphML file among them as its topology. None means that the user cancelled. */
export async function openSources(
  workspace: Workspace,
  given: LogSource[],
  options?: Partial<LogRequest>,
): Promise<void> {
  const graph = given.find(isGraph);
  const sources = given.filter((source) => !isGraph(source));
  try {
    if (sources.length > 0) await openAndKeep(workspace, sources, options);
  } catch (error) {
    // What came as a copy cannot grow.
    if (sources.some(blobOf)) throw error;
    return offerToFollow(error, () => openSources(workspace, given, { ...options, follow: true }));
  }
  if (graph) await openGraph(workspace, graph, sources.length === 0);
}

const isGraph = (source: LogSource): boolean => /\.graphml$/i.test(source.kind === 'local' ? source.name : source.path);

async function openGraph({ topology, logs }: Workspace, source: LogSource, shows: boolean): Promise<void> {
  if (source.kind === 'path') await topology.graphml.open(source.path);
  else if (source.kind === 'local') {
    const file = source.address.kind === 'handle' ? await source.address.handle.getFile() : blobOf(source)!;
    await topology.graphml.openText(source.name, await file.text());
  }
  if (!logs.current.get()) toast('The graph was read. Open a log to see it in the Topology tab.');
  else if (shows) await topology.show({});
}

async function openAndKeep(workspace: Workspace, sources: LogSource[], options?: Partial<LogRequest>): Promise<void> {
  const { session, logs, recent } = workspace;
  const copying = Promise.all(sources.map(keepCopy)).catch((error: unknown) => {
    const cause = (error as Error).name === 'SecurityError' ? 'A private window keeps no files.' : String(error);
    toast(`The browser could not keep a copy of this log, so a reload will close it. ${cause}`, { error: true });
    return undefined;
  });
  if (sources.reduce((sum, source) => sum + (blobOf(source)?.size ?? 0), 0) <= COPY_FIRST_BYTES) {
    await session.openLog({ ...options, sources: (await copying) ?? sources });
  } else {
    await session.openLog({ ...options, sources });
    const opened = logs.current.get();
    const copies = await copying;
    if (copies && logs.current.get() === opened) await session.keepSources(copies);
  }
  // Tidying is tried again at the next opening.
  deleteCopiesBut(recent.get().logs.map(({ request }) => request)).catch(() => {});
}

/** Merges more files into the open log. */
export async function addSources(workspace: Workspace, added: LogSource[]): Promise<void> {
  if (added.every(isGraph)) return openSources(workspace, added);
  // A format that was chosen for the first files says nothing about the others.
  const { sources = [], format: _, ...options } = workspace.logs.current.get()?.request ?? {};
  await openSources(workspace, [...sources, ...added], options);
}

export async function reopen(workspace: Workspace, request: LogRequest): Promise<void> {
  for (const source of request.sources.filter(isCluster)) {
    if (!(await isConnected(workspace.link, source))) return showConnect(source.path);
  }
  await askPermission(request);
  await workspace.session.openLog(request);
}

/** Opens the sources beside the open log, and shows how the two differ. */
export async function openBaseline({ baseline, logs, view }: Workspace, sources: LogSource[]): Promise<void> {
  if (sources.length === 0) return;
  const { zone, extract } = logs.require().request;
  await baseline.open({ sources, zone, extract });
  await showComparison(view, 'baseline');
}

export async function browseForBaseline(workspace: Workspace): Promise<void> {
  await openBaseline(workspace, await browseForLogs('Compare with another log', 'Compare with'));
}
