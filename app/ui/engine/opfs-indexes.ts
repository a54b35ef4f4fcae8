import type { IndexFolder } from '../../log/platform.ts';

async function folder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('indexes', { create: true });
}

async function fileNamed(name: string): Promise<File> {
  return (await (await folder()).getFileHandle(name)).getFile();
}

export const opfsIndexes: IndexFolder = {
  read: async (name) => (await fileNamed(name)).arrayBuffer(),
  async write(name, parts) {
    const stream = await (await (await folder()).getFileHandle(name, { create: true })).createWritable();
    await stream.write(new Blob(parts));
    await stream.close();
  },
  async list() {
    const entries = [];
    for await (const name of (await folder()).keys()) {
      const { size, lastModified } = await fileNamed(name);
      entries.push({ name, size, modifiedMs: lastModified });
    }
    return entries;
  },
  remove: async (name) => (await folder()).removeEntry(name),
};
