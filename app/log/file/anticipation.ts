import { readRange, type ByteSource } from '../bytes.ts';
import type { RecordReader } from '../formats/format.ts';
import { MIB } from '../limits.ts';
import type { FieldValue } from '../record.ts';
import { needsOf, type Needs } from './answers.ts';
import type { Segment } from './segment.ts';

const MAX_FIELDS = 8;
const RECORDS_STUDIED = 120;
/** Below this a second pass is not felt, and above it the columns would crowd the cache. */
const [MIN_FILE_BYTES, MAX_FILE_BYTES] = [32 * MIB, 2048 * MIB];

/**
 * The columns that are worth taking whenever a segment's records are matched to their shapes: those that most records
 * have, and whose values repeat. Each then adds about a seventh to that pass, instead of costing a pass of its own.
 */
export async function cheapColumns(
  source: ByteSource,
  reader: RecordReader,
  segment: Segment,
  fileBytes: number,
): Promise<Needs> {
  const { origin } = segment.index.bounds;
  const count = Math.min(RECORDS_STUDIED, segment.rows);
  if (!reader.outline || count === 0 || fileBytes < MIN_FILE_BYTES || fileBytes > MAX_FILE_BYTES) return new Map();
  const places = segment.places();
  const [starts, ends] = [places.starts.slice(0, count), places.ends.slice(0, count)];
  const first = starts[0]!;
  const bytes = await readRange(source, origin + first, origin + Math.min(ends[count - 1]!, first + MIB));
  const valuesByField = new Map<string, FieldValue[]>();
  for (let row = 0; row < count; row++) {
    const text = new TextDecoder().decode(bytes.subarray(starts[row]! - first, ends[row]! - first));
    const outline = reader.outline(text);
    for (const [field, value] of Object.entries(reader.parse(text, origin + starts[row]!).fields)) {
      if (field === 'level' || typeof outline?.find(field) !== 'object') continue;
      (valuesByField.get(field) ?? valuesByField.set(field, []).get(field)!).push(value);
    }
  }
  const cheap = [...valuesByField].filter(([, values]) => {
    const distinctShare = new Set(values).size / values.length;
    return values.length > count * 0.9 && distinctShare <= (typeof values[0] === 'number' ? 0.75 : 0.25);
  });
  return needsOf(...cheap.slice(0, MAX_FIELDS).map(([field]) => ({ kind: 'field' as const, field })));
}
