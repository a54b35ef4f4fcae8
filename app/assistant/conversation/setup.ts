// What a process is started with, and what becomes of it when the user then wants something else.
import * as z from 'zod';
import { profile } from '../../../protocol/claude-events.ts';
import { type PermissionMode, permissionMode } from '../../../protocol/policy.ts';
import { type AssistantSettings, fullModeOf } from '../settings.ts';

export const setupSchema = z.object({
  profile,
  mode: permissionMode,
  /** A project's real path, or null for the scratch folder. */
  folder: z.string().nullable(),
  model: z.string(),
  maxUsd: z.number().nullable(),
  docsSite: z.string(),
});
export type Setup = z.infer<typeof setupSchema>;

/** Null while Claude Code is switched off. */
export function setupFrom(settings: AssistantSettings, folder: string | null): Setup | null {
  const { mode, model, maxUsd, docsSite } = settings;
  if (mode === 'safe') return { profile: mode, mode: 'default', folder, model, maxUsd, docsSite: '' };
  return mode === 'full' ? { profile: mode, mode: fullModeOf(settings), folder, model, maxUsd, docsSite } : null;
}

/** Nobody is asked in these modes, so the verbs that need approval are not offered. */
export function isUnattended({ mode }: Setup): boolean {
  return mode === 'auto' || mode === 'plan';
}

export function describeProfile({ profile: name, mode }: Pick<Setup, 'profile' | 'mode'>): string {
  return name === 'safe' ? 'Safe' : `Full (${mode})`;
}

const STRICTEST_FIRST: PermissionMode[] = ['plan', 'default', 'acceptEdits', 'auto'];

/** Why the process must stop at once: the user has taken away something that it can still do. */
export function takenAway(running: Setup, wanted: Setup | null): string | undefined {
  if (!wanted) return 'it was switched off';
  if (running.profile === 'safe') return undefined;
  if (wanted.profile === 'safe') return 'Full was switched off';
  if (STRICTEST_FIRST.indexOf(wanted.mode) < STRICTEST_FIRST.indexOf(running.mode)) {
    return `the mode was changed to ${wanted.mode}, which allows less`;
  }
  if (running.docsSite !== '' && wanted.docsSite !== running.docsSite) {
    return `it may no longer fetch from ${running.docsSite} without asking`;
  }
  return undefined;
}

const PART_NAMES: Record<keyof Setup, string> = {
  profile: 'profile',
  mode: 'mode',
  folder: 'folder',
  model: 'model',
  maxUsd: 'spend limit',
  docsSite: 'documentation site',
};

/** The names of the parts that differ. A new profile brings its own mode and site. */
export function differences(running: Setup, wanted: Setup): string[] {
  const parts = (Object.keys(PART_NAMES) as (keyof Setup)[]).filter((part) => running[part] !== wanted[part]);
  const implied = (part: keyof Setup): boolean => parts.includes('profile') && (part === 'mode' || part === 'docsSite');
  return parts.filter((part) => !implied(part)).map((part) => PART_NAMES[part]);
}

/** Whether a conversation that began under one can go on under the other. */
export function continues(earlier: Setup, later: Setup): boolean {
  return earlier.profile === later.profile && earlier.mode === later.mode && earlier.folder === later.folder;
}
