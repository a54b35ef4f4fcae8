import { unpack, type Unpacked } from './decode/unpack.ts';
import { withDistinctNames } from './distinct-names.ts';
import { createEngine, type Engine } from './file/engine.ts';
import { FileIndex } from './file/file-index.ts';
import { fileLog } from './file/file-log.ts';
import { pendingLog } from './file/pending-log.ts';
import type { FileFrame } from './frames.ts';
import type { Log } from './log.ts';
import type { LogPlatform } from './platform.ts';
import { extractedNames } from './scan/extracts.ts';
import type { LogFile, OpenOptions } from './source.ts';

/** Fails at once for a file that is missing, and gives the workers a head start on the rest of opening. */
async function startWorkers({ platform, pool, segmentBytes }: Engine, files: LogFile[]): Promise<void> {
  let totalBytes = 0;
  for (const { address } of files) {
    const source = platform.openBytes(address);
    totalBytes += (await source.stat().finally(() => source.close())).size;
    pool.expect(totalBytes, segmentBytes);
  }
}

/** Two archives may hold members of one name. */
function named(parts: Unpacked[]): Unpacked[] {
  return withDistinctNames(parts.map(({ file }) => file)).map((file, at) => ({ ...parts[at]!, file }));
}

/** Reads files as one log, merged by time when there are several. Failures show in `state` and reject `ready`. */
export function openLog(files: LogFile[], options: OpenOptions, platform: LogPlatform): Log {
  const engine = createEngine(platform);
  const unpacking = new AbortController();
  const parts: Unpacked[] = [];

  async function open(): Promise<Log> {
    options.extract?.forEach(extractedNames);
    await startWorkers(engine, files);
    const refusals: Error[] = [];
    for (const file of files) {
      await unpack(file, options, platform, unpacking.signal).then(
        (texts) => parts.push(...texts),
        (error: Error) => refusals.push(error),
      );
    }
    engine.life.throwIfEnded();
    const [first] = parts;
    if (!first)
      throw refusals[0] ?? new Error('There is no file to read. Name a log file, or a folder that holds some.');
    first.notices = [
      ...(options.notices ?? []),
      ...refusals.map(({ message }) => `Left out: ${message}`),
      ...(first.notices ?? []),
    ];
    const several = parts.length > 1;
    const logs = named(parts).map((part) =>
      fileLog(new FileIndex(engine, part, { ...options, dispensable: several }), several),
    );
    return several ? (await import('./merged/merged-log.ts')).mergeLogs(logs) : logs[0]!;
  }

  async function close(): Promise<void> {
    const reason = new Error('The log was closed. Open it again.');
    engine.life.end(reason);
    unpacking.abort(reason);
    engine.pool.close();
    await opening.then(
      (log) => log.close(),
      () => undefined,
    );
    await Promise.all([...engine.saving, ...parts.splice(0).map(async (part) => part.dispose?.())]);
  }

  async function frames(): Promise<FileFrame[]> {
    const [{ frameOf }] = await Promise.all([import('./frames.ts'), opening]);
    return Promise.all(named(parts).map((part) => frameOf(part, options, platform)));
  }

  const opening = open();
  return { ...pendingLog(opening, close), frames };
}
