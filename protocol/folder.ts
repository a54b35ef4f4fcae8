import * as z from 'zod';

/** Where Claude Code would work, and what that folder brings to Full. It never holds a command. */
export const folderReport = z.strictObject({
  /** The real path, which trust is remembered by. */
  path: z.string(),
  scratch: z.boolean(),
  fingerprint: z.string(),
  /** A hash for each fingerprinted file, by relative path: comparing two reports names what changed. */
  files: z.record(z.string(), z.string()),
  hooks: z.array(z.strictObject({ event: z.string(), count: z.int(), file: z.string() })),
  servers: z.array(z.strictObject({ name: z.string(), file: z.string() })),
  permissions: z.array(
    z.strictObject({
      kind: z.enum(['allow', 'directory', 'defaultMode', 'setting']),
      /** An allow rule's tool, a directory, a mode, or the name of a setting that runs or redirects something. */
      value: z.string(),
      file: z.string(),
    }),
  ),
  unreadable: z.array(z.strictObject({ file: z.string(), reason: z.string() })),
});
export type FolderReport = z.infer<typeof folderReport>;
