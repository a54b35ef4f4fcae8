import { numberIn } from './column.ts';
import { ValueKind, type Column } from './log.ts';
import type { FieldValue } from './record.ts';

/** Null where the record lacks the field. */
export function valueAt({ kinds, values, texts }: Column, row: number): FieldValue {
  if (kinds[row] === ValueKind.text) return texts[values[row]!]!;
  if (kinds[row] === ValueKind.boolean) return values[row] === 1;
  return kinds[row] === ValueKind.number ? values[row]! : null;
}

/** Gives each row's value as a number, or NaN. Text such as `34ms` counts, as it does in one file. */
export function quantitiesOf({ kinds, values, texts }: Column): (row: number) => number {
  const inTexts = Float64Array.from(texts, numberIn);
  return (row) => {
    if (kinds[row] === ValueKind.text) return inTexts[values[row]!]!;
    return kinds[row] === ValueKind.number ? values[row]! : NaN;
  };
}
