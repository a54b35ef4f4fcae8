import { packColumn, type ColumnChunk } from '../column.ts';
import { ValueKind } from '../log.ts';
import { LEVELS } from '../record.ts';
import type { ColumnNeed, Need } from '../scan/tasks.ts';
import { keyOf, needsOf, type Needs } from './answers.ts';
import { mine } from './pattern-field.ts';
import type { Run } from './run.ts';
import type { Segment } from './segment.ts';
import { ALWAYS_THERE, fieldsIn, likelyNeeds, type Subject } from './subject.ts';

/** How to get a field's column: from the index, or from the answer to a need. */
interface Source {
  need?: ColumnNeed;
  column(segment: Segment, answer: ColumnChunk | undefined): ColumnChunk;
}

const LEVEL_NAMES = packColumn(new Uint8Array(0), [undefined, ...LEVELS]);

function hasValues({ kinds }: ColumnChunk): boolean {
  return kinds.some((kind) => kind !== ValueKind.missing);
}

/** Where the column of each field that a query names comes from. */
export async function sourcesOf(run: Run, subject: Subject): Promise<Map<string, Source>> {
  const names = fieldsIn(subject);
  const others = needsOf(...likelyNeeds(subject));
  const absent = await absentAmong(
    run,
    names.filter((name) => !ALWAYS_THERE.includes(name)),
    others,
  );
  const sources = new Map<string, Source>();
  for (const name of names) {
    if (name === 'level') sources.set(name, { column: ({ index }) => ({ ...LEVEL_NAMES, codes: index.levels }) });
    else if (name === 'file') sources.set(name, await fileSource(run));
    else if (name === 'pattern') sources.set(name, await patternSource(run, others));
    else
      sources.set(name, {
        need: absent.has(name) ? numberInText(name) : { kind: 'field', field: name },
        column: (_, answer) => answer!,
      });
  }
  return sources;
}

/** The fields that no record has. `others` are fetched in the same pass, since they will be needed next. */
async function absentAmong(run: Run, names: string[], others: Needs, segments = run.segments): Promise<Set<string>> {
  const file = segments[0]?.file;
  if (!file) return new Set();
  const present = run.memory.present.get(file) ?? new Set<string>();
  run.memory.present.set(file, present);
  const sought = new Map(
    names.filter((name) => !present.has(run.maskKey + name)).map((field) => [keyOf({ kind: 'field', field }), field]),
  );
  const needs = new Map([
    ...others,
    ...needsOf(...[...sought.values()].map((field): Need => ({ kind: 'field', field }))),
  ]);
  for (const some of [segments.slice(0, 1), segments.slice(1)]) {
    if (sought.size === 0) break;
    for await (const answers of run.answersOf(some, needs)) {
      for (const [key, field] of sought) {
        if (!hasValues(answers.get(key) as ColumnChunk)) continue;
        present.add(run.maskKey + field);
        sought.delete(key);
      }
      if (sought.size === 0) break;
    }
  }
  return new Set(sought.values());
}

/** A lone file's name says little, so there a logged field called `file` goes first. */
async function fileSource(run: Run): Promise<Source> {
  const logged =
    !run.memory.oneOfMany && (await absentAmong(run, ['file'], new Map(), run.segments.slice(0, 1))).size === 0;
  if (logged) return { need: { kind: 'field', field: 'file' }, column: (_, answer) => answer! };
  return { column: ({ rows, file }) => packColumn(new Uint8Array(rows).fill(1), [undefined, file.name]) };
}

async function patternSource(run: Run, others: Needs): Promise<Source> {
  const key = `${run.extent} ${run.maskKey}`;
  async function* columnsOf(need: ColumnNeed): AsyncGenerator<ColumnChunk> {
    const needKey = keyOf(need);
    const needs = new Map([...others].filter(([, other]) => other.kind !== 'shapes')).set(needKey, need);
    for await (const answers of run.answersOf(run.segments, needs)) yield answers.get(needKey) as ColumnChunk;
  }
  const mined = (run.mined = run.memory.mined.get(key) ?? (await mine(columnsOf, run.options.signal)));
  for (const stale of run.memory.mined.keys()) if (!stale.startsWith(`${run.extent} `)) run.memory.mined.delete(stale);
  run.memory.mined.set(key, mined);
  return { need: mined.need, column: (_, shapes) => mined.idsOf(shapes!) };
}

/** A name that no record has may mean a number in text: `took` in the message, or `last.a` in the field `last`. */
function numberInText(name: string): ColumnNeed {
  const dot = name.lastIndexOf('.');
  return { kind: 'number', field: dot > 0 ? name.slice(0, dot) : 'message', word: name.slice(dot + 1) };
}
