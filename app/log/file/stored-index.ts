import { version } from '../../../package.json';
import { MIB, STORED_INDEX_BYTES } from '../limits.ts';
import type { IndexFolder } from '../platform.ts';
import { PACKED_KINDS } from '../scan/packing.ts';
import type { FileSpec, SegmentIndex } from '../scan/tasks.ts';
import { LINE_FEED } from '../time/ascii.ts';
import type { Fingerprint } from './fingerprint.ts';
import { Segment } from './segment.ts';
import { recordCount } from './survey.ts';

// A stored index is a line of JSON, and then each segment's arrays as they are in memory.

/** Raise it with any change to the layout, or to what a reader makes of the same bytes. */
const INDEX_VERSION = 6;
/** A smaller file is read again about as fast as its index would be. */
const WORTH_STORING_BYTES = 128 * MIB;
const ARRAY_KINDS = [...PACKED_KINDS, Uint8Array, Uint16Array];

interface Header {
  /** All that the index depends on. */
  basis: string;
  segments: SegmentIndex[];
}

/** What stands in the header for an array. */
interface StoredArray {
  arrayKind: number;
  byteCount: number;
}

function partsOf(basis: string, segments: readonly Segment[]): Uint8Array<ArrayBuffer>[] {
  const header: Header = { basis, segments: segments.map(({ index }) => index) };
  const arrays: Uint8Array<ArrayBuffer>[] = [];
  const json = JSON.stringify(header, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    arrays.push(new Uint8Array(value.buffer as ArrayBuffer, value.byteOffset, value.byteLength));
    const arrayKind = ARRAY_KINDS.findIndex((Kind) => value instanceof Kind);
    return { arrayKind, byteCount: value.byteLength } satisfies StoredArray;
  });
  return [new TextEncoder().encode(`${json}\n`), ...arrays];
}

/** Throws when the bytes are damaged. */
function segmentsIn(buffer: ArrayBuffer, basis: string, file: FileSpec): Segment[] | undefined {
  let at = new Uint8Array(buffer).indexOf(LINE_FEED) + 1;
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 0, at)), (_, value?: StoredArray) =>
    value?.arrayKind === undefined
      ? value
      : new ARRAY_KINDS[value.arrayKind]!(buffer.slice(at, (at += value.byteCount))),
  ) as Header;
  // A write that a crash interrupted can leave zeros.
  const isWhole = at === buffer.byteLength && header.segments.every(({ bounds }) => bounds.lengths.at(-1) !== 0);
  if (header.basis !== basis || !isWhole) return undefined;
  const segments: Segment[] = [];
  for (const index of header.segments) {
    // JSON has no infinity.
    const spread = { minMs: index.minMs ?? Infinity, maxMs: index.maxMs ?? -Infinity };
    segments.push(new Segment(file, { ...index, ...spread }, recordCount(segments)));
  }
  return segments;
}

/** Removes the indexes that were written longest ago, until the rest fit. */
async function trim(folder: IndexFolder): Promise<void> {
  let usedBytes = 0;
  for (const { name, size } of (await folder.list()).sort((a, b) => b.modifiedMs - a.modifiedMs)) {
    if (usedBytes + size > STORED_INDEX_BYTES) await folder.remove(name);
    else usedBytes += size;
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

  save(segments: readonly Segment[]): Promise<void> {
    return this.folder
      .write(this.name, partsOf(this.basis, segments))
      .then(() => trim(this.folder))
      .catch(() => undefined);
  }
}
