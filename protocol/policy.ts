import * as z from 'zod';

/** Full's permission modes. The ones that skip every question cannot be expressed. */
export const permissionMode = z.enum(['default', 'acceptEdits', 'auto', 'plan']);
export type PermissionMode = z.infer<typeof permissionMode>;

/** What the administrator allows on this machine. With no policy file, everything is. */
export const policy = z.strictObject({
  claudeCode: z.boolean(),
  full: z.boolean(),
  modes: z.array(permissionMode),
  externalAccess: z.boolean(),
  /** Requests made with the user's API key for a verdict. */
  remoteReview: z.boolean(),
  /** The most that one conversation may spend. */
  maxUsd: z.number().positive().nullable(),
  path: z.string(),
  /** Why the file could not be read, in which case it forbids everything. */
  problem: z.string().nullable(),
});
export type Policy = z.infer<typeof policy>;
