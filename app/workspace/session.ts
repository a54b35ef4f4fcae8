import { atom, type ReadableAtom } from 'nanostores';
import { PROJECT_FILE } from '../../protocol/files.ts';
import type { Launch } from '../../protocol/pairing.ts';
import type { Files } from '../link/files.ts';
import { helperOf, type Link } from '../link/link.ts';
import { isClusterUrl } from '../log/cluster/address.ts';
import { bundleAmong } from './bundles/file-name.ts';
import { clusterSource, connectIfOpen, isCluster, isConnected } from './clusters.ts';
import { isFromBundle, type LogRequest, type LogSource } from './log-request.ts';
import type { LogSlot } from './log-slot.ts';
import type { Memory } from './memory.ts';
import { baseName, contains, relativeTo } from './paths.ts';
import type { ProjectDocument } from './project-file.ts';
import type { LoadedProject, Projects } from './projects.ts';
import { timeBound } from './time-bound.ts';
import type { View } from './view.ts';
import type { Viewer } from './viewer.ts';

export const FIRST_SAMPLE = 'shop';

/** Something that the user may want opened, and that nothing opens without their word. */
export type Offer =
  /** The open log lies in this project. */
  | { kind: 'project'; path: string }
  /** The project file names this log outside its folder. */
  | { kind: 'log'; path: string }
  /** The URL of a cluster's log that the project file names, or that needs a sign-in. */
  | { kind: 'cluster'; path: string };

/** Moves between projects and logs. None of it asks anything: the window asks first when Claude Code is running. */
export interface Session {
  readonly offers: ReadableAtom<Offer[]>;
  /** Why a project's logs did not open with it. */
  readonly problem: ReadableAtom<string | null>;
  /**
   * Opens a log in the current project. It leaves a sample or a bundle, whose charts and source are not about it.
   * A bundle that is named as a log opens as a bundle.
   */
  openLog(request: LogRequest): Promise<void>;
  /** Reads the open log again with other options, keeping the view. */
  reread(change: Partial<LogRequest>): Promise<void>;
  /** Notes that the same bytes are also at these sources, which outlast a reload, without reading them again. */
  keepSources(sources: LogSource[]): Promise<void>;
  /** Starts or stops following the open log, after a reload too. */
  follow(on: boolean): Promise<void>;
  closeLog(): Promise<void>;
  /** Closes the log and makes the project current, with the given log, else what was last open in it, else its own. */
  switchTo(loaded: LoadedProject, request?: LogRequest): Promise<void>;
  openProject(path: string, request?: LogRequest): Promise<void>;
  /** The open log stays open, and is listed in the new project when it lies in its folder. */
  createProject(path: string, contents?: Partial<ProjectDocument>): Promise<void>;
  closeProject(): Promise<void>;
  openSample(name?: string): Promise<void>;
  /** Opens what a command line named. One folder that holds a project is opened as that project. */
  launch(launch: Launch): Promise<void>;
  /** Opens what was open last time; on a first run, the sample. */
  restore(): Promise<void>;
  dismiss(offer: Offer): void;
}

export interface SessionParts {
  link: Link;
  files: Files;
  logs: LogSlot;
  baseline: LogSlot;
  view: Viewer;
  projects: Projects;
  memory: Memory;
  openBundle: (source: LogSource) => Promise<void>;
}

