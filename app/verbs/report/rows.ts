// A reading verb's result as rows.
import type { FieldValue } from '../../log/record.ts';
import { parsePlainly } from '../../workspace/reports/report.ts';
import { bucketMsOf } from '../aggregate/time-unit.ts';
import { aggregate } from '../each/aggregate.ts';
import { coverage } from '../each/coverage.ts';
import { read } from '../each/read.ts';
import { series } from '../each/series.ts';
import { hasAnchor } from '../inputs.ts';
import { verbNameOf } from '../tools.ts';
import type { Result, Verb, VerbContext } from '../verb.ts';

export type Call = { verb?: string } & Record<string, unknown>;
export type Values = Map<string, FieldValue>;

export interface Rows {
  rows: Values[];
  /** The columns to show when the section names none. */
  keys: string[];
  /** What the rows leave out. */
  note?: string;
}

interface Reader {
  verb: Verb<unknown>;
  defaults?(given: Call): Call;
  rowsOf(result: Result, call: Call): Rows;
}

const FIGURES = ['min', 'mean', 'p50', 'p90', 'p99', 'max'];
const listIn = (value: unknown): Result[] => (Array.isArray(value) ? value : []);
const written = (count: unknown): string => Number(count).toLocaleString('en');

/** The only verbs that a section can call, whoever wrote it: opening a report must never change anything. */
const READERS = new Map<string, Reader>([
  ['read', { verb: read, defaults: readDefaults, rowsOf: recordRows }],
  ['aggregate', { verb: aggregate, rowsOf: groupRows }],
  ['series', { verb: series, rowsOf: seriesRows }],
  ['coverage', { verb: coverage, rowsOf: silentRows }],
]);

export async function callForRows({ verb: name = 'read', ...given }: Call, context: VerbContext): Promise<Rows> {
  const reader = READERS.get(verbNameOf(name));
  if (!reader) throw new Error(`A section can call ${[...READERS.keys()].join(', ')}, and not "${name}".`);
  const call = { ...reader.defaults?.(given), ...given };
  return reader.rowsOf(await reader.verb.run(parsePlainly(reader.verb.input, call), context), call);
}

/** A page has room for more matches than a model is given unasked. */
function readDefaults(given: Call): Call {
  return { fields: ['message'], count: hasAnchor(given) ? undefined : 10 };
}

/** The plain values of each object in turn. A later one wins. */
function valuesOf(...objects: unknown[]): Values {
  const entries = objects.flatMap((object) => Object.entries<FieldValue>({ ...(object as object) }));
  return new Map(entries.filter(([, value]) => value === null || !['object', 'undefined'].includes(typeof value)));
}

const present = (keys: string[], rows: Values[]): string[] =>
  [...new Set(keys)].filter((key) => rows.some((row) => (row.get(key) ?? null) !== null));

function recordRows({ records, total, anchor, note }: Result, { fields }: Call): Rows {
  const all = listIn(records);
  const rows = all.map((record) => valuesOf(record, record.values, { recordIndex: record.recordIndex }));
  const found = all.flatMap(({ values }) => Object.keys(values ?? {}));
  const named = (fields as string[]).flatMap((name) =>
    name.endsWith('*') ? found.filter((key) => key.startsWith(name.slice(0, -1))) : name,
  );
  const share =
    rows.length < Number(total) ? `${written(rows.length)} of ${written(total)} matching records.` : undefined;
  return {
    rows,
    keys: [...new Set([...present(['recordIndex', 'time', 'level'], rows), ...named])],
    note: anchor === undefined ? share : (note as string | undefined),
  };
}

function groupRows(result: Result, { groupBy }: Call): Rows {
  if (result.changes) {
    const rows = listIn(result.changes).map((change) => valuesOf(change));
    const keys = rows.flatMap((row) => [...row.keys()]).filter((key) => key !== 'where' && key !== 'score');
    return { rows, keys: present(keys, rows), note: String(result.note).replace(': raise limit', '') };
  }
  // A time bucket comes first in its key, wherever it was named.
  const by = [(groupBy as string | string[] | undefined) ?? []]
    .flat()
    .toSorted((a, b) => Number(!bucketMsOf(a)) - Number(!bucketMsOf(b)));
  const rows = result.buckets
    ? listIn(result.buckets).map((bucket) => {
        const parts = Object.fromEntries([bucket.key].flat().map((part, at) => [by[at], part]));
        return valuesOf(bucket.stats, bucket, parts, { pattern: bucket.template });
      })
    : [valuesOf(result.stats, result, { count: result.total })];
  return {
    rows,
    keys: present([...by, 'level', 'count', 'rate_per_min', ...FIGURES, 'firstTime', 'lastTime'], rows),
    note: result.truncated ? `Only the first ${written(rows.length)} groups.` : undefined,
  };
}

function seriesRows({ buckets, crossings, stats, points, truncated }: Result): Rows {
  if (buckets) {
    const rows = listIn(buckets).map((bucket) => valuesOf(bucket, { time: bucket.key }));
    const note = truncated ? `Only the first ${written(rows.length)} buckets.` : undefined;
    return { rows, keys: ['time', 'count', ...FIGURES], note };
  }
  if (!crossings) return { rows: [valuesOf(stats, { points })], keys: ['points', ...FIGURES] };
  const found = crossings as Result;
  const rows = ['above', 'below'].flatMap((side) =>
    listIn(found[`${side}Events`]).map((event) => valuesOf(event, { crossing: side, time: event.logTime })),
  );
  const note = found.truncated ? 'Later crossings are left out.' : undefined;
  return { rows, keys: ['recordIndex', 'time', 'crossing', 'value'], note };
}

function silentRows({ neverLogged, covered, declared, note }: Result): Rows {
  const rows = listIn(neverLogged).map((node) => valuesOf(node));
  return {
    rows,
    keys: ['instanceId', ...present(['label', 'class'], rows)],
    note: `${written(covered)} of ${written(declared)} nodes logged, and the rows are the others. ${String(note)}`,
  };
}
