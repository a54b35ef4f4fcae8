import * as z from 'zod';
import { bindSchema } from '../../workspace/analyses.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Approval, Effect, Result, VerbContext } from '../verb.ts';

const path = z.string().min(1);

export const openInput = z.strictObject({
  log: path.optional().describe('A file or folder, relative to the project; or a connected cluster’s URL'),
  logs: z.array(path).min(1).max(200).optional().describe('Merged by time'),
  baseline: path.optional().describe('A second log, for aggregate to compare with'),
  format: z.string().optional(),
  zone: z.string().optional().describe('Of times that state none'),
  follow: z.boolean().optional(),
  project: path.optional(),
  create: z
    .union([z.literal(true), z.strictObject({ offerDigest: z.string(), sourceRoots: z.array(path).optional() })])
    .optional()
    .describe('With project: true previews a new one; then pass its offerDigest'),
  graphml: path.optional(),
  discover: z.literal('graphml').optional().describe('Lists candidates'),
  bundle: path.optional().describe('Verified, then opened as a throwaway project'),
  analysis: z.string().optional().describe('Runs saved steps; context lists them'),
  bind: bindSchema.optional().describe("The analysis's parameters"),
  restore: z.enum(['last', 'dismiss']).optional().describe("Reopens the user's last project, or drops offers to open"),
  close: z.enum(['log', 'baseline', 'graph', 'project', 'all']).optional(),
});
export type OpenInput = z.infer<typeof openInput>;

/** One thing that `open` can do, made ready from a call's input. */
export interface OpenCall extends Approval {
  /** `stored` unless given. */
  effect?: Effect;
  run(context: VerbContext): Promise<Result>;
}

export interface Form {
  /** Any of these keys chooses this form. */
  keys: (keyof OpenInput)[];
  /** The other keys that it takes. */
  takes?: (keyof OpenInput)[];
  /** Throws for a call that could not run. */
  prepare(input: OpenInput, workspace: Workspace): OpenCall;
}

/** A path as a model writes it: relative to the project's folder, if one is open. */
export async function realPathOf(written: string, { files, projects }: Workspace): Promise<string> {
  const project = projects.current.get();
  const found = await files.resolve(written, project?.kind === 'bundle' ? undefined : project?.folder);
  if (!found) throw new Error(`There is no ${written}. Give a full path, or ask the user where it is.`);
  return found.path;
}
