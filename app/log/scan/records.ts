import { FileChangedError, readRange } from '../bytes.ts';
import { inOrder } from '../file/in-order.ts';
import { bodyOf } from '../formats/body.ts';
import type { ParsedRecord } from '../formats/format.ts';
import { joined } from '../joined.ts';
import { KIB, MIB } from '../limits.ts';
import type { LogRecord } from '../record.ts';
import { LINE_FEED } from '../time/ascii.ts';
import type { RecordMasker } from './masking.ts';
import type { OpenFile } from './open-file.ts';
import type { RecordsTask, RenderTask } from './tasks.ts';

/** Records this close together are read at once. */
const MAX_GAP_BYTES = 64 * KIB;
const MAX_READ_BYTES = 4 * MIB;
const READS_AT_ONCE = 6;
/** Few enough to be collected while they are young, which is far cheaper. */
const RECORDS_AT_ONCE = 64;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

/** Neighbours mostly share their second, and writing a date is slow. */
let lastSecond = { startMs: NaN, text: '' };

export function isoTimeOf({ timeMs, fraction = '' }: ParsedRecord, offsetMs: number): string | null {
  if (timeMs === null) return null;
  const wholeMs = Math.floor(timeMs + offsetMs);
  const startMs = Math.floor(wholeMs / 1000) * 1000;
  if (startMs !== lastSecond.startMs) lastSecond = { startMs, text: new Date(startMs).toISOString().slice(0, -4) };
  return `${lastSecond.text}${String(wholeMs - startMs).padStart(3, '0')}${fraction.slice(3)}Z`;
}

/** The first and the last record of each stretch that is worth one read. */
function stretchesOf(places: Float64Array): [first: number, last: number][] {
  const stretches: [number, number][] = [];
  for (let at = 0; at < places.length; at += 3) {
    const open = stretches.at(-1);
    const near = open && places[at + 1]! - places[at - 1]! <= MAX_GAP_BYTES;
    if (near && places[at + 2]! - places[open[0] + 1]! <= MAX_READ_BYTES) open[1] = at;
    else stretches.push([at, at]);
  }
  return stretches;
}

/** Calls `visit` with each record's index, byte offset and bytes, in order. */
async function visitRecords(
  { source }: OpenFile,
  places: Float64Array,
  visit: (index: number, byteOffset: number, bytes: Uint8Array) => void,
): Promise<void> {
  const reads = inOrder(stretchesOf(places), READS_AT_ONCE, async ([first, last]) => {
    const bytes = await readRange(source, places[first + 1]!, places[last + 2]!);
    return { first, last, bytes };
  });
  for await (const { first, last, bytes } of reads) {
    const from = places[first + 1]!;
    if (from + bytes.length < places[last + 2]!) throw new FileChangedError();
    for (let at = first; at <= last; at += 3) {
      visit(places[at]!, places[at + 1]!, bytes.subarray(places[at + 1]! - from, places[at + 2]! - from));
    }
  }
}

/** Cuts the text, and any value that is as long, to a number of bytes. */
export function clip(record: LogRecord, maxBytes: number): void {
  if (record.text.length * 3 <= maxBytes) return;
  const bytes = encoder.encode(record.text);
  if (bytes.length <= maxBytes) return;
  const { read, written } = encoder.encodeInto(record.text, bytes.subarray(0, maxBytes));
  record.text = record.text.slice(0, read);
  record.clippedBytes = bytes.length - written;
  const shortened = (text: string): string => text.slice(0, encoder.encodeInto(text, bytes.subarray(0, maxBytes)).read);
  record.message = shortened(record.message);
  for (const [name, value] of Object.entries(record.fields)) {
    if (typeof value === 'string') record.fields[name] = shortened(value);
  }
}

function recordOf(
  file: OpenFile,
  index: number,
  byteOffset: number,
  bytes: Uint8Array,
  masker?: RecordMasker,
): LogRecord {
  const raw = decoder.decode(bytes);
  const text = masker ? masker.mask(raw, byteOffset) : raw;
  const parsed = file.parse(text, byteOffset);
  const { name, offsetMs } = file.spec;
  const record: LogRecord = {
    index,
    file: name,
    byteOffset,
    timeMs: parsed.timeMs === null ? null : parsed.timeMs + offsetMs,
    time: isoTimeOf(parsed, offsetMs),
    level: parsed.level,
    event: parsed.event,
    message: parsed.message,
    fields: parsed.fields,
    text,
  };
  if (parsed.problem) record.problem = parsed.problem;
  return record;
}

function addBody(record: LogRecord, { spec }: OpenFile): void {
  const body = record.text.includes('\n') && bodyOf(spec.choice.plan, record.text, record.message);
  if (body) record.body = body;
}

export async function readRecords(file: OpenFile, task: RecordsTask, masker?: RecordMasker): Promise<LogRecord[]> {
  const records: LogRecord[] = [];
  await visitRecords(file, task.places, (index, byteOffset, bytes) => {
    const record = recordOf(file, index, byteOffset, bytes, masker);
    if (task.maxTextBytes === undefined) addBody(record, file);
    else clip(record, task.maxTextBytes);
    records.push(record);
  });
  return records;
}

export async function renderRecords(
  file: OpenFile,
  { places, rendering }: RenderTask,
  masker?: RecordMasker,
): Promise<Uint8Array<ArrayBuffer>> {
  if (rendering.form === 'raw' && !masker) return copyRecords(file, places);
  const write = (await import('../rendering.ts')).writerFor(rendering);
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  const batch: LogRecord[] = [];
  const flush = (): unknown => pieces.push(encoder.encode(write(batch.splice(0))));
  await visitRecords(file, places, (index, byteOffset, bytes) => {
    const record = recordOf(file, index, byteOffset, bytes, masker);
    addBody(record, file);
    if (batch.push(record) === RECORDS_AT_ONCE) flush();
  });
  flush();
  return joined(Uint8Array, pieces);
}

/** Byte for byte, whatever their encoding. */
async function copyRecords(file: OpenFile, places: Float64Array): Promise<Uint8Array<ArrayBuffer>> {
  let length = 0;
  for (let at = 0; at < places.length; at += 3) length += places[at + 2]! - places[at + 1]! + 1;
  const copy = new Uint8Array(length);
  let filled = 0;
  await visitRecords(file, places, (_index, _byteOffset, bytes) => {
    copy.set(bytes, filled);
    filled += bytes.length;
    copy[filled++] = LINE_FEED;
  });
  return copy;
}
