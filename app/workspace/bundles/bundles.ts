import { atom, computed, type ReadableAtom } from 'nanostores';
import { type LogSource, nameOf } from '../log-request.ts';
import type { Project } from '../projects.ts';
import { CATEGORIES, type Category } from './categories.ts';
import type { Plan } from './merge.ts';
import type { Packed, PackRequest } from './pack.ts';
import type { BundleParts } from './parts.ts';
import type { BundleFacts, Verified } from './read.ts';

export interface OpenBundle extends BundleFacts {
  /** What of it could not be shown. */
  warnings: string[];
}

/** Evidence bundles: a log and the work on it, in one signed file. */
export interface Bundles {
  /** The one that is open as the project. */
  readonly current: ReadableAtom<OpenBundle | null>;
  /** The name of the one that is being checked and unpacked. */
  readonly opening: ReadableAtom<string | null>;
  /** Packs the open log with the project's work on it. It needs the helper, which signs. */
  pack(request: PackRequest): Promise<Packed>;
  /** Rejects, naming the member at fault, unless it is exactly what was signed. */
  verify(source: LogSource): Promise<Verified>;
  /** Switches to a throwaway copy. A bundle that is refused leaves everything open as it was. */
  open(source: LogSource): Promise<void>;
  /** What importing all of it would add. */
  preview(bundle: Verified): Promise<Plan>;
  /** Adds these categories to the project, under new names where theirs are taken. */
  merge(bundle: Verified, categories: readonly Category[]): Promise<Plan>;
}

export function createBundles(parts: BundleParts): Bundles {
  const last = atom<{ project: Project; bundle: OpenBundle } | null>(null);
  const opening = atom<string | null>(null);
  const verify: Bundles['verify'] = async (source) => (await import('./read.ts')).verify(parts, source);

  return {
    verify,
    opening,
    current: computed([last, parts.projects.current], (opened, project) =>
      opened && opened.project === project ? opened.bundle : null,
    ),
    pack: async (request) => (await import('./pack.ts')).pack(parts, request),
    async open(source) {
      opening.set(nameOf({ sources: [source] }));
      try {
        const [bundle, { openCopy }] = await Promise.all([verify(source), import('./open-copy.ts')]);
        const { project, warnings } = await openCopy(parts, bundle);
        last.set({ project, bundle: { ...bundle.facts, warnings } });
      } finally {
        opening.set(null);
      }
    },
    preview: async (bundle) => (await (await import('./merge.ts')).planMerge(parts, bundle, CATEGORIES)).plan,
    async merge(bundle, categories) {
      const planned = await (await import('./merge.ts')).planMerge(parts, bundle, categories);
      await planned.merge();
      return planned.plan;
    },
  };
}
