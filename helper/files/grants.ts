import { constants, mkdirSync, readdirSync, realpathSync, statSync } from 'node:fs';
import type { BigIntStats, Stats } from 'node:fs';
import { open, realpath, stat } from 'node:fs/promises';
import type { FileHandle } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, relative, resolve, sep } from 'node:path';
import { Failure } from '../../protocol/failure.ts';
import type { FileInfo, GrantPurpose } from '../../protocol/files.ts';
import { stateFolder } from '../install/folders.ts';
import { explain, futureRealPath, isInside } from './disk.ts';

/** A save or a rotation can replace a file just as it is opened. */
const OPEN_ATTEMPTS = 10;
const CREDENTIAL_FOLDERS = ['.ssh', '.aws', '.config', '.gnupg', '.kube', '.docker', '.claude'];

/** Places in the home folder where a new file can become a program that runs by itself. */
const START_UP_PLACES = /^(\.(?!(cache|inquest)\/)|Library\/LaunchAgents\/|AppData\/Roaming\/)/i;

export const absolutePath = (path: string, base = '.'): string =>
  resolve(
    base,
    path.replace(/^~(?=$|[/\\])/, () => homedir()),
  );

export function describeFile(path: string, stats: Stats, name = basename(path)): FileInfo {
  const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other';
  return { path, name, kind, size: stats.size, modifiedMs: stats.mtimeMs };
}

function refuseAsSourceRoot(folder: string): void {
  const inHome = (name: string): string => futureRealPath(join(homedir(), name));
  // Maven keeps sources below .m2, and passwords at its top.
  const holdsSecrets = folder === inHome('.m2') || CREDENTIAL_FOLDERS.some((name) => isInside(inHome(name), folder));
  if (holdsSecrets || isInside(folder, inHome('.'))) {
    throw new Failure('forbidden', `${folder} can hold credentials. Choose the folder of the source code itself.`);
  }
}

/** What may be read and written in this run of the helper. Real paths decide, at the moment of each use. */
export class Grants {
  /** The helper's own secrets, on disk and in its environment. */
  readonly #private = [stateFolder(), '/proc'];
  readonly #files = new Set<string>();
  readonly #folders = new Map<string, Set<GrantPurpose>>();

  constructor(samplesFolder: string) {
    this.#folders.set(samplesFolder, new Set(['read']));
  }

  /** Synchronous, so that a request sent just after it finds the grant in place. */
  add(named: string, purpose: GrantPurpose): FileInfo {
    const path = futureRealPath(absolutePath(named));
    if (this.#isPrivate(path))
      throw new Failure('forbidden', `${path} can hold Inquest's own secrets. Choose another.`);
    if (purpose === 'source') refuseAsSourceRoot(path);
    try {
      if (purpose === 'exchange' || purpose === 'newProject') mkdirSync(path, { recursive: true });
      const info = describeFile(realpathSync.native(path), statSync(path));
      if (info.kind === 'file' && purpose === 'read') this.#files.add(info.path);
      else if (info.kind !== 'folder') {
        throw new Failure('forbidden', `${path} is not a ${purpose === 'read' ? 'regular file or a ' : ''}folder.`);
      } else if (purpose === 'newProject' && readdirSync(path).some((name) => name !== '.DS_Store')) {
        throw new Failure('exists', `${path} is not empty. Choose an empty folder for a new project.`);
      } else this.#folders.set(info.path, new Set(this.#folders.get(info.path)).add(purpose));
      return info;
    } catch (error) {
      throw explain(error, path);
    }
  }

  remove(realPath: string, purpose: GrantPurpose): void {
    if (purpose === 'read') this.#files.delete(realPath);
    this.#folders.get(realPath)?.delete(purpose);
    if (purpose === 'project') this.#folders.get(realPath)?.delete('newProject');
  }

  #isPrivate(realPath: string): boolean {
    return this.#private.some((folder) => isInside(folder, realPath));
  }

  #covers(realPath: string, accepts: (purpose: GrantPurpose) => boolean): boolean {
    if (this.#isPrivate(realPath)) return false;
    return [...this.#folders].some(([folder, purposes]) => [...purposes].some(accepts) && isInside(folder, realPath));
  }

  canRead(realPath: string): boolean {
    return this.#files.has(realPath) || this.#covers(realPath, () => true);
  }

  /** Each of the next three gives the real path, or refuses. */
  readable(named: string): string {
    const path = futureRealPath(absolutePath(named));
    if (this.canRead(path)) return path;
    throw new Failure('notGranted', `${named} is outside the files that Inquest was given. Open it first.`);
  }

  creatable(named: string): string {
    const path = futureRealPath(absolutePath(named));
    const home = futureRealPath(homedir());
    if (isInside(home, path) && START_UP_PLACES.test(relative(home, path).replaceAll(sep, '/'))) {
      throw new Failure(
        'forbidden',
        `${path} is among your settings, where Inquest creates nothing. Choose another folder.`,
      );
    }
    if (this.#covers(path, (purpose) => purpose === 'exchange' || purpose === 'newProject')) return path;
    throw new Failure('notGranted', `${named} is outside the exchange folder. Name a file inside it.`);
  }

  project(named: string): string {
    const path = futureRealPath(absolutePath(named));
    const purposes = this.#folders.get(path);
    if (purposes?.has('project') || purposes?.has('newProject')) return path;
    throw new Failure('notGranted', `${named} is not an open project. Open it first.`);
  }

  /** The caller closes the handle. */
  async open(named: string, attempts = OPEN_ATTEMPTS): Promise<{ handle: FileHandle; stats: BigIntStats }> {
    const path = this.readable(named);
    let handle: FileHandle | undefined;
    try {
      // Without O_NONBLOCK, a named pipe put in the file's place would never finish opening.
      handle = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
      const stats = await handle.stat({ bigint: true });
      if (!stats.isFile()) throw new Failure('forbidden', `${path} is not a regular file.`);
      // A folder on the way could have been swapped for a link between the check and the opening.
      const again = await stat(this.readable(await realpath(path)), { bigint: true });
      if (again.ino === stats.ino && again.dev === stats.dev) return { handle, stats };
    } catch (error) {
      await handle?.close();
      throw explain(error, path);
    }
    await handle.close();
    if (attempts > 1) return this.open(named, attempts - 1);
    throw new Failure('missing', `${path} keeps being replaced while it is opened. Try again.`);
  }
}
