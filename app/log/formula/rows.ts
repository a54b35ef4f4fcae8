import { ValueKind, type Column, type Columns } from '../log.ts';
import { inSteps, type Pace } from '../pace.ts';
import type { Key, Resolve } from './formula.ts';

/** The records at which a formula is evaluated, with the value that each key has there. */
export interface Rows {
  indexes: Uint32Array;
  timesMs: Float64Array;
  columns: Map<string, Column>;
  /** How many records were left out only for having no time. */
  untimed: number;
}

/** Keeps the rows that give a point. Under LOCF, each key has its last value in them. */
export async function resolveRows(fetched: Columns, keys: Key[], resolve: Resolve, pace: Pace): Promise<Rows> {
  const { length } = fetched.indexes;
  // A lone key is in each of its rows, and so has nothing to carry.
  const carries = resolve === 'LOCF' && keys.length > 1;
  const needed = carries ? 1 : keys.length;
  const kept = new Uint32Array(length);
  let count = 0;
  let untimed = 0;
  await inSteps(length, pace, (from, to) => {
    const logged = new Uint16Array(to - from);
    for (const { kinds } of fetched.columns) {
      for (let row = from; row < to; row++) if (kinds[row] !== ValueKind.missing) logged[row - from]!++;
    }
    const { timesMs } = fetched;
    for (let row = from; row < to; row++) {
      if (logged[row - from]! < needed) continue;
      if (Number.isNaN(timesMs[row])) untimed++;
      else kept[count++] = row;
    }
  });

  const rows = kept.subarray(0, count);
  const columns = new Map<string, Column>();
  for (const [i, { name }] of keys.entries()) {
    const { kinds, values, texts } = carries ? await carried(fetched.columns[i]!, pace) : fetched.columns[i]!;
    columns.set(name, { kinds: await pick(kinds, rows, pace), values: await pick(values, rows, pace), texts });
  }
  const [indexes, timesMs] = [await pick(fetched.indexes, rows, pace), await pick(fetched.timesMs, rows, pace)];
  return { indexes, timesMs, columns, untimed };
}

async function carried(column: Column, pace: Pace): Promise<Column> {
  const [kinds, values] = [column.kinds.slice(), column.values.slice()];
  await inSteps(kinds.length, pace, (from, to) => {
    for (let row = from; row < to; row++) {
      if (kinds[row] === ValueKind.number && Number.isNaN(values[row])) kinds[row] = ValueKind.null;
      if (kinds[row] !== ValueKind.missing || row === 0) continue;
      kinds[row] = kinds[row - 1]!;
      values[row] = values[row - 1]!;
    }
  });
  return { kinds, values, texts: column.texts };
}

/** The items at some ascending positions. It is the same array when those are all of them. */
export async function pick<Items extends Uint8Array | Uint32Array | Float64Array>(
  items: Items,
  rows: Uint32Array,
  pace: Pace,
): Promise<Items> {
  if (rows.length === items.length) return items;
  const picked = items.slice(0, rows.length) as Items;
  await inSteps(rows.length, pace, (from, to) => {
    for (let i = from; i < to; i++) picked[i] = items[rows[i]!]!;
  });
  return picked;
}
