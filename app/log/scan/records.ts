import { FileChangedError, readRange } from '../bytes.ts';
import type { ParsedRecord } from '../formats/format.ts';
import { KIB, MIB } from '../limits.ts';
import type { Masker } from '../platform.ts';
import type { LogRecord } from '../record.ts';
import { maskRecord } from './masking.ts';
import type { OpenFile } from './open-file.ts';
import type { RecordsTask } from './tasks.ts';

/** Records this close together are read at once. */
const MAX_GAP_BYTES = 64 * KIB;
const MAX_READ_BYTES = 4 * MIB;
const READS_AT_ONCE = 6;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export function isoTimeOf({ timeMs, fraction = '' }: ParsedRecord, offsetMs: number): string | null {
  if (timeMs === null) return null;
  return `${new Date(Math.floor(timeMs + offsetMs)).toISOString().slice(0, -1)}${fraction.slice(3)}Z`;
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

/** Calls `visit` with each record's index, byte offset and text, in order. */
export async function visitTexts(
  { source }: OpenFile,
  places: Float64Array,
  visit: (index: number, byteOffset: number, text: string) => void,
): Promise<void> {
  const stretches = stretchesOf(places);
  for (let done = 0; done < stretches.length; done += READS_AT_ONCE) {
    const batch = stretches.slice(done, done + READS_AT_ONCE);
    const reads = await Promise.all(
      batch.map(([first, last]) => readRange(source, places[first + 1]!, places[last + 2]!)),
    );
    batch.forEach(([first, last], position) => {
      const [bytes, from] = [reads[position]!, places[first + 1]!];
      if (from + bytes.length < places[last + 2]!) throw new FileChangedError();
      for (let at = first; at <= last; at += 3) {
        visit(
          places[at]!,
          places[at + 1]!,
          decoder.decode(bytes.subarray(places[at + 1]! - from, places[at + 2]! - from)),
        );
      }
    });
  }
}

/** Cuts the text, and any value that is as long, to a number of bytes. */
function clip(record: LogRecord, maxBytes: number): void {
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

export function recordOf(file: OpenFile, index: number, byteOffset: number, text: string): LogRecord {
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

export async function readRecords(file: OpenFile, task: RecordsTask, masker: Masker | undefined): Promise<LogRecord[]> {
  const records: LogRecord[] = [];
  await visitTexts(file, task.places, (index, byteOffset, text) => {
    const record = recordOf(file, index, byteOffset, masker ? maskRecord(file, masker, text, byteOffset) : text);
    if (task.maxTextBytes !== undefined) clip(record, task.maxTextBytes);
    records.push(record);
  });
  return records;
}
