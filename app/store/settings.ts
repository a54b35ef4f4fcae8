import * as z from 'zod';
import type { Store } from './store.ts';
import { openStoredValue, type StoredValue } from './stored-value.ts';

const settingsSchema = z.object({
  /** Secrets are masked in whatever a model or an external client receives. */
  maskSecrets: z.boolean().catch(true),
  /** E-mail and IP addresses are masked too. */
  maskPersonalData: z.boolean().catch(false),
  /** Where verbs may write files and read CSV. Null while file exchange is off. */
  exchangeFolder: z.string().nullable().catch(null),
  createProjects: z.boolean().catch(false),
  externalAccess: z.boolean().catch(false),
  /** External access closes while Claude Code runs here. */
  externalAccessYields: z.boolean().catch(false),
});

/** What verbs may do and see on this machine. No project file, bundle, link or verb carries or changes it. */
export type Settings = z.infer<typeof settingsSchema>;

export function openSettings(store: Store): Promise<StoredValue<Settings>> {
  return openStoredValue(store, 'verbs', settingsSchema);
}
