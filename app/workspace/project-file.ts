import * as z from 'zod';
import { PROJECT_FILE } from '../../protocol/files.ts';
import { scopeSchema } from './scope.ts';

export const PROJECT_VERSION = 1;

/** Each feature checks its own section, so that a mistake in one loses nothing in another. */
const documentSchema = z.looseObject({
  version: z.int().positive(),
  name: z.string().optional(),
  /** Files and folders, relative to the project's folder. */
  logs: z.array(z.string()).optional(),
  /** A folder inside the project, used in place of the machine's exchange folder while that is on. */
  exchange: z.string().optional(),
  /** Questions that the assistant's panel suggests. */
  questions: z.array(z.string()).optional(),
});

export const savedFiltersSchema = z.array(z.object({ name: z.string(), ...scopeSchema.shape })).default([]);
export const customFormatsSchema = z.array(z.object({ name: z.string(), pattern: z.string() })).default([]);

/** What a team commits. Nothing in it permits anything. */
export type ProjectDocument = z.infer<typeof documentSchema>;

export function parseProjectFile(text: string, path: string): ProjectDocument {
  let json: unknown;
  try {
    json = JSON.parse(text.trimStart());
  } catch (cause) {
    throw new Error(`${path} is not valid JSON: ${(cause as Error).message}. Fix it, then open the project again.`, {
      cause,
    });
  }
  if ((z.object({ version: z.number() }).safeParse(json).data?.version ?? 0) > PROJECT_VERSION) {
    throw new Error(`${path} was written by a newer Inquest, so it was left untouched. Update Inquest to open it.`);
  }
  const parsed = documentSchema.safeParse(json);
  if (!parsed.success) throw new Error(`${path} is not a project file:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

export function writeProjectFile(document: ProjectDocument): string {
  return `${JSON.stringify(document, null, 2)}\n`;
}

/** Throws for a section that has a mistake. */
export function readSection<Value>(key: string, schema: z.ZodType<Value>, stored: unknown): Value {
  const parsed = schema.safeParse(stored);
  if (!parsed.success) throw new Error(describeProblem(key, parsed.error));
  return parsed.data;
}

export function describeProblem(key: string, error: z.ZodError): string {
  return `"${key}" in ${PROJECT_FILE} has a mistake, so it is neither used nor changed. Fix it there:\n${z.prettifyError(error)}`;
}
