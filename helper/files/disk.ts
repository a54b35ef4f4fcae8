import { randomUUID } from 'node:crypto';
import { linkSync, readlinkSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { Failure } from '../../protocol/failure.ts';

const MAX_LINKS = 40;

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

export const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '');

/** Whether the path is the folder or lies under it. Both must be real paths. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The real path that a file has, or would have if it were created. */
export function futureRealPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(futureRealPath(dirname(path)), basename(path));
  }
}

/** Where a write to the path would land, which for a link to a missing file is that file. */
export function destinationOf(path: string, linksLeft = MAX_LINKS): string {
  const real = futureRealPath(path);
  try {
    return linksLeft > 0 ? destinationOf(resolve(dirname(real), readlinkSync(real)), linksLeft - 1) : real;
  } catch {
    return real;
  }
}

/** Turns the system's error about a path into one that says what to do. */
export function explain(error: unknown, path: string): unknown {
  const code = errorCode(error);
  if (isMissing(error)) return new Failure('missing', `There is no ${path}. It may have been moved or deleted.`);
  if (code === 'EEXIST') return new Failure('exists', `${path} already exists. Choose another name.`);
  if (code === 'ENOSPC') return new Failure('failed', `The disk is full, so ${path} was not written. Free some space.`);
  if (code === 'EACCES' || code === 'EPERM' || code === 'EROFS') {
    return new Failure('forbidden', `Permission denied for ${path}. Check its owner and mode.`);
  }
  return error;
}

function writeThen(place: (draft: string, path: string) => void, path: string, text: string, mode: number): void {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    writeFileSync(draft, text, { mode, flag: 'wx', flush: true });
    place(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A reader sees the old text or the new, never a part. */
export const replaceFile = (path: string, text: string, mode = 0o600): void => writeThen(renameSync, path, text, mode);

/** Of several processes that try at once, one succeeds, and none sees a part of the text. */
export function createOnce(path: string, text: string): boolean {
  try {
    writeThen(linkSync, path, text, 0o600);
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}
