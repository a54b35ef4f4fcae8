// Paths as text, with forward slashes. A Windows drive is a first folder, as in Git Bash: `/c/Users`.
import { UNKNOWN } from './shell/marks.ts';

export interface Place {
  cwd: string;
  home: string;
  /** The project's root, when the call runs in another folder. */
  project?: string;
  /** Where Inquest keeps its state, besides the usual places. */
  ownFolders?: string[];
}

/** Gives each path with its links resolved, in order. Of a path that does not exist, the part that does is resolved. */
export type ResolvePaths = (paths: string[]) => Promise<string[]>;

export function absolute(path: string, cwd = '/'): string {
  const slashed = /^[A-Za-z]:(?:[\\/]|$)/.test(path)
    ? `/${path.charAt(0).toLowerCase()}/${path.slice(2).replaceAll('\\', '/')}`
    : path;
  const whole = slashed.startsWith('/') || slashed.startsWith(UNKNOWN) ? slashed : `${cwd}/${slashed}`;
  const segments: string[] = [];
  for (const segment of whole.split('/')) {
    if (segment === '..' && !segments.at(-1)?.includes(UNKNOWN)) segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return (whole.startsWith('/') ? '/' : '') + segments.join('/');
}

export function normalisePlace({ cwd, home, project = cwd, ownFolders = [] }: Place): Required<Place> {
  return {
    cwd: absolute(cwd),
    home: absolute(home),
    project: absolute(project),
    ownFolders: ownFolders.map((folder) => absolute(folder)),
  };
}

export function expandHome(path: string, home: string): string {
  return path.replace(/^~([a-z_][\w-]*)?(?=\/|$)/, (_, user?: string) => (user ? `/home/${user}` : home));
}

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether a name fits a pattern of `*` and `?`. A bracket expression stands for any one character. */
export function fitsGlob(name: string, glob: string): boolean {
  const pattern = glob.replace(/\[[^\]]{1,64}\]/g, '?');
  let [at, patternAt, star, starAt] = [0, 0, -1, 0];
  while (at < name.length) {
    if (pattern[patternAt] === '*') [star, starAt] = [patternAt++, at];
    else if (pattern[patternAt] === '?' || pattern[patternAt] === name[at]) [at, patternAt] = [at + 1, patternAt + 1];
    else if (star >= 0) [at, patternAt] = [++starAt, star + 1];
    else return false;
  }
  return /^\**$/.test(pattern.slice(patternAt));
}
