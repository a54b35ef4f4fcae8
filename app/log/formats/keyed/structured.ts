import { LEVELS, type FieldValue, type Level } from '../../record.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { Outline, OutlineValue, ParsedRecord, RecordReader } from '../format.ts';
import { levelOf, type LevelScale } from '../levels.ts';
import { newFields } from '../scalar.ts';
import { LEVEL_KEY_SCALES } from './well-known-keys.ts';

/** The names under which a record may keep each built-in field, best first. */
export interface RoleKeys {
  time: readonly string[];
  level: readonly string[];
  message: readonly string[];
  event: readonly string[];
  /** The level of a record that states none. */
  defaultLevel?: Level;
  levelScale?: LevelScale;
}

export interface Member extends OutlineValue {
  name: string;
}

export interface Members {
  members: Member[];
  /** Why the text could not be read to its end. */
  problem?: string;
  /** Text outside the values varies from record to record, so that its shape is not worth learning. */
  irregular?: boolean;
}

type Fields = Record<string, FieldValue>;

const isLevel = (value: unknown): value is Level => LEVELS.includes(value as Level);

function levelIn(value: FieldValue | undefined, key: string, keys: RoleKeys): Level | null {
  if (typeof value !== 'string' && typeof value !== 'number') return null;
  if (isLevel(value)) return value;
  return levelOf(value, keys.levelScale ?? LEVEL_KEY_SCALES.get(key));
}

const encoder = new TextEncoder();
/** Room for any time, used again because allocating costs more than the reading. */
const scratch = new Uint8Array(256);

function readTimeIn(text: string, times: TimeReader): number {
  return times.readValue(scratch, 0, encoder.encodeInto(text, scratch).written);
}

function firstValue(fields: Fields, keys: readonly string[]): FieldValue | undefined {
  for (const key of keys) if (fields[key] !== undefined) return fields[key];
  return undefined;
}

/** A record made of named fields, among which are its time, level, message and event. */
export function structuredRecord(fields: Fields, text: string, times: TimeReader, keys: RoleKeys): ParsedRecord {
  const message = firstValue(fields, keys.message);
  const event = firstValue(fields, keys.event) ?? null;
  const record: ParsedRecord = {
    timeMs: null,
    level: null,
    event: event === null ? null : String(event),
    message: message === undefined ? text : String(message ?? ''),
    fields,
  };
  for (const key of keys.time) {
    const timeMs = fields[key] === undefined ? NaN : readTimeIn(String(fields[key]), times);
    if (Number.isNaN(timeMs)) continue;
    record.timeMs = timeMs;
    record.fraction = times.fraction();
    break;
  }
  for (const key of keys.level) if ((record.level = levelIn(fields[key], key, keys))) break;
  record.level ??= keys.defaultLevel ?? null;
  return record;
}

export function fieldsOf(text: string, members: Member[]): Fields {
  const fields = newFields();
  for (const { name, start, end, decode } of members) fields[name] = decode(text.slice(start, end));
  return fields;
}

/** A reader of lines that `split` takes apart into named values. */
export function structuredReader(split: (text: string) => Members, times: TimeReader, keys: RoleKeys): RecordReader {
  const readTime = (bytes: Uint8Array, start: number, end: number): number => times.readValue(bytes, start, end);
  const levelDecoders = new Map<OutlineValue['decode'], Map<string, OutlineValue['decode']>>();

  function levelDecoder({ name, decode }: Member): OutlineValue['decode'] {
    const byName = levelDecoders.get(decode) ?? new Map<string, OutlineValue['decode']>();
    if (!byName.has(name)) byName.set(name, (raw) => levelIn(decode(raw), name, keys) ?? keys.defaultLevel ?? null);
    levelDecoders.set(decode, byName);
    return byName.get(name)!;
  }

  function outlineOf(members: Member[]): Outline {
    const byName = new Map(members.map((member) => [member.name, member]));
    function first(names: readonly string[]): Member | undefined {
      const name = names.find((candidate) => byName.has(candidate));
      return name === undefined ? undefined : byName.get(name);
    }
    return {
      values: members,
      find(field) {
        if (field === 'message') return first(keys.message) ?? 'parse';
        if (field === 'event') return first(keys.event);
        if (field !== 'time' && field !== 'level') return byName.get(field);
        const member = first(keys[field]);
        return member && (field === 'time' ? { ...member, readTime } : { ...member, decode: levelDecoder(member) });
      },
    };
  }

  return {
    framing: { kind: 'lines' },
    escapes: 'backslash',
    parse(text) {
      const { members, problem } = split(text);
      const record = structuredRecord(fieldsOf(text, members), text, times, keys);
      if (problem) record.problem = problem;
      return record;
    },
    outline(text) {
      const { members, problem, irregular } = split(text);
      return problem || irregular ? undefined : outlineOf(members);
    },
  };
}
