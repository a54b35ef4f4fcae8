import { wrap } from 'comlink';
import type { Spool } from '../../log/bytes.ts';
import type { SpoolWriter } from './spool-worker.ts';

const FOLDER = 'spools';

/** A window holds a lock for each of its spools, so one with no lock was left by a window that has gone. */
async function removeAbandoned(folder: FileSystemDirectoryHandle): Promise<void> {
  for await (const name of folder.keys()) {
    await navigator.locks.request(name, { ifAvailable: true }, async (lock) => {
      if (lock) await folder.removeEntry(name).catch(() => undefined);
    });
  }
}

async function spoolFolder(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true });
}

export async function removeAbandonedSpools(): Promise<void> {
  await removeAbandoned(await spoolFolder());
}

export async function createOpfsSpool(): Promise<Spool> {
  const folder = await spoolFolder().catch((error: unknown) => {
    throw new Error(
      'This browser window has no storage to decode the file in; a private one may have none. Use an ordinary window, or decompress the file first.',
      { cause: error },
    );
  });
  const name = `spool-${crypto.randomUUID()}`;
  const unlock = await new Promise<() => void>((locked) => {
    void navigator.locks.request(name, () => new Promise<void>((release) => locked(release)));
  });
  const handle = await folder.getFileHandle(name, { create: true });
  const worker = new Worker(new URL('./spool-worker.ts', import.meta.url), { type: 'module' });
  const writer = wrap<SpoolWriter>(worker);
  await writer.open(handle);

  let finishing: Promise<void> | undefined;
  const finish = (): Promise<void> => (finishing ??= writer.close().finally(() => worker.terminate()));
  return {
    address: { kind: 'handle', handle },
    // A view would be cloned with the whole of its buffer.
    write: (bytes) =>
      writer.write(bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice()).catch((error: Error) => {
        throw new Error(`The browser has no room for the decoded file (${error.message}). Free some disk space.`);
      }),
    finish,
    async dispose() {
      await finish();
      await folder.removeEntry(name).finally(unlock);
    },
  };
}
