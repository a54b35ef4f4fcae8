import * as z from 'zod';
import type { Core } from './core.ts';
import { createProjectPaths } from './source/project-paths.ts';

const PROSE = /\.(?:md|markdown|txt|rst|adoc)$/i;

/** Documents in the project that tell the assistant what a team knows: what to check first, what its words mean. */
export interface Runbooks {
  /** As the project file writes them. */
  names(): string[];
  /** Throws for one that is missing, is not prose or lies outside the project's folder. */
  read(written: string): Promise<{ path: string; text: string }>;
  /** Call it only for a file that the user accepted. */
  add(realPath: string): Promise<void>;
}

export function createRunbooks(core: Core): Runbooks {
  const section = core.projects.section('runbooks', z.array(z.string().min(1)).default([]));
  const paths = createProjectPaths(core, 'read', section.value);
  return {
    names: () => section.value.get(),
    async read(written) {
      const found = await core.projects.locate(written);
      if (!found?.inside) throw new Error('It is not in the project’s folder.');
      requireProse(found.path);
      const checked = await paths.check(written);
      if (checked.state === 'failed') throw new Error(checked.problem);
      return { path: found.path, text: await core.files.readText(found.path) };
    },
    async add(realPath) {
      const entry = await paths.approve(realPath);
      await section.update((names) => [...new Set([...names, entry])]);
    },
  };
}

export function requireProse(realPath: string): void {
  if (!PROSE.test(realPath)) throw new Error('A runbook is a .md, .txt, .rst or .adoc file.');
}
