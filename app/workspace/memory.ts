import { atom, type ReadableAtom } from 'nanostores';
import type { Store } from '../store/store.ts';
import { isFromBundle, type LogRequest } from './log-request.ts';
import type { LogSlot, OpenedLog } from './log-slot.ts';
import type { Project, Projects } from './projects.ts';
import { type View, viewSchema } from './view.ts';
import type { Viewer } from './viewer.ts';

const RECENT_LIMIT = 12;

export interface RecentLog {
  id: string;
  name: string;
  request: LogRequest;
}

export interface Recent {
  projects: Project[];
  logs: RecentLog[];
}

/** Where the user left off. */
export interface Memory {
  /** Latest first. */
  readonly recent: ReadableAtom<Recent>;
  /** Empties both lists. What is open stays open. */
  forgetRecent(this: void): Promise<void>;
  /** Undefined on a first run; null when no project was open. */
  lastProject(): Promise<Project | null | undefined>;
  lastIn(project: Project | null): Promise<{ request: LogRequest; view: View } | undefined>;
  noteProject(project: Project | null): Promise<void>;
  /** Notes the current project's open log, or that it has none. */
  noteLog(opened: OpenedLog | null): Promise<void>;
  forgetOpenLog(project: Project | null): Promise<void>;
}

interface Parts {
  logs: LogSlot;
  view: Viewer;
  projects: Projects;
}

/** Without a store it remembers nothing, so that a script behaves the same each time. */
export async function openMemory(store: Store | null, { logs, view, projects }: Parts): Promise<Memory> {
  const keyOf = (project: Project | null): string => `open ${project?.folder ?? ''}`;
  const recent = atom(readRecent(await store?.get('working', 'recent')));
  let noted: { opened: OpenedLog; project: Project | null } | null = null;

  /** A failed write shows as the store's problem, and is no reason to keep a log closed. */
  async function put(key: string, value: unknown): Promise<void> {
    await store?.put('working', key, value).catch(() => {});
  }

  async function updateRecent(change: (before: Recent) => Partial<Recent>): Promise<void> {
    const changed = (before: Recent): Recent => ({ ...before, ...change(before) });
    const stored = await store?.update('working', 'recent', (before) => changed(readRecent(before))).catch(() => {});
    recent.set(stored ?? changed(recent.get()));
  }

  async function saveView(): Promise<void> {
    if (noted?.opened !== logs.current.get()) return;
    await put(keyOf(noted.project), { request: noted.opened.request, view: view.current.get() });
  }

  async function noteProject(project: Project | null): Promise<void> {
    if (project?.kind === 'bundle') return;
    await put('project', project);
    if (project?.kind !== 'folder') return;
    await updateRecent((before) => ({ projects: inFront(project, before.projects, 'folder') }));
  }

  async function noteLog(opened: OpenedLog | null): Promise<void> {
    const project = projects.current.get();
    noted = null;
    if (project?.kind === 'bundle') return;
    await put('project', project);
    // A `File` cannot be read again after a reload; its handle can.
    const lasts = opened?.request.sources.every((source) => source.kind !== 'local' || source.address.kind !== 'blob');
    if (!opened || !lasts || opened.request.sources.some(isFromBundle)) return put(keyOf(project), null);
    noted = { opened, project };
    await saveView();
    if (project?.kind === 'sample') return;
    const { id, name, request } = opened;
    await updateRecent((before) => ({ logs: inFront({ id, name, request }, before.logs, 'id') }));
  }

  view.current.listen(() => void saveView());

  return {
    recent,
    forgetRecent: () => updateRecent(() => ({ projects: [], logs: [] })),
    noteProject,
    noteLog,
    forgetOpenLog: (project) => put(keyOf(project), null),
    lastProject: async () => (await store?.get('working', 'project')) as Project | null | undefined,
    async lastIn(project) {
      const last = (await store?.get('working', keyOf(project))) as { request: LogRequest; view: unknown } | null;
      return last ? { request: last.request, view: viewSchema.parse(last.view) } : undefined;
    },
  };
}

function readRecent(stored: unknown): Recent {
  return (stored as Recent | undefined) ?? { projects: [], logs: [] };
}

function inFront<Item>(item: Item, items: Item[], key: keyof Item): Item[] {
  return [item, ...items.filter((other) => other[key] !== item[key])].slice(0, RECENT_LIMIT);
}
