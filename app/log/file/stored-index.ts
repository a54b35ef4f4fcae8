import { version } from '../../../package.json';
import { MIB, STORED_INDEX_BYTES } from '../limits.ts';
import type { IndexFolder } from '../platform.ts';
import type { FileSpec, SegmentIndex } from '../scan/tasks.ts';
import type { Fingerprint } from './fingerprint.ts';
import { segmentOf, type Segment } from './segment.ts';

// A stored index is the length of its header, the header as JSON, and each segment's arrays, all padded to 8 bytes.

/** Raise it with any change to the layout, or to what a reader makes of the same bytes. */
const INDEX_VERSION = 1;
/** A smaller file is read again about as fast as its index would be. */
const WORTH_STORING_BYTES = 128 * MIB;

type Arrays = 'starts' | 'ends' | 'timesMs' | 'levels' | 'messageStarts';

interface Header {
  /** All that the index depends on. */
  basis: string;
  segments: (Omit<SegmentIndex, Arrays> & Pick<Segment, 'next' | 'affinity'> & { hasMessages: boolean })[];
}

const padded = (byteCount: number): number => Math.ceil(byteCount / 8) * 8;

function partsOf(header: Header, segments: readonly Segment[]): Uint8Array[] {
  const json = new TextEncoder().encode(JSON.stringify(header));
  const arrays = segments.flatMap(({ timesMs, starts, ends, levels, messageStarts }) =>
    [timesMs, starts, ends, levels, messageStarts ?? []].flat(),
  );
  return [Float64Array.of(json.length), json, ...arrays].flatMap(({ buffer, byteOffset, byteLength }) => [
    new Uint8Array(buffer, byteOffset, byteLength),
    ...(byteLength % 8 === 0 ? [] : [new Uint8Array(padded(byteLength) - byteLength)]),
  ]);
}

/** Throws when the bytes are damaged. */
function segmentsIn(buffer: ArrayBuffer, basis: string, file: FileSpec): Segment[] | undefined {
  let at = 0;
  function take<T extends ArrayBufferView>(
    Kind: new (buffer: ArrayBuffer, at: number, length: number) => T,
    length: number,
  ): T {
    const view = new Kind(buffer, at, length);
    at += padded(view.byteLength);
    return view;
  }
  const header = JSON.parse(new TextDecoder().decode(take(Uint8Array, take(Float64Array, 1)[0]!))) as Header;
  if (header.basis !== basis) return undefined;
  let base = 0;
  const segments = header.segments.map(({ next, affinity, hasMessages, minMs, maxMs, ...summary }) => {
    const { records } = summary.survey;
    const index: SegmentIndex = {
      ...summary,
      // JSON has no infinity.
      minMs: minMs ?? Infinity,
      maxMs: maxMs ?? -Infinity,
      timesMs: take(Float64Array, records),
      starts: take(Uint32Array, records),
      ends: take(Uint32Array, records),
      levels: take(Uint8Array, records),
      messageStarts: hasMessages ? take(Uint16Array, records) : undefined,
    };
    base += records;
    return segmentOf(file, { index, next }, base - records, affinity);
  });
  // A write that a crash interrupted can leave zeros.
  return at === buffer.byteLength && segments.every(({ ends }) => ends.at(-1) !== 0) ? segments : undefined;
}

/** Makes room by removing the indexes that were written longest ago. */
async function makeRoom(folder: IndexFolder, byteCount: number): Promise<void> {
  let usedBytes = byteCount;
  for (const { name, size } of (await folder.list()).sort((a, b) => b.modifiedMs - a.modifiedMs)) {
    if ((usedBytes += size) > STORED_INDEX_BYTES) await folder.remove(name);
  }
}

/** A file's index, kept for the next time that it is opened unchanged. No failure matters: the file is then read. */
export class StoredIndex {
  private readonly name: string;
  private readonly basis: string;

  private constructor(
    private readonly folder: IndexFolder,
    private readonly file: FileSpec,
    fingerprint: Fingerprint,
  ) {
    this.name = `${(fingerprint.identity ?? fingerprint.edges).toString().replace(/\W/g, '-').slice(0, 80)}.index`;
    this.basis = JSON.stringify([INDEX_VERSION, version, fingerprint, file.choice, file.offsetMs]);
  }

  static of(folder: IndexFolder | undefined, file: FileSpec, fingerprint: Fingerprint): StoredIndex | undefined {
    const worthIt =
      folder &&
      fingerprint.size >= (folder.minFileBytes ?? WORTH_STORING_BYTES) &&
      fingerprint.modifiedMs !== undefined;
    return worthIt ? new StoredIndex(folder, file, fingerprint) : undefined;
  }

  load(): Promise<Segment[] | undefined> {
    return this.folder
      .read(this.name)
      .then((buffer) => segmentsIn(buffer, this.basis, this.file))
      .catch(() => undefined);
  }

  async save(segments: readonly Segment[]): Promise<void> {
    const summaries = segments.map(
      ({ from, origin, levelCounts, minMs, maxMs, survey, next, affinity, messageStarts }) => ({
        from,
        origin,
        levelCounts,
        minMs,
        maxMs,
        survey,
        next,
        affinity,
        hasMessages: messageStarts !== undefined,
      }),
    );
    const parts = partsOf({ basis: this.basis, segments: summaries }, segments);
    const byteCount = parts.reduce((sum, part) => sum + part.length, 0);
    if (byteCount > STORED_INDEX_BYTES) return;
    await makeRoom(this.folder, byteCount)
      .then(() => this.folder.write(this.name, parts))
      .catch(() => undefined);
  }
}
