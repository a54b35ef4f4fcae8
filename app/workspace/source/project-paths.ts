import { atom, computed, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { describeFailure } from '../../../protocol/failure.ts';
import type { FileInfo } from '../../../protocol/files.ts';
import type { Core } from '../core.ts';
import { relativeTo } from '../paths.ts';

/** What became of a path that the project file names. */
export type NamedPath = { written: string } & (
  | { state: 'granted'; path: string }
  /** It lies outside the project's folder, and nobody on this machine has approved it. */
  | { state: 'offered'; path: string }
  | { state: 'failed'; problem: string }
);

export interface ProjectPaths {
  /** Gets a new value whenever `check` could answer differently. */
  readonly changed: ReadableAtom<unknown>;
  /** Grants the path if it lies in the project's folder or has been approved. */
  check(written: string): Promise<NamedPath>;
  /** Finds a path as a person or a model writes it: relative to the project's folder, if one is open. */
  find(written: string): Promise<FileInfo | null>;
  /** Grants what the user picked or approved, remembers that, and gives the way to write it in the project file. */
  approve(realPath: string): Promise<string>;
  /** Forgets an approval. */
  withdraw(realPath: string): Promise<void>;
}

/** Guards the paths in one section of the project file, which can name anything and permits nothing. */
export function createProjectPaths(
  { files, projects, store }: Pick<Core, 'files' | 'projects' | 'store'>,
  purpose: 'read' | 'source',
  section: ReadableAtom<unknown>,
): ProjectPaths {
  const approvals = atom(0);
  const storeKey = (): string => `approved ${purpose} ${projects.current.get()?.folder ?? ''}`;
  const approved = async (): Promise<string[]> =>
    z
      .array(z.string())
      .catch([])
      .parse(await store.get('working', storeKey()));

  function folder(): string | undefined {
    const project = projects.current.get();
    return project?.kind === 'bundle' ? undefined : project?.folder;
  }
  const find: ProjectPaths['find'] = (written) => files.resolve(written, folder());

  function fromFolder(realPath: string): string | null {
    const own = folder();
    return own === undefined ? null : relativeTo(own, realPath);
  }

  async function remember(realPath: string, isApproved: boolean): Promise<void> {
    const others = (await approved()).filter((path) => path !== realPath);
    await store.put('working', storeKey(), isApproved ? [...others, realPath] : others);
    approvals.set(approvals.get() + 1);
  }

  async function check(written: string): Promise<NamedPath> {
    const project = projects.current.get();
    const path = (await find(written))?.path;
    if (path === undefined) return { written, state: 'failed', problem: `There is no ${written}.` };
    const isInside = fromFolder(path) !== null;
    if (!isInside && !(await approved()).includes(path)) return { written, state: 'offered', path };
    if (projects.current.get() !== project) throw new Error('Another project was opened meanwhile. Try again.');
    // The helper always serves its samples, wherever it is installed.
    if (!isInside || project?.kind !== 'sample') await files.grant(path, purpose);
    return { written, state: 'granted', path };
  }

  return {
    changed: computed([projects.current, section, approvals], () => ({})),
    find,
    check: (written) =>
      check(written).catch((error: unknown) => ({ written, state: 'failed', problem: describeFailure(error).message })),
    async approve(realPath) {
      await files.grant(realPath, purpose);
      const relative = fromFolder(realPath);
      if (relative === null) await remember(realPath, true);
      return relative ?? realPath;
    },
    withdraw: (realPath) => remember(realPath, false),
  };
}