export function createSession(parts: SessionParts): Session {
  const { link, files, logs, baseline, view, projects, memory, openBundle } = parts;
  const offers = atom<Offer[]>([]);
  const problem = atom<string | null>(null);

  async function offerProjectAround({ sources: [source] }: LogRequest): Promise<void> {
    const path = source?.kind === 'path' ? await projects.around(`${source.path}/.`) : null;
    if (path !== null && path !== projects.current.get()?.folder) offers.set([{ kind: 'project', path }]);
  }

  async function openLog(request: LogRequest): Promise<void> {
    const bundle = bundleAmong(request.sources);
    if (bundle) return openBundle(bundle);
    const leaves = projects.current.get()?.kind !== 'folder';
    const none = leaves ? await projects.loadNone() : null;
    const opened = await logs.open(request);
    if (none && projects.current.get()) projects.use(none);
    offers.set([]);
    problem.set(null);
    await Promise.all([memory.noteLog(opened), offerProjectAround(opened.request)]);
  }

  async function listedLogs(): Promise<LogRequest | undefined> {
    const sources: LogSource[] = [];
    for (const written of projects.document.get().logs ?? []) {
      if (isClusterUrl(written)) {
        offers.set([...offers.get(), { kind: 'cluster', path: clusterSource(written)!.path }]);
        continue;
      }
      const found = await projects.locate(written);
      if (!found) problem.set(`${PROJECT_FILE} lists the log ${written}, which is not there.`);
      else if (found.inside) sources.push({ kind: 'path', path: found.path });
      else offers.set([...offers.get(), { kind: 'log', path: found.path }]);
    }
    return sources.length > 0 ? { sources } : undefined;
  }

  /** Offers the clusters among the sources that `connects` says no to. True when there are none. */
  async function reaches(sources: LogSource[], connects: typeof isConnected): Promise<boolean> {
    const away: Offer[] = [];
    for (const source of sources.filter(isCluster)) if (!(await connects(link, source))) away.push(source);
    if (away.length > 0) offers.set(away);
    return away.length === 0;
  }

  /** The view comes first, since noting the log stores the view that it has by then. */
  async function openInView(request: LogRequest, kept: View | undefined): Promise<void> {
    const opened = await logs.open(request);
    try {
      if (kept) await view.show(kept, { replace: true });
    } finally {
      if (logs.current.get() === opened) await memory.noteLog(opened);
    }
  }

  async function switchTo(loaded: LoadedProject, given?: LogRequest): Promise<void> {
    await Promise.all([logs.close(), baseline.close()]);
    projects.use(loaded);
    offers.set([]);
    problem.set(null);
    const last = given ? undefined : await memory.lastIn(loaded.project);
    const noted = memory.noteProject(loaded.project);
    try {
      const request = given ?? last?.request ?? (await listedLogs());
      if (request && !(await reaches(request.sources, isConnected))) return;
      if (request) await openInView(request, last?.view);
    } catch (error) {
      if (given) throw error;
      problem.set((error as Error).message);
    } finally {
      await noted;
    }
  }

  function amendRequest(change: Partial<LogRequest>): Promise<void> {
    const opened = logs.require();
    opened.request = { ...opened.request, ...change };
    return memory.noteLog(opened);
  }

  /** A sample's files are part of the install, so nothing is written or run there, however it is reached. */
  async function openProject(path: string, request?: LogRequest): Promise<void> {
    const [{ samplesFolder }, found] = await Promise.all([helperOf(link), files.resolve(path)]);
    await switchTo(
      await projects.load(path, found && contains(samplesFolder, found.path) ? 'sample' : 'folder'),
      request,
    );
  }

  const openSample = async (name = FIRST_SAMPLE): Promise<void> =>
    openProject(`${(await helperOf(link)).samplesFolder}/${name}`);

  async function launch({ logs: named, where = '', since, until, ...options }: Launch): Promise<void> {
    const [only] = named.length === 1 ? named : [];
    if (only?.kind === 'folder' && (await files.resolve(PROJECT_FILE, only.path))) {
      await openProject(only.path);
    } else if (named.length > 0) {
      const sources = named.map((source): LogSource => clusterSource(source.path) ?? { ...source, kind: 'path' });
      if (!(await reaches(sources, connectIfOpen))) return;
      await openLog({ ...options, sources });
    }
    if (where === '' && since === undefined && until === undefined) return;
    const { log, zone } = logs.require();
    const [from, to] = [await timeBound(since, log, zone, 'start'), await timeBound(until, log, zone, 'end')];
    await view.narrow({ where, from, to }, { replace: true });
  }

  return {
    offers,
    problem,
    openLog,
    switchTo,
    openProject,
    openSample,
    launch,
    reread: async (change) => openInView({ ...logs.require().request, ...change }, view.current.get()),
    keepSources: (sources) => amendRequest({ sources }),
    async follow(on) {
      await Promise.all([logs.require().log.follow(on), amendRequest({ follow: on })]);
    },
    async closeLog() {
      await logs.close();
      await memory.noteLog(null);
    },
    async createProject(path, contents) {
      const request = logs.current.get()?.request;
      const own =
        projects.current.get()?.kind === 'sample' || request?.sources.some(isFromBundle) ? undefined : request;
      const folder = (await files.resolve(path))?.path ?? path;
      const listed = own?.sources.flatMap(
        (source) => (source.kind === 'path' && relativeTo(folder, source.path)) || [],
      );
      await switchTo(await projects.create(path, { logs: listed ?? [], ...contents }), own);
    },
    async closeProject() {
      await logs.close();
      await memory.forgetOpenLog(null);
      await switchTo(await projects.loadNone());
    },
    async restore() {
      const last = await memory.lastProject();
      if (last === undefined) await openSample();
      else if (last?.kind === 'sample') await openSample(baseName(last.folder));
      else if (last?.kind === 'folder') await openProject(last.folder);
      else await switchTo(await projects.loadNone());
    },
    dismiss: (offer) => offers.set(offers.get().filter((other) => other !== offer)),
  };
}
