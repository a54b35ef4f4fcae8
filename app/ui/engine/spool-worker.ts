import { expose } from 'comlink';

interface SyncAccess {
  write(bytes: Uint8Array, options: { at: number }): number;
  close(): void;
}

/** Only a worker can write to a file in place, so that the bytes can be read before it is closed. */
function createWriter(): {
  open(file: FileSystemFileHandle): Promise<void>;
  write(bytes: Uint8Array): void;
  close(): void;
} {
  let access: SyncAccess | undefined;
  let size = 0;
  return {
    async open(file) {
      access = await (file as unknown as { createSyncAccessHandle(): Promise<SyncAccess> }).createSyncAccessHandle();
    },
    write(bytes) {
      if (access?.write(bytes, { at: size }) !== bytes.length) throw new Error('the write was cut short');
      size += bytes.length;
    },
    close: () => access?.close(),
  };
}

export type SpoolWriter = ReturnType<typeof createWriter>;

expose(createWriter());
