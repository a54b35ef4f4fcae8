// An export or a shipper often keeps each line that a program printed as the message of a record that has no level.
import { LEVELS, type FieldValue, type Level } from '../record.ts';
import type { TimeReader } from '../time/time-reader.ts';
import type { ParsedRecord, RecordReader } from './format.ts';
import { jsonFields } from './json-lines.ts';
import { levelHint } from './level-hint.ts';
import type { Refinement } from './refined-reader.ts';
import { roleKeysFor } from './role-keys.ts';
import { structuredRecord, type RoleKeys } from './structured.ts';

/** Less of it is data that a program happened to print. */
const JSON_SHARE = 0.2;

const encoder = new TextEncoder();
/** Room for the words that may hint at a level. */
const opening = new Uint8Array(400);

function hintedLevel(message: FieldValue): Level | null {
  const { written } = encoder.encodeInto(String(message), opening);
  return LEVELS[levelHint(opening, 0, written) - 1] ?? null;
}

/** Reading every message is slow, so it is done only for a file whose start has something like a level in it. */
export function mayHintLevels(start: Uint8Array): boolean {
  const level = /DEBUG|INFO|WARN|ERROR|FATAL|(?:level=|\[)(?:debug|info|warn|error)|(?:[Ww]arning|[Ee]rror): /;
  return level.test(new TextDecoder().decode(start));
}

type Decode = (raw: string) => FieldValue;
const hintDecoders = new Map<Decode, Decode>();

/** Takes the level from the first words of the message, as in a text log whose header has none. */
export function hintingLevel({ message: keys }: RoleKeys): Refinement {
  return {
    part: 'level',
    apply(record) {
      if (keys.some((key) => key in record.fields)) record.level ??= hintedLevel(record.message);
    },
    find(outline) {
      if (outline.find('level')) return 'parse';
      const message = outline.find('message');
      if (typeof message !== 'object') return undefined;
      const { decode } = message;
      if (!hintDecoders.has(decode)) hintDecoders.set(decode, (raw) => hintedLevel(decode(raw)));
      return { ...message, decode: hintDecoders.get(decode)! };
    },
  };
}

/** The keys of the JSON that these messages are, if enough of them are. */
export function carriedKeysOf(messages: FieldValue[], times: TimeReader): RoleKeys | undefined {
  const objects = messages.map((message) => jsonFields(String(message))).filter((fields) => fields !== undefined);
  return objects.length > messages.length * JSON_SHARE ? { ...roleKeysFor(objects, times), time: [] } : undefined;
}

/** A message that is a JSON object gives its level, message and fields. The time stays that of the record around it. */
export function withCarriedJson(reader: RecordReader, keys: RoleKeys | undefined, times: TimeReader): RecordReader {
  if (!keys) return reader;
  const parse = (text: string, byteOffset: number): ParsedRecord => {
    const outer = reader.parse(text, byteOffset);
    const fields = jsonFields(outer.message);
    if (!fields) return outer;
    const { level, event, message } = structuredRecord(fields, outer.message, times, keys);
    for (const name in fields) if (!(name in outer.fields)) outer.fields[name] = fields[name]!;
    return { ...outer, level, event: event ?? outer.event, message };
  };
  return { ...reader, parse, head: undefined, outline: undefined };
}
