import { type Column, type Columns, ValueKind } from '../log.ts';
import type { FieldValue } from '../record.ts';
import { isoTime } from '../time/time-text.ts';
import { and, type Dsl, type Hit, or } from './dsl.ts';
import { compile } from './compile.ts';
import { ALL, indexesOf } from './indexes.ts';
import { between, identityOf, placeOf } from './keys.ts';
import { fieldsNamed } from './mapping.ts';
import { mine } from './patterns.ts';
import { recordOf, valueIn } from './records.ts';
import { NO_PARTS, readRows } from './rows.ts';
import { figure, type Run } from './run.ts';

/** How many records' values one query brings from the cluster. */
export const MOST_ROWS = 50_000;
/** Where at least one record in so many matches, listing all of them numbers the matches soonest. */
const DENSE = 6;

/** The latest matches that have any of the fields. */
export async function columns(run: Run, matching: Dsl, names: string[]): Promise<Columns> {
  const { mapping } = run;
  const having = await Promise.all(names.map((field) => compile(run, { kind: 'exists', field })));
  const query = names.length > 0 ? and(matching, or(...having)) : matching;
  const total = await run.count(query);
  const needed = names.flatMap((name) => fieldsNamed(mapping, name === 'pattern' ? 'message' : name));
  const _source = [mapping.time, ...needed].map(({ name }) => name);
  const hits = await readRows(run, query, Math.max(0, total - MOST_ROWS), Math.min(total, MOST_ROWS), { _source });
  if (total > MOST_ROWS && hits[0]) {
    run.caveat(
      `Partial: this covers only the latest ${figure(MOST_ROWS)} of ${figure(total)} matching records, from ${isoTime(placeOf(hits[0]).timeMs)} on. Narrow the time range or the filter for the others.`,
    );
  }
  const records = hits.map((hit) => recordOf(hit, mapping, run.masker));
  const templates = names.includes('pattern') ? await mine(run, records) : [];
  const valuesOf = (name: string): (FieldValue | undefined)[] =>
    records.map((record, row) => (name === 'pattern' ? templates[row]!.id : valueIn(record, name, mapping)));
  return {
    indexes: Uint32Array.from(await indexesOfRows(run, hits)),
    timesMs: Float64Array.from(records, ({ timeMs }) => timeMs!),
    columns: names.map((name) => columnOf(valuesOf(name))),
  };
}

/** The indexes of many documents that are in order. */
export async function indexesOfRows(run: Run, hits: Hit[]): Promise<number[]> {
  if (hits.length < 1000) return indexesOf(run, hits);
  const { time } = run.mapping;
  const [fromMs, toMs] = [placeOf(hits[0]!).timeMs, placeOf(hits.at(-1)!).timeMs];
  const [first, size] = await Promise.all([
    run.count(between(time, -Infinity, fromMs), 'whole'),
    run.count(between(time, fromMs, toMs + 1), 'whole'),
  ]);
  if (size > hits.length * DENSE || run.isPartial) return indexesOf(run, hits);
  const all = size === hits.length ? hits : await readRows(run, ALL, first, size, NO_PARTS);
  if (run.isPartial) return indexesOf(run, hits);
  const known = new Map(all.map((hit, at) => [identityOf(hit), first + at]));
  return hits.map((hit) => known.get(identityOf(hit))!);
}

function columnOf(logged: (FieldValue | undefined)[]): Column {
  const kinds = new Uint8Array(logged.length);
  const values = new Float64Array(logged.length);
  const texts = new Map<string, number>();
  logged.forEach((value, row) => {
    if (value === undefined) return;
    if (value === null) kinds[row] = ValueKind.null;
    else if (typeof value !== 'string') {
      kinds[row] = typeof value === 'number' ? ValueKind.number : ValueKind.boolean;
      values[row] = Number(value);
    } else {
      kinds[row] = ValueKind.text;
      values[row] = texts.get(value) ?? texts.set(value, texts.size).size - 1;
    }
  });
  return { kinds, values, texts: [...texts.keys()] };
}
