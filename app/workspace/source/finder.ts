import type { Files } from '../../link/files.ts';
import { baseName, contains, relativeTo } from '../paths.ts';
import type { Place } from './frames.ts';
import { bestMatches, partsOf, type SourceFile } from './match.ts';
import type { Roots } from './roots.ts';

const LISTED_FILES = 50_000;
const FRESH_MS = 30_000;

export interface FileList {
  files: SourceFile[];
  /** Roots with more files than are listed. `match` still finds the others. */
  truncated: string[];
}

export interface Finder {
  /** The files under the roots, as they were at most half a minute ago. */
  list(): Promise<FileList>;
  /** Makes the next search look at the disk again. */
  forget(): void;
  /** The files that a place could mean. */
  match(place: Place): Promise<SourceFile[]>;
  /** The file at exactly this path, which is absolute or starts at a root, if it lies under one. */
  exactly(path: string): Promise<SourceFile[]>;
}

export function createFinder(files: Files, roots: Roots): Finder {
  let cached: { key: unknown; untilMs: number; index: ReturnType<typeof buildIndex> } | undefined;

  async function listUnder(folders: string[], containing?: string): Promise<FileList> {
    const options = { recursive: true, limit: LISTED_FILES, containing };
    const listings = await Promise.all(folders.map((folder) => files.list(folder, options)));
    const found = listings.flatMap(({ folder: root, entries }) =>
      entries.flatMap(({ path, name }) => (contains(root, path) ? { path, name, root } : [])),
    );
    // Roots can overlap, and a link is a second name for a file.
    const distinct = new Map(found.toReversed().map((file) => [file.path, file]));
    return {
      files: [...distinct.values()].toReversed(),
      truncated: listings.flatMap(({ folder, truncated }) => (truncated ? folder : [])),
    };
  }

  async function buildIndex(): Promise<FileList & { byName: Map<string, SourceFile[]> }> {
    const listed = await listUnder(await roots.granted());
    const byName = new Map<string, SourceFile[]>();
    for (const file of listed.files) {
      const name = baseName(file.name);
      if (!byName.get(name)?.push(file)) byName.set(name, [file]);
    }
    return { ...listed, byName };
  }

  function forget(): void {
    cached = undefined;
  }

  function index(): ReturnType<typeof buildIndex> {
    const key = roots.changed.get();
    if (!cached || cached.key !== key || cached.untilMs < Date.now()) {
      cached = { key, untilMs: Date.now() + FRESH_MS, index: buildIndex() };
      cached.index.catch(forget);
    }
    return cached.index;
  }

  return {
    list: index,
    forget,
    async match(place) {
      const { byName, truncated } = await index();
      const name = partsOf(place.path).at(-1) ?? '';
      const listed = (byName.get(name) ?? []).filter(({ root }) => !truncated.includes(root));
      return bestMatches(place, [...listed, ...(await listUnder(truncated, name)).files]);
    },
    async exactly(path) {
      const found = new Map<string, SourceFile>();
      for (const root of await roots.granted()) {
        const info = await files.resolve(path, root);
        const name = info?.kind === 'file' ? relativeTo(root, info.path) : null;
        if (info && name !== null) found.set(info.path, { path: info.path, name, root });
      }
      return [...found.values()];
    },
  };
}
