import { jsonFields } from '../formats/keyed/json-lines.ts';
import { levelOf } from '../formats/levels.ts';
import { newFields } from '../formats/scalar.ts';
import { LEVEL_KEY_SCALES } from '../formats/keyed/well-known-keys.ts';
import type { Masker } from '../platform.ts';
import type { FieldValue, Level, LogRecord } from '../record.ts';
import { isoTime } from '../time/time-text.ts';
import type { Hit, Key } from './dsl.ts';
import { identityOf, placeOf } from './keys.ts';
import type { Field, Mapping } from './mapping.ts';

export function levelIn({ name }: Field, value: Key | undefined): Level | null {
  if (value === null || value === undefined) return null;
  return levelOf(String(value), name === 'severity.number' ? 'opentelemetry' : LEVEL_KEY_SCALES.get(name));
}

/** The level that the first of the level fields to spell one gives. */
export function levelAmong({ level }: Mapping, values: (Key | undefined)[]): Level | null {
  return level.map((field, at) => levelIn(field, values[at])).find(Boolean) ?? null;
}

/** A document as a record, whose text is its source as JSON. Its index is for the caller to set. */
export function recordOf(hit: Hit, mapping: Mapping, masker?: Masker): LogRecord {
  const source = JSON.stringify(hit._source ?? {});
  const text = masker?.mask(source) ?? source;
  const fields = jsonFields(text) ?? newFields();
  const firstOf = (role: Field[]): string | undefined => role.flatMap(({ name }) => fields[name] ?? []).map(String)[0];
  const { timeMs } = placeOf(hit);
  const finer = /:\d\d[.,]\d{3}(\d+)/.exec(String(fields[mapping.time.name]))?.[1] ?? '';
  return {
    index: 0,
    file: hit._index,
    byteOffset: 0,
    documentId: identityOf(hit),
    timeMs: timeMs + Number(`0.${finer.slice(0, 3)}0`),
    time: isoTime(timeMs).replace('Z', `${finer}Z`),
    level: levelAmong(
      mapping,
      mapping.level.map(({ name }) => fields[name]),
    ),
    event: firstOf(mapping.event) ?? null,
    message: firstOf(mapping.message) ?? text,
    fields,
    text,
  };
}

/** What a name in a query stands for in a record. */
export function valueIn(record: LogRecord, name: string, mapping: Mapping): FieldValue | undefined {
  const isBuiltIn = name === 'time' || name === 'level' || name === 'event' || name === 'message' || name === 'file';
  return isBuiltIn ? (record[name] ?? undefined) : record.fields[mapping.fields.get(name)?.name ?? name];
}

/** A value as the cluster indexed it, the way that a record would show it. */
export function fromKey({ name, type, kind }: Field, key: Key, masker?: Masker): FieldValue {
  if (key === null) return null;
  if (kind === 'boolean') return key === true || key === 1 || key === 'true';
  if (kind === 'date' && typeof key === 'number') return isoTime(key);
  const value = type === 'float' && typeof key === 'number' ? shortestFloat(key) : key;
  const masked = masker?.maskField(name, String(value));
  return masked === undefined || masked === String(value) ? value : masked;
}

/** A 32-bit float is returned as a double, in which 0.1 has become 0.10000000149. */
export function shortestFloat(value: number): number {
  const shorter = [6, 7, 8].map((digits) => Number(value.toPrecision(digits)));
  return shorter.find((candidate) => Math.fround(candidate) === value) ?? value;
}
