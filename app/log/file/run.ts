import { packColumn, valueAt, type ColumnChunk } from '../column.ts';
import { allOf } from '../filter/filter.ts';
import { ValueKind, type QueryOptions } from '../log.ts';
import { pacer } from '../pace.ts';
import type { Matches } from '../query/walk.ts';
import { intersection, rowsBetween, rowsWithCode } from '../query/rows.ts';
import { select, termsOf, type Facts } from '../query/select.ts';
import { LEVELS } from '../record.ts';
import { statelessRegex } from '../scan/regex.ts';
import type { Answer, ColumnNeed, Need, Rows, SearchNeed } from '../scan/tasks.ts';
import { keyOf, needsOf, type Needs } from './answers.ts';
import { Cancellation } from './cancellation.ts';
import type { FileIndex } from './file-index.ts';
import { inOrder } from './in-order.ts';
import { mine, type Mined } from './pattern-field.ts';
import type { Segment } from './segment.ts';
import { ALWAYS_THERE, fieldsIn, idSearchOf, likelyNeeds, partsOf, searchesIn, type Subject } from './subject.ts';

/** How to get a field's column: from the index, or from the answer to a need. */
interface Source {
  need?: ColumnNeed;
  column(segment: Segment, answer: ColumnChunk | undefined): ColumnChunk;
}

const NO_FACTS: Facts = {
  column: (field) => {
    throw new Error(`The index does not hold ${field}.`);
  },
  hits: () => {
    throw new Error('The index holds no text.');
  },
};
const LEVEL_NAMES = packColumn(new Uint8Array(0), [undefined, ...LEVELS]);

function hasValues({ kinds }: ColumnChunk): boolean {
  return kinds.some((kind) => kind !== ValueKind.missing);
}

/** What is remembered of a file from one query to the next. */
export class Memory {
  /** Fields that some record has. */
  readonly present = new WeakMap<object, Set<string>>();
  readonly mined = new Map<string, Mined>();

  /** `oneOfMany`: the log has other files, so `file` must name this one whatever its records call `file`. */
  constructor(readonly oneOfMany: boolean) {}
}

/** One query's pass over the segments that a file had when it began. */
export class Run {
  readonly pace: () => Promise<void>;
  mined: Mined | undefined;
  private readonly maskKey: string;

  constructor(
    readonly index: FileIndex,
    readonly memory: Memory,
    readonly segments: readonly Segment[],
    readonly life: Cancellation,
    readonly options: QueryOptions,
  ) {
    this.pace = pacer(options.signal);
    this.maskKey = JSON.stringify(options.mask) ?? '';
  }

  /** The matching records of each segment that has any, in order. */
  async *walk(subject: Subject): AsyncGenerator<Matches> {
    const { filter, fields } = subject;
    const sources = await this.sourcesOf(subject);
    const needsOfFields = (names: string[]): Need[] => names.flatMap((name) => sources.get(name)?.need ?? []);
    const forFields = needsOf(...needsOfFields(fields));
    const forBoth = needsOf(...searchesIn(filter), ...needsOfFields([...sources.keys()]));

    const parts = partsOf(filter);
    const byIndex = allOf(...parts.filter((part) => termsOf(part).length === 0));
    const rest = allOf(...parts.filter((part) => termsOf(part).length > 0));
    // What `pattern` or a number in text means can change as the log grows.
    const meanings = fieldsIn({ filter, fields: [] }).map((name) => [
      sources.get(name)?.need,
      name === 'pattern' && this.extent,
    ]);
    const selectionKey = parts.length === 0 ? undefined : `${this.maskKey}${JSON.stringify([filter, meanings])}`;
    const { cache } = this.index.engine;
    const idSearch = idSearchOf(filter);
    const forId = idSearch && needsOf(idSearch);

    const matchesIn = async (segment: Segment, life: Cancellation): Promise<Matches> => {
      const known = selectionKey && (cache.get(segment, selectionKey) as Rows | undefined);
      let rows = known || select(byIndex, segment, NO_FACTS, rowsBetween(0, segment.rows));
      if (forId && !known && rows.length > 0) {
        const [holding] = (await this.index.answers.get(segment, forId, life, this.options.mask)).values();
        rows = intersection(rows, holding as Rows);
      }
      if (rows.length === 0) return { segment, rows, columns: [] };
      const answers = await this.index.answers.get(segment, known ? forFields : forBoth, life, this.options.mask);
      const column = (field: string): ColumnChunk => {
        const source = sources.get(field)!;
        return source.column(segment, source.need && (answers.get(keyOf(source.need)) as ColumnChunk));
      };
      if (selectionKey && !known) {
        const hits = (search: SearchNeed): Rows =>
          (answers.get(keyOf(search)) as Rows | undefined) ?? searchHere(search, column);
        // The window asks several questions of one filter at once.
        rows = (cache.get(segment, selectionKey) as Rows | undefined) ?? select(rest, segment, { column, hits }, rows);
        cache.set(segment, selectionKey, rows, rows.byteLength);
      }
      return { segment, rows, columns: fields.map(column) };
    };
    for await (const matches of this.each(this.segments, matchesIn)) if (matches.rows.length > 0) yield matches;
  }

