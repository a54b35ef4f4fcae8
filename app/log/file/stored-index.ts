import { version } from '../../../package.json';
import { joined } from '../joined.ts';
import { MIB, STORED_INDEX_BYTES } from '../limits.ts';
import { pacer } from '../pace.ts';
import type { IndexFolder } from '../platform.ts';
import type { FileSpec, SegmentIndex } from '../scan/tasks.ts';
import { LINE_FEED } from '../time/ascii.ts';
import type { Fingerprint } from './fingerprint.ts';
import { NumberReader, NumberWriter, packedBytesAtMost } from './packed-numbers.ts';
import { segmentOf, type Segment } from './segment.ts';
import { recordCount } from './survey.ts';

// A stored index is a line of JSON, padded to 8 bytes, and then each segment's records. Their positions and times are
// kept as steps from the one before, which takes a third of the room and so of the time to write.

/** Raise it with any change to the layout, or to what a reader makes of the same bytes. */
const INDEX_VERSION = 3;
/** A smaller file is read again about as fast as its index would be. */
const WORTH_STORING_BYTES = 128 * MIB;
const PART_BYTES = MIB;

type Summary = Omit<SegmentIndex, 'starts' | 'ends' | 'timesMs' | 'levels' | 'messageStarts'> &
  Pick<Segment, 'next' | 'affinity'> & {
    hasMessages: boolean;
    firstStart: number;
    /** Null where the times are kept as they are. */
    firstMs: number | null;
  };

interface Header {
  /** All that the index depends on. */
  basis: string;
  segments: Summary[];
}

function summaryOf(segment: Segment): Summary {
  const { from, origin, levelCounts, minMs, maxMs, survey, next, affinity, timesMs } = segment;
  // Steps between whole numbers add up again exactly.
  let whole = 0;
  while (whole < timesMs.length && Math.floor(timesMs[whole]!) === timesMs[whole]) whole++;
  const firstMs = whole === timesMs.length ? (timesMs[0] ?? null) : null;
  const hasMessages = segment.messageStarts !== undefined;
  return {
    from,
    origin,
    levelCounts,
    minMs,
    maxMs,
    survey,
    next,
    affinity,
    hasMessages,
    firstStart: segment.starts[0] ?? 0,
    firstMs,
  };
}

function writeSegment(writer: NumberWriter, segment: Segment, { firstMs }: Summary, steps: Float64Array): void {
  const { starts, ends, timesMs, levels, messageStarts } = segment;
  steps.fill(0, 0, 1);
  for (let row = 1; row < steps.length; row++) steps[row] = starts[row]! - ends[row - 1]!;
  writer.write(steps);
  for (let row = 1; row < steps.length; row++) steps[row] = timesMs[row]! - timesMs[row - 1]!;
  writer.write(firstMs === null ? timesMs : steps);
  for (let row = 0; row < steps.length; row++) steps[row] = ends[row]! - starts[row]!;
  writer.write(steps);
  writer.write(levels);
  if (messageStarts) writer.write(messageStarts);
}

/** Each part is overwritten by the next. */
function* partsOf(basis: string, segments: readonly Segment[]): Generator<Uint8Array<ArrayBuffer>> {
  const header: Header = { basis, segments: segments.map(summaryOf) };
  const json = new TextEncoder().encode(JSON.stringify(header));
  yield joined(Uint8Array, [json, new TextEncoder().encode(`${' '.repeat(7 - (json.length % 8))}\n`)]);

  const mostRows = segments.reduce((most, { starts }) => Math.max(most, starts.length), 0);
  const steps = new Float64Array(mostRows);
  const writer = new NumberWriter(new Uint8Array(PART_BYTES + 5 * packedBytesAtMost(mostRows)));
  for (const [at, segment] of segments.entries()) {
    writeSegment(writer, segment, header.segments[at]!, steps.subarray(0, segment.starts.length));
    if (writer.length < PART_BYTES && at < segments.length - 1) continue;
    yield writer.bytes.subarray(0, writer.length);
    writer.length = 0;
  }
}

function readSegment(reader: NumberReader, { hasMessages, firstStart, firstMs, ...summary }: Summary): SegmentIndex {
  const { records } = summary.survey;
  const starts = new Uint32Array(reader.read(records));
  const timesMs = new Float64Array(reader.read(records));
  const ends = new Uint32Array(reader.read(records));
  for (let row = 0, end = firstStart; row < records; row++) ends[row] = end = (starts[row]! += end) + ends[row]!;
  for (let row = 0, timeMs = firstMs ?? 0; firstMs !== null && row < records; row++)
    timesMs[row] = timeMs += timesMs[row]!;
  const levels = new Uint8Array(reader.read(records));
  const messageStarts = hasMessages ? new Uint16Array(reader.read(records)) : undefined;
  // JSON has no infinity.
  const [minMs, maxMs] = [summary.minMs ?? Infinity, summary.maxMs ?? -Infinity];
  return { ...summary, minMs, maxMs, starts, ends, timesMs, levels, messageStarts };
}

/** Throws when the bytes are damaged. */
async function segmentsIn(buffer: ArrayBuffer, basis: string, file: FileSpec): Promise<Segment[] | undefined> {
  const headerBytes = new Uint8Array(buffer).indexOf(LINE_FEED) + 1;
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 0, headerBytes))) as Header;
  if (header.basis !== basis) return undefined;
  const reader = new NumberReader(buffer, headerBytes);
  const segments: Segment[] = [];
  const pace = pacer();
  for (const summary of header.segments) {
    const index = readSegment(reader, summary);
    // A write that a crash interrupted can leave zeros.
    if (index.ends.at(-1) === summary.firstStart) return undefined;
    segments.push(segmentOf(file, { index, next: summary.next }, recordCount(segments), summary.affinity));
    await pace();
  }
  return reader.isAtEnd ? segments : undefined;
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
