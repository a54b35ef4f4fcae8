// A bundle's log: one gzip member for each file, so that its text is never in memory whole.
import { Gunzip, Gzip } from 'fflate';
import type { Spool } from '../../log/bytes.ts';
import { pagesOf } from '../../log/export.ts';
import type { Filter } from '../../log/filter/filter.ts';
import type { FileFrame } from '../../log/frames.ts';
import { joined } from '../../log/joined.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { LogRecord } from '../../log/record.ts';
import { bomb, INFLATE_STEP_BYTES, type Members, Refusal, tooLarge } from './archive.ts';
import { MAX_BUNDLE_BYTES, type PackedFile } from './manifest.ts';
import type { Place } from './work.ts';

const encoder = new TextEncoder();

export interface LogPacking {
  log: Log;
  filter: Filter;
  frames: FileFrame[];
  /** The records whose places in the bundle are wanted. */
  cited: Set<number>;
  options: QueryOptions;
}

class FileWriter {
  readonly file: PackedFile;
  private readonly packed: Uint8Array[] = [];
  private readonly gzip: Gzip;
  private waiting: Uint8Array[] = [];
  private directive = '';

  constructor(
    path: string,
    private readonly frame: FileFrame,
    onPacked: (bytes: number) => void,
  ) {
    this.file = {
      path,
      name: frame.name,
      zone: frame.zone,
      offsetMs: frame.offsetMs,
      inferred: frame.inferred,
      records: 0,
      textBytes: 0,
    };
    this.gzip = new Gzip({ level: 3, mtime: 0 }, (bytes) => {
      this.packed.push(bytes);
      onPacked(bytes.length);
    });
    this.append(frame.preamble);
  }

  /** Gives the record's byte offset in the new file. */
  add({ text, timeMs, byteOffset: origin }: LogRecord): number {
    const { file } = this;
    const directive = this.frame.directives?.findLast(([from]) => from <= origin)?.[1] ?? '';
    if (directive !== this.directive) this.append((this.directive = directive));
    const byteOffset = file.textBytes;
    file.records++;
    if (timeMs !== null) file.modifiedMs = Math.max(file.modifiedMs ?? -Infinity, timeMs - (file.offsetMs ?? 0));
    this.append(text + this.frame.ending);
    return byteOffset;
  }

  flush(final = false): void {
    if (final || this.waiting.length > 0) this.gzip.push(joined(Uint8Array, this.waiting), final);
    this.waiting = [];
  }

  finish(): Uint8Array {
    this.flush(true);
    return joined(Uint8Array, this.packed.splice(0));
  }

  private append(text: string): void {
    const bytes = encoder.encode(text);
    this.waiting.push(bytes);
    this.file.textBytes += bytes.length;
  }
}

/** A file with no matching record is left out. */
export async function packLog(
  packing: LogPacking,
): Promise<{ files: PackedFile[]; members: Members; places: Place[] }> {
  const { log, filter, frames, cited, options } = packing;
  const { onProgress, signal, mask } = options;
  const total = await log.count({ filter }, { signal, mask });
  const writers = new Map<string, FileWriter>();
  const places: Place[] = [];
  let [packedBytes, done] = [0, 0];

  function writerOf(name: string): FileWriter {
    let writer = writers.get(name);
    if (writer) return writer;
    const frame = frames.find((candidate) => candidate.name === name) ?? { name, preamble: '', ending: '\n' };
    writer = new FileWriter(`logs/${writers.size + 1}.gz`, frame, (bytes) => (packedBytes += bytes));
    writers.set(name, writer);
    return writer;
  }

  for await (const { records } of pagesOf(log, { filter, limit: total }, { mask })) {
    signal?.throwIfAborted();
    for (const record of records) {
      const byteOffset = writerOf(record.file).add(record);
      if (cited.has(record.index)) places.push({ recordIndex: record.index, file: record.file, byteOffset });
    }
    for (const writer of writers.values()) writer.flush();
    if (packedBytes > MAX_BUNDLE_BYTES) throw tooLarge();
    onProgress?.((done += records.length) / total);
  }
  // Records of the same time are merged in the order of their files.
  const position = ({ file }: FileWriter): number => frames.findIndex(({ name }) => name === file.name);
  const inOrder = [...writers.values()].toSorted((a, b) => position(a) - position(b));
  return {
    places,
    files: inOrder.map(({ file }) => file),
    members: new Map(inOrder.map((writer) => [writer.file.path, writer.finish()])),
  };
}

/** Writes a member's text to a spool, and refuses more or less of it than the manifest promised. */
export async function unpackLog({ path, textBytes }: PackedFile, packed: Uint8Array, spool: Spool): Promise<void> {
  const pieces: Uint8Array[] = [];
  const gunzip = new Gunzip((bytes) => pieces.push(bytes));
  let leftBytes = textBytes;
  for (let at = 0; at < packed.length; at += INFLATE_STEP_BYTES) {
    try {
      gunzip.push(packed.subarray(at, at + INFLATE_STEP_BYTES), at + INFLATE_STEP_BYTES >= packed.length);
    } catch (cause) {
      throw new Refusal(`${path} is damaged`, { cause });
    }
    const text = joined(Uint8Array, pieces.splice(0));
    if ((leftBytes -= text.length) < 0) throw bomb(path);
    await spool.write(text);
  }
  if (leftBytes > 0) throw new Refusal(`${path} is cut short`);
  await spool.finish();
}
