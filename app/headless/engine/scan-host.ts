import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import type { ByteSource } from '../../log/bytes.ts';
import type { ScanHost } from '../../log/platform.ts';
import type { ByteAddress } from '../../log/source.ts';

export const SPOOL_PREFIX = 'inquest-spool-';

/** How long a rotated file must stay the same size before the one that took its name is read. */
const DRAIN_MS = 400;

const EXPLANATIONS: Record<string, string> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'does not exist. Check the path.',
  EACCES: 'cannot be read: permission denied. Change its permissions, or open a copy.',
  EPERM: 'cannot be read: permission denied. Change its permissions, or open a copy.',
  EISDIR: 'is a folder. Name a file in it.',
  EMFILE: 'cannot be opened: too many files are open. Open fewer, or raise the limit with ulimit -n.',
};

// Blocking calls: a scanner has nothing else to do meanwhile, and the thread pool would only add a delay.
function openBytes(address: ByteAddress): ByteSource {
  if (address.kind !== 'path') throw new Error('Only files on this machine can be read here. Name one by its path.');
  const { path } = address;
  let { descriptor } = address;
  let closed = false;
  let pinned: { descriptor: number; rotated?: { size: number; seenMs: number } } | undefined;

  function currentStats(): Stats {
    if (!pinned) return statSync(path);
    const [own, named] = [fstatSync(pinned.descriptor), statSync(path, { throwIfNoEntry: false })];
    if (named?.ino === own.ino && named.dev === own.dev) return named;
    if (pinned.rotated?.size !== own.size) pinned.rotated = { size: own.size, seenMs: performance.now() };
    return performance.now() - pinned.rotated.seenMs < DRAIN_MS ? own : statSync(path);
  }

  function explained<T>(call: () => T): Promise<T> {
    try {
      return Promise.resolve(call());
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      const explanation = EXPLANATIONS[code] ?? `cannot be read (${message}). Check the disk, and try again.`;
      return Promise.reject(new Error(`${path} ${explanation}`, { cause: error }));
    }
  }

  return {
    stat: () =>
      explained(() => {
        const { size, mtimeMs, dev, ino } = currentStats();
        return { size, modifiedMs: mtimeMs, identity: `${dev}:${ino}`, temporary: path.includes(SPOOL_PREFIX) };
      }),
    read: (into, position) =>
      explained(() => {
        if (closed) throw new Error('it was closed');
        descriptor ??= openSync(path, 'r');
        let filled = 0;
        for (let count = 1; count > 0 && filled < into.length; filled += count) {
          count = readSync(descriptor, into, filled, into.length - filled, position + filled);
        }
        return filled;
      }),
    pin() {
      pinned = { descriptor: (descriptor ??= openSync(path, 'r')) };
      return { ...address, descriptor };
    },
    close() {
      if (descriptor !== undefined && descriptor !== address.descriptor && !closed) closeSync(descriptor);
      closed = true;
    },
  };
}

export const nodeScanHost: ScanHost = {
  openBytes,
  loadMasker: async (settings) => (await import('../../review/masker.ts')).createMasker(settings),
};
