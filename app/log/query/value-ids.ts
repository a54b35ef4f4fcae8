import { valueAt, widened, type ColumnChunk, type Dictionary } from '../column.ts';
import { MAX_GROUPS } from '../limits.ts';
import { ValueKind } from '../log.ts';
import type { FieldValue } from '../record.ts';
import type { Rows } from '../scan/tasks.ts';

export function tooManyGroups(): Error {
  return new Error(
    `There are over ${MAX_GROUPS / 1e6} million groups, the limit. Filter first, or group by another field.`,
  );
}

function hashOfText(text: string, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 16_777_619);
  return Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
}

/** Values that a filter cannot tell apart, such as 200 and "200", have the same key. */
function keyAt(dictionary: Dictionary, entry: number): string | undefined {
  return valueAt(dictionary, entry)?.toString();
}

function hashAt(dictionary: Dictionary, entry: number): number {
  const { kinds, text, textEnds } = dictionary;
  if (kinds[entry] === ValueKind.text) return hashOfText(text, textEnds[entry - 1]!, textEnds[entry]!);
  const key = keyAt(dictionary, entry) ?? '';
  return hashOfText(key, 0, key.length);
}

/** The table is in this many parts, so that growing one never holds up the window. */
const PARTS = 64;

/**
 * Numbers a field's values across segments, in order of first appearance. It points into their dictionaries: a `Map` of
 * millions of ids takes seconds to fill and to collect.
 */
export class ValueIds {
  count = 0;
  private readonly dictionaries: Dictionary[] = [];
  /** By id: a position in `dictionaries`, and an entry there. */
  private places = new Uint32Array(256);
  /** Open addressing. A slot is a hash and an id plus one. */
  private readonly tables = Array.from({ length: PARTS }, () => ({ slots: new Int32Array(16), used: 0 }));

  /** Null for the records that lack the field. */
  valueOf(id: number): FieldValue {
    return valueAt(this.dictionaries[this.places[id * 2]!]!, this.places[id * 2 + 1]!) ?? null;
  }

  /** The id of each row's value. */
  of(
    { codes: narrow, ...dictionary }: ColumnChunk,
    rows: Rows,
    ids: Uint32Array = new Uint32Array(rows.length),
  ): Uint32Array {
    const codes = widened(narrow);
    const idOfEntry = new Int32Array(dictionary.kinds.length).fill(-1);
    for (let at = 0; at < rows.length; at++) {
      const entry = codes[rows[at]!]!;
      const id = idOfEntry[entry]!;
      ids[at] = id >= 0 ? id : (idOfEntry[entry] = this.idOf(dictionary, entry));
    }
    return ids;
  }

  private idOf(dictionary: Dictionary, entry: number): number {
    const hash = hashAt(dictionary, entry);
    const table = this.tables[(hash >>> 26) % PARTS]!;
    const { slots } = table;
    let slot = (hash * 2) & (slots.length - 1);
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
      const id = slots[slot + 1]! - 1;
      if (slots[slot] === hash && this.valueOf(id)?.toString() === keyAt(dictionary, entry)) return id;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.add(dictionary, entry) + 1;
    if (++table.used * 4 > slots.length) table.slots = grown(slots);
    return this.count - 1;
  }

  private add(dictionary: Dictionary, entry: number): number {
    if (this.count === MAX_GROUPS) throw tooManyGroups();
    if (this.dictionaries.at(-1) !== dictionary) this.dictionaries.push(dictionary);
    if (this.count * 2 === this.places.length) {
      const places = new Uint32Array(this.places.length * 2);
      places.set(this.places);
      this.places = places;
    }
    this.places[this.count * 2] = this.dictionaries.length - 1;
    this.places[this.count * 2 + 1] = entry;
    return this.count++;
  }
}

function grown(old: Int32Array): Int32Array<ArrayBuffer> {
  const slots = new Int32Array(old.length * 2);
  for (let at = 0; at < old.length; at += 2) {
    if (old[at + 1] === 0) continue;
    let slot = (old[at]! * 2) & (slots.length - 1);
    while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
    slots[slot] = old[at]!;
    slots[slot + 1] = old[at + 1]!;
  }
  return slots;
}
