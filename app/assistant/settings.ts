import * as z from 'zod';
import { type PermissionMode, permissionMode, type Policy } from '../../protocol/policy.ts';

const MODES = ['off', 'in-app', 'safe', 'full'] as const;
export type Mode = (typeof MODES)[number];

export const MODE_NAMES: Record<Mode, string> = { off: 'Off', 'in-app': 'In-app', safe: 'Safe', full: 'Full' };

const usd = z.number().nonnegative();

/** This machine's alone: no project file, backup, bundle, link or verb carries or changes them. */
export const settingsSchema = z.object({
  mode: z.enum(MODES).catch('off'),
  /** Kept as it was written, so that Settings can say when it is not used. Read it with `fullModeOf`. */
  fullMode: z.string().catch('default'),
  /** Empty for Claude Code's own choice. */
  model: z.string().trim().catch(''),
  /** The most that one conversation may spend. */
  maxUsd: z.number().positive().nullable().catch(null),
  /** The host that Full may fetch from without asking; empty for none. */
  docsSite: z.union([z.literal(''), z.hostname()]).catch('fluxtion-playground.dev'),
  inAppModel: z.string().trim().min(1).catch('claude-sonnet-5-6'),
  /** How many times one in-app answer may go back to the model. */
  inAppMaxRounds: z.int().min(1).max(200).catch(25),
  /** The API does not report prices, so in-app costs are estimated from these. */
  inAppInputUsdPerMillion: usd.catch(2),
  inAppOutputUsdPerMillion: usd.catch(10),
});
export type AssistantSettings = z.infer<typeof settingsSchema>;

export function fullModeOf({ fullMode }: AssistantSettings): PermissionMode {
  return permissionMode.catch('default').parse(fullMode);
}

/** What Settings says under a stored mode that is never used. */
export function ignoredModeNote(settings: AssistantSettings): string | null {
  return settings.fullMode === fullModeOf(settings)
    ? null
    : `The stored mode “${settings.fullMode}” is not one that Inquest offers, so default is used.`;
}

/** For each control, why the administrator's policy locks it, or null. */
export interface Locks {
  modes: Record<Mode, string | null>;
  fullModes: Record<PermissionMode, string | null>;
  externalAccess: string | null;
  remoteReview: string | null;
  /** Says what the cap on spend is. */
  maxUsd: string | null;
}

export function locksOf(policy: Policy | undefined): Locks {
  const why = policy?.problem
    ? `Locked, because your administrator’s policy (${policy.path}) cannot be read: ${policy.problem}`
    : `Locked by your administrator’s policy (${policy?.path}).`;
  const unless = (allowed: boolean | undefined): string | null => (allowed === false ? why : null);
  const mode = (name: PermissionMode): string | null => unless(policy?.modes.includes(name));
  return {
    modes: {
      off: null,
      'in-app': null,
      safe: unless(policy?.claudeCode),
      full: unless(policy && policy.claudeCode && policy.full),
    },
    fullModes: { default: mode('default'), acceptEdits: mode('acceptEdits'), auto: mode('auto'), plan: mode('plan') },
    externalAccess: unless(policy?.externalAccess),
    remoteReview: unless(policy?.remoteReview),
    maxUsd: policy?.maxUsd
      ? `Your administrator’s policy (${policy.path}) caps a conversation at $${policy.maxUsd}.`
      : null,
  };
}
