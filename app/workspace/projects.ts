import { atom, computed, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { PROJECT_FILE } from '../../protocol/files.ts';
import type { Files } from '../link/files.ts';
import type { Store } from '../store/store.ts';
import { baseName, contains, parentOf } from './paths.ts';
import {
  describeProblem,
  parseProjectFile,
  PROJECT_VERSION,
  type ProjectDocument,
  readSection,
  writeProjectFile,
} from './project-file.ts';

export interface Project {
  /**
   * Only a `folder` is the user's own: its file is written, and Claude Code may work there. What is saved in a sample
   * stays in the store, and in a bundle it lasts until the bundle is closed.
   */
  kind: 'folder' | 'sample' | 'bundle';
  name: string;
  /** A real path; for a bundle, of the bundle's file. */
  folder: string;
}

/** A project that has been read but not yet switched to. */
export interface LoadedProject {
  project: Project | null;
  document: ProjectDocument;
}

/** One key of the project file. With no project open it is kept in the store, where the platform remembers work. */
export interface Section<Value> {
  readonly value: ReadableAtom<Value>;
  /** `change` gets the value as it is stored now, and may throw to refuse. */
  update(change: (value: Value) => Value): Promise<void>;
}

export interface Projects {
  readonly current: ReadableAtom<Project | null>;
  readonly document: ReadableAtom<ProjectDocument>;
  /** Sections of the project file that could not be read. They show as empty, and are never overwritten. */
  readonly problems: ReadableAtom<string[]>;
  /** The schema must give a default for an absent section. */
  section<Value>(key: string, schema: z.ZodType<Value>): Section<Value>;
  /** Reads and grants the project in a folder. */
  load(path: string, kind?: 'folder' | 'sample'): Promise<LoadedProject>;
  /** What was saved while no project was open. */
  loadNone(): Promise<LoadedProject>;
  /** Writes a project file in a folder that has none. */
  create(path: string, contents?: Partial<ProjectDocument>): Promise<LoadedProject>;
  /** Makes it current and nothing more; `session.switchTo` also closes and opens logs. */
  use(loaded: LoadedProject): void;
  /** The real path of something that the project file names, and whether it lies in the project's folder. */
  locate(path: string): Promise<{ path: string; inside: boolean } | null>;
  /** The nearest folder above this file that holds a project. */
  around(realPath: string): Promise<string | null>;
}

const SAVE_ATTEMPTS = 50;
const EMPTY: ProjectDocument = { version: PROJECT_VERSION };

/** Without a store, what is saved outside a project's own folder lasts only for this run. */
export function createProjects(files: Files, store: Store | null): Projects {
  const state = atom<LoadedProject>({ project: null, document: EMPTY });
  const document = computed(state, (loaded) => loaded.document);
  const schemas = new Map<string, z.ZodType>();
  const storeKey = (project: Project | null): string =>
    `saved ${project ? `sample ${baseName(project.folder)}` : 'none'}`;
  const savedFor = async (project: Project | null): Promise<object> =>
    readSaved(await store?.get('working', storeKey(project)));
  let saving = Promise.resolve();

  /** Starts again whenever someone else has saved between the reading and the writing. */
  async function updateFile(
    folder: string,
    change: (latest: ProjectDocument) => ProjectDocument,
  ): Promise<ProjectDocument> {
    const path = `${folder}/${PROJECT_FILE}`;
    for (let attempt = 0; attempt < SAVE_ATTEMPTS; attempt++) {
      const text = await files.readText(path);
      const next = change(parseProjectFile(text, path));
      if (await files.writeProject(folder, writeProjectFile(next), text)) return next;
    }
    throw new Error(`Something else keeps changing ${path}, so this was not saved. Try again.`);
  }

  async function requireFolder(path: string): Promise<string> {
    const info = await files.resolve(path.replace(/[\\/]\.inquest[\\/]project\.json$/, ''));
    if (info?.kind !== 'folder') throw new Error(`${path} is not a folder. Name the folder that the project is in.`);
    return info.path;
  }

  async function load(path: string, kind: 'folder' | 'sample' = 'folder'): Promise<LoadedProject> {
    const folder = await requireFolder(path);
    if (!(await files.resolve(PROJECT_FILE, folder))) {
      throw new Error(`${folder} has no ${PROJECT_FILE}. Create a project there, or open its files as a log.`);
    }
    if (kind === 'folder') await files.grant(folder, 'project');
    const file = `${folder}/${PROJECT_FILE}`;
    const shipped = parseProjectFile(await files.readText(file), file);
    const project = { kind, folder, name: shipped.name ?? baseName(folder) };
    return { project, document: kind === 'sample' ? { ...shipped, ...(await savedFor(project)) } : shipped };
  }

  async function create(path: string, contents: Partial<ProjectDocument> = {}): Promise<LoadedProject> {
    const folder = await requireFolder(path);
    if (await files.resolve(PROJECT_FILE, folder)) throw new Error(`${folder} is a project already. Open it instead.`);
    await files.grant(folder, 'project');
    await files.writeProject(folder, writeProjectFile({ ...EMPTY, name: baseName(folder), ...contents }));
    return load(folder);
  }

  async function save(project: Project | null, key: string, change: (stored: unknown) => unknown): Promise<void> {
    if (state.get().project !== project)
      throw new Error('Another project was opened meanwhile, so this was not saved.');
    const changed = (latest: ProjectDocument): ProjectDocument => ({ ...latest, [key]: change(latest[key]) });
    let next = document.get();
    // A teammate's pull or another window may have changed the rest.
    if (project?.kind === 'folder') next = await updateFile(project.folder, changed);
    else if (store && project?.kind !== 'bundle') {
      await store.update('working', storeKey(project), (stored) => {
        const saved = readSaved(stored);
        next = changed({ ...next, ...saved });
        return { ...saved, [key]: next[key] };
      });
    } else next = changed(next);
    if (state.get().project === project) state.set({ project, document: next });
  }

  function section<Value>(key: string, schema: z.ZodType<Value>): Section<Value> {
    schemas.set(key, schema);
    return {
      value: computed(
        computed(document, (contents) => contents[key]),
        (stored) => schema.safeParse(stored).data ?? schema.parse(undefined),
      ),
      update(change) {
        const { project } = state.get();
        const saved = saving.then(() => save(project, key, (stored) => change(readSection(key, schema, stored))));
        saving = saved.catch(() => {});
        return saved;
      },
    };
  }

  async function around(realPath: string): Promise<string | null> {
    const folder = parentOf(realPath);
    if (folder === null) return null;
    return (await files.resolve(PROJECT_FILE, folder)) ? folder : around(folder);
  }

  return {
    current: computed(state, ({ project }) => project),
    document,
    problems: computed(document, (contents) =>
      [...schemas].flatMap(([key, schema]) => {
        const { error } = schema.safeParse(contents[key]);
        return error ? describeProblem(key, error) : [];
      }),
    ),
    section,
    load,
    create,
    around,
    loadNone: async () => ({ project: null, document: { ...EMPTY, ...(await savedFor(null)) } }),
    use: (loaded) => state.set(loaded),
    async locate(path) {
      const folder = state.get().project?.folder;
      const info = await files.resolve(path, folder);
      return info && { path: info.path, inside: folder !== undefined && contains(folder, info.path) };
    },
  };
}

function readSaved(stored: unknown): object {
  return z.looseObject({}).parse(stored ?? {});
}
