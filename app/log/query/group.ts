import { quantityAt, type ColumnChunk } from '../column.ts';
import { MAX_GROUPS } from '../limits.ts';
import type { Group, GroupQuery, Groups, Pattern, Stats } from '../log.ts';
import { LEVELS, type FieldValue } from '../record.ts';
import type { Rows } from '../scan/tasks.ts';
import type { Matches, Walk } from './walk.ts';
import { foldAlike, type Weighted } from './alike.ts';
import { statsOf } from './stats.ts';
import { tooManyGroups, ValueIds } from './value-ids.ts';

const PAIR_BASE = 2 ** 24;

/** Numbers pairs of ids in order of first appearance. */
class PairIds {
  readonly pairs: number[] = [];
  private readonly ids = new Map<number, number>();

  of(left: Uint32Array, right: Uint32Array): Uint32Array {
    const ids = new Uint32Array(left.length);
    for (let at = 0; at < ids.length; at++) {
      const pair = left[at]! * PAIR_BASE + right[at]!;
      let id = this.ids.get(pair);
      if (id === undefined) {
        if (this.pairs.length === MAX_GROUPS) throw tooManyGroups();
        this.ids.set(pair, (id = this.pairs.push(pair) - 1));
      }
      ids[at] = id;
    }
    return ids;
  }
}

/** Counts records by the values of some fields. A group's id is its place in order of first appearance. */
class Tally {
  readonly counts: number[] = [];
  readonly firstIndexes: number[] = [];
  private readonly valueIds: ValueIds[];
  private readonly pairIds: PairIds[];

  constructor(fieldCount: number) {
    this.valueIds = Array.from({ length: fieldCount }, () => new ValueIds());
    this.pairIds = this.valueIds.slice(1).map(() => new PairIds());
  }

  /** Counts a segment's matches. Rows that are alike in `kept` too are returned as one, with their group. */
  add(
    { segment, rows: all, columns }: Matches,
    kept: Pick<ColumnChunk, 'codes' | 'kinds'>[] = [],
  ): Weighted & { groups: Uint32Array } {
    const { rows, weights } = foldAlike(segment, [...columns, ...kept], all);
    const [first = new Uint32Array(rows.length), ...others] = this.valueIds.map((ids, at) =>
      ids.of(columns[at]!, rows),
    );
    const groups = others.reduce((left, right, at) => this.pairIds[at]!.of(left, right), first);
    const { counts, firstIndexes } = this;
    for (let at = 0; at < groups.length; at++) {
      const group = groups[at]!;
      if (group === counts.length) {
        counts.push(0);
        firstIndexes.push(segment.base + rows[at]!);
      }
      counts[group]! += weights[at]!;
    }
    return { rows, weights, groups };
  }

  valuesOf(group: number): FieldValue[] {
    const ids: number[] = [];
    let rest = group;
    for (const { pairs } of this.pairIds.toReversed()) {
      ids.unshift(pairs[rest]! % PAIR_BASE);
      rest = Math.floor(pairs[rest]! / PAIR_BASE);
    }
    return this.valueIds.map((values, at) => values.valueOf(at === 0 ? rest : ids[at - 1]!));
  }

  /** The largest groups. There may be millions, but only a few thousand different counts. */
  async largest(pace: () => Promise<void>, limit = Infinity): Promise<number[]> {
    const byCount = new Map<number, number[]>();
    for (let group = 0; group < this.counts.length; group++) {
      const tied = byCount.get(this.counts[group]!);
      if (!tied) byCount.set(this.counts[group]!, [group]);
      else if (tied.length < limit) tied.push(group);
      if (group % 65_536 === 0) await pace();
    }
    return [...byCount]
      .sort(([a], [b]) => b - a)
      .flatMap(([, tied]) => tied)
      .slice(0, limit);
  }
}

/** Each row's finite number, or NaN. */
function quantitiesOf(column: ColumnChunk, rows: Rows): Float64Array {
  const quantities = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) quantities[at] = quantityAt(column, column.codes[rows[at]!]!);
  return quantities;
}

/** Numbers, each with its group and how often it occurs. */
interface Measured {
  groups: Uint32Array;
  quantities: Float64Array;
  weights: Uint32Array;
}

