import type { ReadableAtom } from 'nanostores';
import * as z from 'zod';
import type { Core } from '../core.ts';
import { createProjectPaths, type NamedPath } from './project-paths.ts';

/** The folders whose files may be shown as source. */
export interface Roots {
  readonly changed: ReadableAtom<unknown>;
  list(): Promise<NamedPath[]>;
  /** The real paths of those that can be read. */
  granted(): Promise<string[]>;
  /** Call it only for a folder that the user picked or approved. Gives its real path. */
  add(written: string): Promise<string>;
  remove(written: string): Promise<void>;
}

export function createRoots(core: Core): Roots {
  const section = core.projects.section('sourceRoots', z.array(z.string().min(1)).default([]));
  const paths = createProjectPaths(core, 'source', section.value);
  const list: Roots['list'] = () => Promise.all(section.value.get().map((written) => paths.check(written)));

  async function entriesFor(written: string, realPath: string | undefined): Promise<string[]> {
    const same = (await list()).filter(
      (root) => root.written === written || ('path' in root && root.path === realPath),
    );
    return same.map((root) => root.written);
  }

  return {
    changed: paths.changed,
    list,
    granted: async () => [...new Set((await list()).flatMap((root) => (root.state === 'granted' ? root.path : [])))],
    async add(written) {
      const found = await paths.find(written);
      if (found?.kind !== 'folder') throw new Error(`${written} is not a folder. Give the full path of one.`);
      const entry = await paths.approve(found.path);
      if ((await entriesFor(entry, found.path)).length === 0) await section.update((roots) => [...roots, entry]);
      return found.path;
    },
    async remove(written) {
      const realPath = (await paths.find(written))?.path;
      const entries = await entriesFor(written, realPath);
      if (entries.length === 0) {
        throw new Error(`${written} is not a source root. The roots are: ${section.value.get().join(', ') || 'none'}.`);
      }
      await section.update((roots) => roots.filter((root) => !entries.includes(root)));
      if (realPath !== undefined) await Promise.all([paths.withdraw(realPath), core.files.revoke(realPath, 'source')]);
    },
  };
}
