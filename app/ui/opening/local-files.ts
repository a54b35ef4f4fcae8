import { isLikelyLog, type LogRequest, type LogSource, MAX_FOLDER_FILES } from '../../workspace/log-request.ts';
import { pickFiles } from '../widgets/pick-files.ts';

declare global {
  interface Window {
    showOpenFilePicker?(options: { multiple: boolean }): Promise<FileSystemFileHandle[]>;
    showSaveFilePicker?(options: { suggestedName: string }): Promise<FileSystemFileHandle>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
  interface FileSystemHandle {
    queryPermission?(): Promise<PermissionState>;
    requestPermission?(): Promise<PermissionState>;
  }
}

const fromHandle = (handle: FileSystemFileHandle, name = handle.name): LogSource => ({
  kind: 'local',
  name,
  address: { kind: 'handle', handle },
});
export const fromFile = (file: File): LogSource => ({
  kind: 'local',
  name: file.name,
  address: { kind: 'blob', blob: file },
});

/** The browser's own picker. It gives handles where it can, since they outlast a reload and see a file grow. */
export async function pickLocalFiles(): Promise<LogSource[]> {
  if (window.showOpenFilePicker)
    return (await window.showOpenFilePicker({ multiple: true })).map((handle) => fromHandle(handle));
  return (await pickFiles({ multiple: true })).map(fromFile);
}

/** Call it during the event: the browser empties a transfer afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<LogSource[]> {
  const items = [...transfer.items].filter(({ kind }) => kind === 'file');
  const sources = items.map(async (item) => {
    const file = item.getAsFile();
    const isFolder = item.webkitGetAsEntry()?.isDirectory;
    const handle = await item.getAsFileSystemHandle?.();
    if (handle) return sourcesIn(handle);
    if (isFolder)
      throw new Error('This browser cannot read a dropped folder. Drop its files, or browse to it through the helper.');
    return file ? [fromFile(file)] : [];
  });
  return (await Promise.all(sources)).flat();
}

export async function sourcesIn(handle: FileSystemHandle): Promise<LogSource[]> {
  if (handle instanceof FileSystemFileHandle) return [fromHandle(handle)];
  const found: LogSource[] = [];
  async function walk(folder: FileSystemDirectoryHandle, prefix: string): Promise<void> {
    for await (const entry of folder.values()) {
      const name = prefix + entry.name;
      if (!isLikelyLog(name)) continue;
      if (entry instanceof FileSystemDirectoryHandle) await walk(entry, `${name}/`);
      else if ((await entry.getFile()).size > 0) found.push(fromHandle(entry, name));
      if (found.length > MAX_FOLDER_FILES)
        throw new Error(
          `${handle.name} holds more than ${MAX_FOLDER_FILES} files. Drop a folder inside it, or some of its files.`,
        );
    }
  }
  await walk(handle as FileSystemDirectoryHandle, '');
  if (found.length === 0) throw new Error(`${handle.name} holds no log files. Drop a file, or a folder that has some.`);
  return found.toSorted((a, b) => a.name!.localeCompare(b.name!, 'en', { numeric: true }));
}

export function handlesOf({ sources }: LogRequest): FileSystemFileHandle[] {
  return sources.flatMap((source) =>
    source.kind === 'local' && source.address.kind === 'handle' ? source.address.handle : [],
  );
}

/** After a reload, a browser wants the user's word again before it reads a file. */
export async function needsPermission(request: LogRequest): Promise<boolean> {
  return (await Promise.all(handlesOf(request).map(async (handle) => handle.queryPermission?.()))).includes('prompt');
}

export async function askPermission(request: LogRequest): Promise<void> {
  for (const handle of handlesOf(request)) {
    if (((await handle.requestPermission?.()) ?? 'granted') === 'granted') continue;
    throw new Error(
      `The browser was not allowed to read ${handle.name}. Allow it when asked, or drop the file here again.`,
    );
  }
}
