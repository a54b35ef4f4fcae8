import { PROJECT_FILE } from '../../../protocol/files.ts';
import { helperOf } from '../../link/link.ts';
import type { Core } from '../core.ts';

export const STARTER_IDS = ['node-pino', 'python', 'nginx'] as const;
export type StarterId = (typeof STARTER_IDS)[number];

/** Each is a folder of `public/starters`. */
export const STARTERS: Record<StarterId, { title: string; description: string }> = {
  'node-pino': { title: 'Node with pino', description: 'A link shortener that logs JSON lines with request ids.' },
  python: { title: 'Python', description: 'An import job that logs through the standard library, with tracebacks.' },
  nginx: { title: 'nginx', description: 'A static site and proxy, with an access log that times each request.' },
};

/** Copies a starter into a folder that is empty or new, and opens it as the project. Nothing is built or run. */
export async function unpackStarter({ link, files, session }: Core, id: StarterId, path: string): Promise<void> {
  const shipped = await files.grant(`${(await helperOf(link)).samplesFolder}/../starters/${id}`, 'read');
  const { entries } = await files.list(shipped.path, { recursive: true });
  const { path: folder } = await files.grant(path, 'newProject');
  // The project file comes last, so that a copy that fails does not look like a project.
  for (const entry of entries.toSorted((a, b) => Number(a.name === PROJECT_FILE) - Number(b.name === PROJECT_FILE))) {
    // npm leaves any .gitignore out of a package.
    const name = entry.name === 'gitignore' ? '.gitignore' : entry.name;
    await files.create(`${folder}/${name}`, await files.readBytes(entry.path));
  }
  await files.revoke(folder, 'newProject');
  await session.openProject(folder);
}