/** The figures of each of the chosen groups. */
async function statsByGroup(
  parts: Measured[],
  groupCount: number,
  chosen: number[],
  pace: () => Promise<void>,
): Promise<Stats[]> {
  const sizes = new Uint32Array(groupCount);
  for (const { groups } of parts) for (let at = 0; at < groups.length; at++) sizes[groups[at]!]!++;
  const ends = new Int32Array(groupCount).fill(-1);
  let room = 0;
  const starts = chosen.map((group) => (ends[group] = (room += sizes[group]!) - sizes[group]!));
  const allValues = new Float64Array(room);
  const allWeights = new Uint32Array(room);
  for (const { groups, quantities, weights } of parts) {
    for (let at = 0; at < groups.length; at++) {
      if (ends[groups[at]!]! < 0 || Number.isNaN(quantities[at])) continue;
      const place = ends[groups[at]!]!++;
      allValues[place] = quantities[at]!;
      allWeights[place] = weights[at]!;
    }
    await pace();
  }
  const stats: Stats[] = [];
  for (const [at, group] of chosen.entries()) {
    stats.push(statsOf(allValues.subarray(starts[at], ends[group]), allWeights.subarray(starts[at], ends[group])));
    if (sizes[group]! > 100 || at % 1000 === 0) await pace();
  }
  return stats;
}

/** The walk's columns are the query's `by`, then its `stats`. */
export async function groupsOver(
  walk: Walk,
  query: Omit<GroupQuery, 'filter'>,
  pace: () => Promise<void>,
): Promise<Groups> {
  const tally = new Tally(query.by.length);
  const measured: Measured[] = [];
  let total = 0;
  for await (const matches of walk) {
    const { groups, rows, weights } = tally.add(matches);
    const column = matches.columns[query.by.length];
    if (column) measured.push({ groups, weights, quantities: quantitiesOf(column, rows) });
    total += matches.rows.length;
  }
  const groupCount = tally.counts.length;
  const chosen = await tally.largest(pace, query.limit);
  const stats = query.stats === undefined ? undefined : await statsByGroup(measured, groupCount, chosen, pace);
  const groups: Group[] = [];
  for (const [at, id] of chosen.entries()) {
    const group = { values: tally.valuesOf(id), count: tally.counts[id]!, firstIndex: tally.firstIndexes[id]! };
    groups.push(stats ? { ...group, stats: stats[at] } : group);
    if (at % 1000 === 0) await pace();
  }
  return { total, groupCount, groups };
}

/** The walk's column is the field. */
export async function statsOver(walk: Walk, field: string, pace: () => Promise<void>): Promise<Stats> {
  const { groups } = await groupsOver(walk, { by: [], stats: field }, pace);
  return groups[0]?.stats ?? statsOf(new Float64Array(0));
}

const LEVEL_KINDS = new Uint8Array(LEVELS.length + 1);

/** The walk's column is the pattern. */
export async function patternsOver(
  walk: Walk,
  templateOf: (id: string) => string,
  pace: () => Promise<void>,
): Promise<Pattern[]> {
  const tally = new Tally(1);
  const worstLevels: number[] = [];
  const firstTimes: number[] = [];
  for await (const matches of walk) {
    const { segment } = matches;
    const { levels } = segment.index;
    const { groups, rows } = tally.add(matches, [{ codes: levels, kinds: LEVEL_KINDS }]);
    let timesMs: Float64Array | undefined;
    groups.forEach((group, at) => {
      firstTimes[group] ??= (timesMs ??= segment.timesMs())[rows[at]!]!;
      worstLevels[group] = Math.max(worstLevels[group] ?? 0, levels[rows[at]!]!);
    });
  }
  return (await tally.largest(pace)).map((group) => {
    const id = String(tally.valuesOf(group)[0]);
    return {
      id,
      template: templateOf(id),
      count: tally.counts[group]!,
      level: LEVELS[worstLevels[group]! - 1] ?? null,
      firstIndex: tally.firstIndexes[group]!,
      firstMs: Number.isNaN(firstTimes[group]) ? null : firstTimes[group]!,
    };
  });
}
