// An export or a shipper often keeps each line that a program printed as the message of a record that has no level.
import { LEVELS, type FieldValue } from '../../record.ts';
import { BACKSLASH } from '../../time/ascii.ts';
import type { TimeReader } from '../../time/time-reader.ts';
import type { FoundValue, ParsedRecord, RecordReader } from '../format.ts';
import { jsonFields } from './json-lines.ts';
import { levelHint } from '../layout/level-hint.ts';
import type { Refinement } from './refined-reader.ts';
import { roleKeysFor } from './role-keys.ts';
import { structuredRecord, type RoleKeys } from './structured.ts';

/** Less of it is data that a program happened to print. */
const JSON_SHARE = 0.2;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** Room for the words that may hint at a level. */
const opening = new Uint8Array(400);

function hintIn(message: FieldValue): number {
  return levelHint(opening, 0, encoder.encodeInto(String(message), opening).written);
}

/** Reads the hint from a message's raw bytes, unless an escape could hide it. */
function hintReader(decode: FoundValue['decode']): FoundValue['readLevel'] {
  return (bytes, start, end) => {
    const limit = Math.min(end, start + opening.length);
    let at = start;
    while (at < limit && bytes[at] !== BACKSLASH) at++;
    return at === limit ? levelHint(bytes, start, limit) : hintIn(decode(decoder.decode(bytes.subarray(start, end))));
  };
}

/** Takes the level from the first words of the message, as in a text log whose header has none. */
export function hintingLevel({ message: keys }: RoleKeys): Refinement {
  return {
    part: 'level',
    apply(record) {
      if (keys.some((key) => key in record.fields)) record.level ??= LEVELS[hintIn(record.message) - 1] ?? null;
    },
    find(outline) {
      if (outline.find('level')) return 'parse';
      const message = outline.find('message');
      if (typeof message !== 'object') return undefined;
      return { ...message, readLevel: hintReader(message.decode) };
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
