import { valueAt, widened, type ColumnChunk } from '../column.ts';
import { MAX_GROUPS } from '../limits.ts';
import { ValueKind, type Columns } from '../log.ts';
import type { Pace } from '../pace.ts';
import type { Rows } from '../scan/tasks.ts';
import { NO_ROWS, rowsWithCode, union } from './rows.ts';
import type { Matches, Walk } from './walk.ts';

/** A column over many segments, with each text once. */
class ColumnBuilder {
  readonly kinds: Uint8Array;
  readonly values: Float64Array;
  readonly texts = new Map<string, number>();

  constructor(length: number) {
    this.kinds = new Uint8Array(length);
    this.values = new Float64Array(length);
  }

  add(column: ColumnChunk, rows: Rows, first: number): void {
    const { kinds, values } = this;
    const codes = widened(column.codes);
    const positions = new Int32Array(column.kinds.length).fill(-1);
    for (let at = 0; at < rows.length; at++) {
      const entry = codes[rows[at]!]!;
      const kind = (kinds[first + at] = column.kinds[entry]!);
      if (kind === ValueKind.text && positions[entry]! < 0) positions[entry] = this.positionOf(column, entry);
      if (kind > ValueKind.null)
        values[first + at] = kind === ValueKind.text ? positions[entry]! : column.numbers[entry]!;
    }
  }

  private positionOf(column: ColumnChunk, entry: number): number {
    const text = valueAt(column, entry) as string;
    if (this.texts.size === MAX_GROUPS) {
      throw new Error(`The field has over ${MAX_GROUPS / 1e6} million different values, the limit. Filter first.`);
    }
    if (!this.texts.has(text)) this.texts.set(text, this.texts.size);
    return this.texts.get(text)!;
  }
}

function rowsWithAnyValue({ rows, columns }: Matches): Rows {
  const withValue = ({ codes, kinds }: ColumnChunk): Rows =>
    codes.includes(0) || kinds.includes(ValueKind.missing, 1)
      ? rowsWithCode(
          rows,
          codes,
          kinds.map((kind) => Number(kind !== ValueKind.missing)),
        )
      : rows;
  return columns.length === 0 ? rows : columns.map(withValue).reduce(union, NO_ROWS);
}

/** Each array is made once, at its full length: they can take hundreds of megabytes. */
export async function columnsOver(walk: Walk, fieldCount: number, pace: Pace): Promise<Columns> {
  const parts: Matches[] = [];
  for await (const matches of walk) parts.push({ ...matches, rows: rowsWithAnyValue(matches) });
  const length = parts.reduce((sum, { rows }) => sum + rows.length, 0);
  const [indexes, timesMs] = [new Uint32Array(length), new Float64Array(length)];
  const builders = Array.from({ length: fieldCount }, () => new ColumnBuilder(length));
  let first = 0;
  for (const part of parts) {
    copyPlaces(part, indexes.subarray(first), timesMs.subarray(first));
    builders.forEach((builder, position) => builder.add(part.columns[position]!, part.rows, first));
    first += part.rows.length;
    await pace();
  }
  return {
    indexes,
    timesMs,
    columns: builders.map(({ kinds, values, texts }) => ({ kinds, values, texts: [...texts.keys()] })),
  };
}

function copyPlaces({ segment, rows }: Matches, indexes: Uint32Array, timesMs: Float64Array): void {
  const [base, segmentTimes] = [segment.base, segment.timesMs()];
  for (let at = 0; at < rows.length; at++) {
    indexes[at] = base + rows[at]!;
    timesMs[at] = segmentTimes[rows[at]!]!;
  }
}
