import { valueAt, type ColumnChunk } from '../column.ts';
import { MAX_GROUPS } from '../limits.ts';
import type { FieldValue } from '../record.ts';
import type { Rows } from '../scan/tasks.ts';

export function tooManyGroups(): Error {
  return new Error(
    `There are over ${MAX_GROUPS / 1e6} million groups, the limit. Filter first, or group by another field.`,
  );
}

/** Numbers a field's values across segments, in order of first appearance. Values that a filter cannot tell apart are one. */
export class ValueIds {
  /** By id; null for a record that lacks the field. */
  readonly values: FieldValue[] = [];
  private readonly ids = new Map<string | null, number>();

  /** The id of each row's value. */
  of(column: ColumnChunk, rows: Rows): Uint32Array {
    const { codes } = column;
    const idOfEntry = new Int32Array(column.kinds.length).fill(-1);
    const ids = new Uint32Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      const entry = codes[rows[at]!]!;
      const id = idOfEntry[entry]!;
      ids[at] = id >= 0 ? id : (idOfEntry[entry] = this.idOf(valueAt(column, entry) ?? null));
    }
    return ids;
  }

  idOf(value: FieldValue): number {
    const key = value === null ? null : String(value);
    let id = this.ids.get(key);
    if (id === undefined) {
      if (this.values.length === MAX_GROUPS) throw tooManyGroups();
      this.ids.set(key, (id = this.values.push(value) - 1));
    }
    return id;
  }
}
