import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { IndexFolder } from '../../log/platform.ts';

/** Indexes in the user's cache folder, which only they can read. */
export function cacheIndexFolder(folder = join(envPaths('inquest', { suffix: '' }).cache, 'indexes')): IndexFolder {
  return {
    async read(name) {
      const file = await open(join(folder, name));
      try {
        const bytes = new Uint8Array((await file.stat()).size);
        const { bytesRead } = await file.read(bytes, 0, bytes.length, 0);
        if (bytesRead < bytes.length) throw new Error('The index was read only in part.');
        return bytes.buffer;
      } finally {
        await file.close();
      }
    },
    async write(name, parts) {
      const draft = join(folder, `${name}.${process.pid}`);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      try {
        const file = await open(draft, 'w', 0o600);
        await file.writev(parts).finally(() => file.close());
        await rename(draft, join(folder, name));
      } finally {
        await rm(draft, { force: true });
      }
    },
    async list() {
      const entries = (await readdir(folder)).map(async (name) => {
        const { size, mtimeMs } = await stat(join(folder, name));
        return { name, size, modifiedMs: mtimeMs };
      });
      return Promise.all(entries);
    },
    remove: (name) => rm(join(folder, name), { force: true }),
  };
}
