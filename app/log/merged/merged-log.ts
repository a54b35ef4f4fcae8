import { allOf, EVERYTHING, type Filter } from '../filter/filter.ts';
import type { Log, QueryOptions } from '../log.ts';
import { pacer } from '../pace.ts';
import { alignPatterns, type Alignment } from '../patterns/align.ts';
import { rowsBefore } from '../query/rows.ts';
import { mergeColumns } from './columns.ts';
import { mergeFields } from './description.ts';
import { Merger } from './merger.ts';
import type { Order } from './order.ts';
import { askEach, namesPattern, partFilter, type Part } from './part.ts';
import { firstPage, locate, mergePages } from './records.ts';
import { mergeGroups, mergeHistograms, mergePatterns, mergeStats } from './totals.ts';

const KEPT_ANSWERS = 4;
/** Past this many records, finding every match costs less than reading a full page from each part. */
const MOST_UNCOUNTED = 2000;

/** Several logs as one, merged by time. It fails when any of them does, and closing it closes them. */
export function mergeLogs(logs: Log[]): Log {
  const merger = new Merger(logs);
  const keptMatches = keeper<Order>();
  const keptAlignments = keeper<Alignment[]>();

  function alignmentsFor(order: Order, options: QueryOptions): Promise<Alignment[]> {
    return keptAlignments(order, options.mask, async () => {
      const each = shareProgress(options, logs.length);
      const lists = await Promise.all(logs.map((log, i) => log.patterns({ filter: EVERYTHING }, each[i])));
      return alignPatterns(lists, options.signal);
    });
  }

  /** `fields` are those that the query names outside its filter. */
  async function partsFor(filter: Filter, options: QueryOptions, fields: (string | undefined)[] = []): Promise<Part[]> {
    const order = await merger.orderFor(options);
    const alignments = fields.includes('pattern') || namesPattern(filter) ? await alignmentsFor(order, options) : [];
    const each = shareProgress(options, logs.length);
    return logs.map((log, i) => {
      const [places, alignment] = [order[i]!, alignments[i] ?? new Map()];
      const { phase, following, records } = log.state.get();
      // Records that have no place in the order yet must stay out of the answer.
      const mayGrow = phase === 'loading' || following || records > places.length;
      const placed: Filter | undefined = mayGrow ? { kind: 'indexes', first: 0, last: places.length - 1 } : undefined;
      return {
        log,
        places,
        alignment,
        options: each[i]!,
        filter: allOf(partFilter(filter, places, alignment), placed),
      };
    });
  }

  /** The merged indexes of each part's matching records. */
  async function matchesOf(parts: Part[], filter: Filter, options: QueryOptions): Promise<Order> {
    if (filter.kind === 'and' && filter.filters.length === 0) return parts.map(({ places }) => places);
    return keptMatches(parts[0]!.places, [filter, options.mask], async () => {
      const answers = await askEach(parts, (part) =>
        part.log.columns({ filter: part.filter, fields: [] }, part.options),
      );
      return answers.map(([{ places }, { indexes }]) => indexes.map((index) => places[index]!));
    });
  }

  return {
    state: merger.state,
    ready: merger.ready,
    async fields(options) {
      const lists = await Promise.all(logs.map((log) => log.fields(options)));
      return mergeFields(lists.map((fields, i) => ({ fields, records: logs[i]!.state.get().records })));
    },
    async count(query, options = {}) {
      const parts = await partsFor(query.filter, options);
      const answers = await askEach(parts, ({ log, filter, options: own }) => log.count({ filter }, own));
      return answers.reduce((sum, [, count]) => sum + count, 0);
    },
    async page(query, options = {}) {
      const parts = await partsFor(query.filter, options);
      if (query.uncounted && query.offset === 0 && query.limit * parts.length <= MOST_UNCOUNTED)
        return firstPage(parts, query);
      return mergePages(parts, await matchesOf(parts, query.filter, options), query);
    },
    async rank({ filter, index }, options = {}) {
      const matches = await matchesOf(await partsFor(filter, options), filter, options);
      return matches.reduce((sum, list) => sum + rowsBefore(list, index), 0);
    },
    locate: async (anchor, options = {}) => locate(await partsFor(EVERYTHING, options), anchor),
    group: async (query, options = {}) =>
      mergeGroups(await partsFor(query.filter, options, query.by), query, pacer(options.signal)),
    stats: async ({ filter, field }, options = {}) =>
      mergeStats(await partsFor(filter, options), field, pacer(options.signal)),
    histogram: async (query, options = {}) => mergeHistograms(await partsFor(query.filter, options, [query.by]), query),
    columns: async ({ filter, fields }, options = {}) =>
      mergeColumns(await partsFor(filter, options, fields), fields, pacer(options.signal)),
    patterns: async ({ filter }, options = {}) => mergePatterns(await partsFor(filter, options, ['pattern'])),
    async follow(on) {
      await Promise.all(logs.map((log) => log.follow(on)));
      await merger.settled();
    },
    async close() {
      merger.close();
      await Promise.all(logs.map((log) => log.close()));
    },
  };
}

/** Keeps the last few answers for as long as the object that they were worked out from is in use. */
function keeper<Answer>(): (basis: object, question: unknown, work: () => Promise<Answer>) => Promise<Answer> {
  const kept = new WeakMap<object, Map<string, Answer>>();
  return async (basis, question, work) => {
    const answers = kept.get(basis) ?? new Map<string, Answer>();
    kept.set(basis, answers);
    const key = JSON.stringify([question]);
    const answer = answers.get(key) ?? (await work());
    answers.delete(key);
    answers.set(key, answer);
    if (answers.size > KEPT_ANSWERS) answers.delete(answers.keys().next().value!);
    return answer;
  };
}

/** Options for each of several queries whose progress is reported as one. */
function shareProgress(options: QueryOptions, count: number): QueryOptions[] {
  const shares = new Float64Array(count);
  return Array.from(shares, (_, i) => ({
    ...options,
    onProgress(share) {
      shares[i] = share;
      options.onProgress?.(shares.reduce((sum, each) => sum + each) / count);
    },
  }));
}
