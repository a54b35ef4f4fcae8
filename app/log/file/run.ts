import { valueAt, type ColumnChunk } from '../column.ts';
import { allOf } from '../filter/filter.ts';
import { ValueKind, type QueryOptions } from '../log.ts';
import { pacer } from '../pace.ts';
import type { Matches } from '../query/walk.ts';
import { intersection, rowsBetween, rowsWithCode, union } from '../query/rows.ts';
import { select, termsOf, type Facts } from '../query/select.ts';
import { statelessRegex } from '../scan/regex.ts';
import type { Answer, Need, Rows, SearchNeed } from '../scan/tasks.ts';
import { keyOf, needsOf, type Needs } from './answers.ts';
import { Cancellation } from './cancellation.ts';
import { sourcesOf } from './field-sources.ts';
import type { FileIndex } from './file-index.ts';
import { inOrder } from './in-order.ts';
import type { Mined } from './pattern-field.ts';
import type { Segment } from './segment.ts';
import { fieldsIn, idSearchesOf, partsOf, searchesIn, type Subject } from './subject.ts';

const NO_FACTS: Facts = {
  column: (field) => {
    throw new Error(`The index does not hold ${field}.`);
  },
  hits: () => {
    throw new Error('The index holds no text.');
  },
};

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
  readonly maskKey: string;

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
    const sources = await sourcesOf(this, subject);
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
    const forId = needsOf(...idSearchesOf(filter));

    const matchesIn = async (segment: Segment, life: Cancellation): Promise<Matches> => {
      const known = selectionKey && (cache.get(segment, selectionKey) as Rows | undefined);
      let rows = known || select(byIndex, segment, NO_FACTS, rowsBetween(0, segment.rows));
      if (forId.size > 0 && !known && rows.length > 0) {
        const hits = await this.index.answers.get(segment, forId, life, this.options.mask);
        rows = intersection(rows, ([...hits.values()] as Rows[]).reduce(union));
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
  get extent(): number {
    return this.segments.at(-1)?.id ?? 0;
  }

  private async *each<T>(
    segments: readonly Segment[],
    work: (segment: Segment, life: Cancellation) => Promise<T>,
  ): AsyncGenerator<T> {
    const life = new Cancellation(this.life);
    let done = 0;
    try {
      for await (const result of inOrder(
        segments,
        this.index.engine.pool.lookahead,
        (segment) => work(segment, life),
        1,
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

  answersOf(segments: readonly Segment[], needs: Needs): AsyncGenerator<Map<string, Answer>> {
    return this.each(segments, (segment, life) => this.index.answers.get(segment, needs, life, this.options.mask));
  }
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
