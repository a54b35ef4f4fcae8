import { ValueKind, type Column, type Columns } from '../log.ts';
import { inSteps, type Pace } from '../pace.ts';
import { totalOf } from './order.ts';
import { askEach, mergedValue, type Part } from './part.ts';

/** The parts' columns, woven together in merged order. */
export async function mergeColumns(parts: Part[], fields: string[], pace: Pace): Promise<Columns> {
  const answers = await askEach(parts, ({ log, filter, options }) => log.columns({ filter, fields }, options));
  const length = totalOf(answers.map(([, { indexes }]) => indexes));
  const merged: Columns = {
    indexes: new Uint32Array(length),
    timesMs: new Float64Array(length),
    columns: fields.map(() => ({ kinds: new Uint8Array(length), values: new Float64Array(length), texts: [] })),
  };

  // First a mark for each record that has a row, then that row's number.
  const rowOf = new Uint32Array(totalOf(parts.map(({ places }) => places)));
  for (const [{ places }, { indexes }] of answers) {
    await inSteps(indexes.length, pace, (from, to) => {
      for (let i = from; i < to; i++) rowOf[places[indexes[i]!]!] = 1;
    });
  }
  let rows = 0;
  await inSteps(rowOf.length, pace, (from, to) => {
    for (let index = from; index < to; index++) {
      if (rowOf[index] === 0) continue;
      merged.indexes[rows] = index;
      rowOf[index] = rows++;
    }
  });

  const dictionaries = fields.map(() => new Map<string, number>());
  for (const [part, { indexes, timesMs, columns }] of answers) {
    const targets = new Uint32Array(indexes.length);
    await inSteps(indexes.length, pace, (from, to) => {
      for (let i = from; i < to; i++) merged.timesMs[(targets[i] = rowOf[part.places[indexes[i]!]!]!)] = timesMs[i]!;
    });
    for (const [i, column] of columns.entries()) {
      const texts = column.texts.map((text) => String(mergedValue(part, fields[i], text)));
      await copyColumn({ ...column, texts }, targets, merged.columns[i]!, dictionaries[i]!, pace);
    }
  }
  return merged;
}

async function copyColumn(
  { kinds, values, texts }: Column,
  targets: Uint32Array,
  into: Column,
  dictionary: Map<string, number>,
  pace: Pace,
): Promise<void> {
  const codes = new Uint32Array(texts.length);
  await inSteps(texts.length, pace, (from, to) => {
    for (let code = from; code < to; code++) {
      const text = texts[code]!;
      if (!dictionary.has(text)) dictionary.set(text, into.texts.push(text) - 1);
      codes[code] = dictionary.get(text)!;
    }
  });
  await inSteps(targets.length, pace, (from, to) => {
    for (let i = from; i < to; i++) {
      into.kinds[targets[i]!] = kinds[i]!;
      into.values[targets[i]!] = kinds[i] === ValueKind.text ? codes[values[i]!]! : values[i]!;
    }
  });
}
