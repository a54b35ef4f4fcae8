import type { FileInfo, Listing } from '../../protocol/files.ts';
import { withDistinctNames } from '../log/distinct-names.ts';
import { parseDuration } from '../log/filter/moment.ts';
import type { LogFile, OpenOptions } from '../log/source.ts';
import { UsageError } from '../log/usage-error.ts';
import { baseName } from './paths.ts';

/** `path` is the URL of an index pattern. It is reached only if the user has connected its cluster. */
export type ClusterSource = { kind: 'cluster'; path: string; name: string };

export type LogSource =
  | ClusterSource
  | { kind: 'path'; path: string; name?: string }
  /** A file that was dropped on the window, picked in it or pasted, and so needs no helper. */
  | {
      kind: 'local';
      name: string;
      address: LogFile['address'];
      /** The identity of the bundle that this is a temporary copy from. */
      bundle?: string;
      inferred?: LogFile['inferred'];
    };

/** One file's own zone and clock offset. `file` is its name in the log, or the end of its path. */
export type FileClock = { file: string } & Pick<LogFile, 'zone' | 'offsetMs' | 'modifiedMs'>;

/** What to open as one log. Every path in it was named, picked or approved by the user. */
export interface LogRequest extends Partial<Omit<OpenOptions, 'customFormats'>> {
  sources: LogSource[];
  clocks?: FileClock[];
}

/** How `findLogFiles` reaches the disk. */
export interface Disk {
  /** Rejects by name when nothing is there. */
  open(path: string): Promise<FileInfo>;
  listAll(folder: string): Promise<Pick<Listing, 'entries' | 'truncated' | 'skipped'>>;
  address(realPath: string): LogFile['address'];
}

export const MAX_FOLDER_FILES = 2000;
const NAMED_UNREAD = 5;

/** Hidden files, and kinds that lie beside logs without being logs. */
const NOT_A_LOG =
  /(?:^|\/)\.|(?:^|\/)(?:readme|licen[cs]e|changelog)[^/]*$|\.(?:md|png|jpe?g|gif|svg|ico|pdf|html?|graphml|pid|lock|sock|db|sqlite3?|journal~?|jar|class|exe|so|dll)$/i;

/** For a file found in a folder, by its path from there. */
export function isLikelyLog(name: string): boolean {
  return !NOT_A_LOG.test(name);
}

export function parseClockOffset(text: string): number {
  const lengthMs = parseDuration(text.replace(/^[+-]/, ''));
  if (lengthMs === null) throw new Error('Give an offset such as +250ms, -1.5s or +1h.');
  return text.startsWith('-') ? -lengthMs : lengthMs;
}

/**
 * The files that the sources name; a folder stands for the logs under it. A file named twice is read once.
 * What a folder holds but cannot be read is added to `notices`.
 */
export async function findLogFiles(
  sources: LogSource[],
  clocks: FileClock[],
  disk: Disk,
  notices: string[] = [],
): Promise<LogFile[]> {
  const found = new Map<unknown, LogFile>();
  for (const source of sources) {
    if (source.kind === 'cluster') continue;
    if (source.kind === 'local') {
      found.set(source, { name: source.name, address: source.address, inferred: source.inferred });
      continue;
    }
    const info = await disk.open(source.path);
    const files =
      info.kind === 'folder'
        ? await logsUnder(info.path, disk, notices)
        : [{ ...info, name: source.name ?? info.name }];
    for (const { name, path } of files) found.set(path, { name, address: disk.address(path) });
  }
  const files = withDistinctNames(withFolders(found));
  const paths = [...found.keys()].map((key) => (typeof key === 'string' ? key.replaceAll('\\', '/') : ''));
  for (const { file: written, ...clock } of clocks) {
    const ending = `/${written.replaceAll('\\', '/').replace(/^(?:\.*\/)+/, '')}`;
    const exact = files.filter(({ name }) => name === written);
    const meant = exact.length > 0 ? exact : files.filter((_, at) => `/${paths[at]}`.endsWith(ending));
    if (meant.length === 0) {
      throw new UsageError(
        `No file "${written}" to set a clock for. The files are ${files.map(({ name }) => name).join(', ')}.`,
      );
    }
    for (const file of meant) Object.assign(file, clock);
  }
  return files;
}

async function logsUnder(folder: string, disk: Disk, notices: string[]): Promise<FileInfo[]> {
  const { entries, truncated, skipped } = await disk.listAll(folder);
  const logs = entries.filter(({ name, size, kind }) => kind === 'file' && size > 0 && isLikelyLog(name));
  if (truncated || logs.length > MAX_FOLDER_FILES) {
    throw new Error(`${folder} holds more than ${MAX_FOLDER_FILES} files. Open a folder inside it, or name the files.`);
  }
  const unread = skipped.filter(isLikelyLog);
  const more = unread.length > NAMED_UNREAD ? ` and ${unread.length - NAMED_UNREAD} more` : '';
  const leftOut = `Left out of ${folder}, as unreadable or as links that lead out of it: ${unread.slice(0, NAMED_UNREAD).join(', ')}${more}. Name such a file to open it.`;
  if (logs.length === 0)
    throw new Error(
      unread.length > 0 ? leftOut : `${folder} holds no log files. Name a file, or a folder that has some.`,
    );
  if (unread.length > 0) notices.push(leftOut);
  return logs.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

/** Two files called `app.log` go by their folders too. */
function withFolders(found: Map<unknown, LogFile>): LogFile[] {
  const uses = new Map<string, number>();
  for (const { name } of found.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  const shared = sharedFolder([...found.keys()].filter((key) => typeof key === 'string'));
  return [...found].map(([key, file]) =>
    typeof key === 'string' && uses.get(file.name) !== 1 ? { ...file, name: key.slice(shared.length) } : file,
  );
}

function sharedFolder([first = '', ...rest]: string[]): string {
  let folder = first.replace(/[^\\/]*$/, '');
  while (rest.some((path) => !path.startsWith(folder))) folder = folder.replace(/[^\\/]*[\\/]$/, '');
  return folder;
}

export function nameOf({ sources }: LogRequest): string {
  const [first] = sources.map((source) => source.name ?? (source.kind === 'path' ? baseName(source.path) : ''));
  return sources.length > 1 ? `${first} and ${sources.length - 1} more` : (first ?? '');
}

export const isFromBundle = (source: LogSource): boolean => source.kind === 'local' && source.bundle !== undefined;
