import { mkdirSync, readFileSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Failure } from '../../protocol/failure.ts';
import { PROJECT_FILE } from '../../protocol/files.ts';
import type { FileInfo, fileRequests } from '../../protocol/files.ts';
import type { Handlers } from '../connection.ts';
import { destinationOf, explain, futureRealPath, isInside, isMissing, replaceFile } from './disk.ts';
import { absolutePath, describeFile } from './grants.ts';
import type { Grants } from './grants.ts';
import { listFolder } from './listing.ts';

const MAX_TEXT_BYTES = 8 * 2 ** 20;

async function resolveFile(path: string): Promise<FileInfo | null> {
  try {
    return describeFile(await realpath(path), await stat(path));
  } catch (error) {
    if (isMissing(error)) return null;
    throw explain(error, path);
  }
}

async function readText(grants: Grants, path: string): Promise<string> {
  const { handle, stats } = await grants.open(path);
  try {
    if (stats.size <= MAX_TEXT_BYTES) return new TextDecoder().decode(await handle.readFile());
    throw new Failure('tooLarge', `${path} is over ${MAX_TEXT_BYTES / 2 ** 20} MiB, the most that is read whole.`);
  } finally {
    await handle.close();
  }
}

/** Synchronous, so that no other window's save comes between the check and the write. */
function writeProject(folder: string, text: string, replaces?: string): boolean {
  const path = join(folder, PROJECT_FILE);
  if (!isInside(folder, futureRealPath(path))) {
    throw new Failure('forbidden', `${path} is a link that leads out of the project. Replace the link.`);
  }
  try {
    if (replaces !== undefined && new TextDecoder().decode(readFileSync(path)) !== replaces) return false;
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, text, 0o666);
    return true;
  } catch (error) {
    throw explain(error, path);
  }
}

export const fileHandlers = (grants: Grants): Handlers<keyof typeof fileRequests> => ({
  'files.resolve': ({ path, base }) => resolveFile(absolutePath(path, base)),
  'files.realPaths': ({ paths }) => paths.map((path) => destinationOf(absolutePath(path))),
  'files.browse': ({ folder = '.' }) => listFolder(futureRealPath(absolutePath(folder)), {}, () => true),
  'files.grant': ({ path, purpose }) => grants.add(path, purpose),
  'files.revoke': ({ path, purpose }) => grants.remove(path, purpose),
  'files.list': ({ folder, ...options }) =>
    listFolder(grants.readable(folder), options, (path) => grants.canRead(path)),
  'files.readText': ({ path }) => readText(grants, path),
  'files.writeProject': ({ folder, text, replaces }) => writeProject(grants.project(folder), text, replaces),
});
