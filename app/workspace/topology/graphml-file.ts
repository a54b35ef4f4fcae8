import { atom, computed, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import type { Core } from '../core.ts';
import { baseName, parentOf } from '../paths.ts';
import { createProjectPaths, type NamedPath } from '../source/project-paths.ts';
import type { Graph } from './graph.ts';

const DISCOVERED_FILES = 50;

export interface Graphml {
  file: string;
  text: string;
  graph: Graph;
}

/** The project's GraphML. */
export interface GraphmlFile {
  readonly changed: ReadableAtom<unknown>;
  /** Whether there is one to close, readable or not. */
  readonly isChosen: ReadableAtom<boolean>;
  /** What the project file names, if anything, and whether it may be read. */
  named(): Promise<NamedPath | null>;
  /** Null when there is none, or it is only offered. Rejects when it cannot be read. */
  load(): Promise<Graphml | null>;
  /** Call it only for a file that the user picked or approved. One that cannot be read changes nothing. */
  open(written: string): Promise<void>;
  /** Uses GraphML that has no path, such as a dropped file's, until the project changes. */
  openText(file: string, text: string): Promise<void>;
  close(): Promise<void>;
  /** The real paths of GraphML files in the project's folder, under its source roots and beside the log. */
  discover(sourceRoots: string[]): Promise<string[]>;
}

export function createGraphmlFile(core: Core): GraphmlFile {
  const { files, projects, logs } = core;
  const section = projects.section('topology', z.string().min(1).optional());
  const paths = createProjectPaths(core, 'read', section.value);
  const pathless = atom<Graphml | null>(null);
  projects.current.listen(() => pathless.set(null));
  let last: Graphml | undefined;

  async function parse(file: string, text: string): Promise<Graphml> {
    if (last?.file === file && last.text === text) return last;
    const { readGraphml } = await import('./graphml.ts');
    return (last = { file, text, graph: readGraphml(text, file) });
  }
  const read = async (realPath: string): Promise<Graphml> => parse(baseName(realPath), await files.readText(realPath));

  async function named(): Promise<NamedPath | null> {
    const written = section.value.get();
    return written === undefined || pathless.get() ? null : paths.check(written);
  }

  return {
    changed: computed([paths.changed, pathless], () => ({})),
    isChosen: computed([section.value, pathless], (written, dropped) => written !== undefined || dropped !== null),
    named,
    async load() {
      const found = await named();
      if (found?.state === 'failed') {
        throw new Error(`The project's GraphML cannot be read. ${found.problem} Open another, or close the graph.`);
      }
      return found?.state === 'granted' ? read(found.path) : pathless.get();
    },
    async open(written) {
      const found = await paths.find(written);
      if (found?.kind !== 'file') throw new Error(`${written} is not a file. Give the full path of a GraphML file.`);
      await files.grant(found.path, 'read');
      await read(found.path);
      const entry = await paths.approve(found.path);
      const now = section.value.get();
      if (now === undefined || (await paths.find(now))?.path !== found.path) await section.update(() => entry);
      pathless.set(null);
    },
    openText: async (file, text) => pathless.set(await parse(file, text)),
    async close() {
      if (pathless.get()) pathless.set(null);
      else if (section.value.get() !== undefined) await section.update(() => undefined);
    },
    async discover(sourceRoots) {
      const project = projects.current.get();
      const folders = project && project.kind !== 'bundle' ? [project.folder, ...sourceRoots] : sourceRoots;
      const sources = logs.current.get()?.request.sources ?? [];
      const beside = new Set(sources.flatMap((source) => (source.kind === 'path' && parentOf(source.path)) || []));
      const options = { recursive: true, containing: '.graphml', limit: DISCOVERED_FILES };
      const listings = await Promise.all([
        ...folders.map((folder) => files.list(folder, options)),
        ...[...beside].map((folder) => files.browse(folder)),
      ]);
      const found = listings.flatMap(({ entries }) => entries.map(({ path }) => path));
      return [...new Set(found.filter((path) => /\.graphml$/i.test(path)))];
    },
  };
}