  /** Names the segments that this run covers. */
  private get extent(): number {
    return this.segments.at(-1)?.id ?? 0;
  }

  private async *each<T>(
    segments: readonly Segment[],
    work: (segment: Segment, life: Cancellation) => Promise<T>,
  ): AsyncGenerator<T> {
    const life = new Cancellation(this.life);
    let done = 0;
    try {
      for await (const result of inOrder(segments, this.index.engine.pool.lookahead, (segment) =>
        work(segment, life),
      )) {
        await this.pace();
        life.throwIfEnded();
        this.options.onProgress?.(++done / segments.length);
        yield result;
      }
    } finally {
      life.end();
    }
  }

  private answersOf(segments: readonly Segment[], needs: Needs): AsyncGenerator<Map<string, Answer>> {
    return this.each(segments, (segment, life) => this.index.answers.get(segment, needs, life, this.options.mask));
  }

  private async sourcesOf(subject: Subject): Promise<Map<string, Source>> {
    const names = fieldsIn(subject);
    const others = needsOf(...likelyNeeds(subject));
    const absent = await this.absentAmong(
      names.filter((name) => !ALWAYS_THERE.includes(name)),
      others,
    );
    const sources = new Map<string, Source>();
    for (const name of names) {
      if (name === 'level') sources.set(name, { column: ({ index }) => ({ ...LEVEL_NAMES, codes: index.levels }) });
      else if (name === 'file') sources.set(name, await this.fileSource());
      else if (name === 'pattern') sources.set(name, await this.patternSource(others));
      else
        sources.set(name, {
          need: absent.has(name) ? numberInText(name) : { kind: 'field', field: name },
          column: (_, answer) => answer!,
        });
    }
    return sources;
  }

  /** The fields that no record has. `others` are fetched in the same pass, since they will be needed next. */
  private async absentAmong(names: string[], others: Needs, segments = this.segments): Promise<Set<string>> {
    const file = segments[0]?.file;
    if (!file) return new Set();
    const present = this.memory.present.get(file) ?? new Set<string>();
    this.memory.present.set(file, present);
    const sought = new Map(
      names
        .filter((name) => !present.has(this.maskKey + name))
        .map((field) => [keyOf({ kind: 'field', field }), field]),
    );
    const needs = new Map([
      ...others,
      ...needsOf(...[...sought.values()].map((field): Need => ({ kind: 'field', field }))),
    ]);
    for (const some of [segments.slice(0, 1), segments.slice(1)]) {
      if (sought.size === 0) break;
      for await (const answers of this.answersOf(some, needs)) {
        for (const [key, field] of sought) {
          if (!hasValues(answers.get(key) as ColumnChunk)) continue;
          present.add(this.maskKey + field);
          sought.delete(key);
        }
        if (sought.size === 0) break;
      }
    }
    return new Set(sought.values());
  }

  /** A lone file's name says little, so there a logged field called `file` goes first. */
  private async fileSource(): Promise<Source> {
    const logged =
      !this.memory.oneOfMany && (await this.absentAmong(['file'], new Map(), this.segments.slice(0, 1))).size === 0;
    if (logged) return { need: { kind: 'field', field: 'file' }, column: (_, answer) => answer! };
    return { column: ({ rows, file }) => packColumn(new Uint8Array(rows).fill(1), [undefined, file.name]) };
  }

  private async patternSource(others: Needs): Promise<Source> {
    const key = `${this.extent} ${this.maskKey}`;
    const answersOf = this.answersOf.bind(this, this.segments);
    async function* columnsOf(need: ColumnNeed): AsyncGenerator<ColumnChunk> {
      const needKey = keyOf(need);
      const needs = new Map([...others].filter(([, other]) => other.kind !== 'shapes')).set(needKey, need);
      for await (const answers of answersOf(needs)) yield answers.get(needKey) as ColumnChunk;
    }
    const mined = (this.mined = this.memory.mined.get(key) ?? (await mine(columnsOf, this.options.signal)));
    for (const stale of this.memory.mined.keys())
      if (!stale.startsWith(`${this.extent} `)) this.memory.mined.delete(stale);
    this.memory.mined.set(key, mined);
    return { need: mined.need, column: (_, shapes) => mined.idsOf(shapes!) };
  }
}

/** A name that no record has may mean a number in text: `took` in the message, or `last.a` in the field `last`. */
function numberInText(name: string): ColumnNeed {
  const dot = name.lastIndexOf('.');
  return { kind: 'number', field: dot > 0 ? name.slice(0, dot) : 'message', word: name.slice(dot + 1) };
}

function searchHere(search: SearchNeed, columnOf: (field: string) => ColumnChunk): Rows {
  const { field, ...expression } = search as Extract<SearchNeed, { kind: 'matches' }>;
  const column = columnOf(field);
  const regex = statelessRegex(expression);
  const accepted = column.kinds.map((kind, entry) =>
    Number(kind > ValueKind.null && regex.test(String(valueAt(column, entry)))),
  );
  return rowsWithCode(rowsBetween(0, column.codes.length), column.codes, accepted);
}
