import { quantityAt, valueAt, type ColumnChunk } from '../column.ts';
import { MAX_GROUPS } from '../limits.ts';
import type { Group, GroupQuery, Groups, Pattern } from '../log.ts';
import { LEVELS, type FieldValue } from '../record.ts';
import type { Rows } from '../scan/tasks.ts';
import type { Matches, Walk } from './aggregate.ts';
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

  /** Returns each row's group. */
  add({ segment, rows, columns }: Matches): Uint32Array {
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
      counts[group]!++;
    }
    return groups;
  }

  /** Quicker than `add`, for one field. */
  count({ segment, rows, columns }: Matches): void {
    const column = columns[0]!;
    const { codes } = column;
    const counts = new Uint32Array(column.kinds.length);
    const firstRows: number[] = [];
    if (codes === segment.levels && rows.length === codes.length) {
      counts.set(segment.levelCounts);
      counts.forEach((count, code) => count > 0 && firstRows.push(codes.indexOf(code)));
      firstRows.sort((a, b) => a - b);
    } else {
      for (let at = 0; at < rows.length; at++) if (counts[codes[rows[at]!]!]!++ === 0) firstRows.push(rows[at]!);
    }
    for (const row of firstRows) {
      const group = this.valueIds[0]!.idOf(valueAt(column, codes[row]!) ?? null);
      if (group === this.counts.length) this.firstIndexes.push(segment.base + row);
      this.counts[group] = (this.counts[group] ?? 0) + counts[codes[row]!]!;
    }
  }

  valuesOf(group: number): FieldValue[] {
    const ids: number[] = [];
    let rest = group;
    for (const { pairs } of this.pairIds.toReversed()) {
      ids.unshift(pairs[rest]! % PAIR_BASE);
      rest = Math.floor(pairs[rest]! / PAIR_BASE);
    }
    return this.valueIds.map(({ values }, at) => values[at === 0 ? rest : ids[at - 1]!] ?? null);
  }

  /** The largest groups, by a counting sort, since there may be millions. */
  largest(limit = Infinity): number[] {
    const places = new Map<number, number>();
    for (const count of this.counts) places.set(count, (places.get(count) ?? 0) + 1);
    let place = 0;
    for (const [count, groups] of [...places].sort(([a], [b]) => b - a)) {
      places.set(count, place);
      place += groups;
    }
    const order = new Uint32Array(Math.min(limit, this.counts.length));
    this.counts.forEach((count, group) => {
      const at = places.get(count)!;
      if (at >= order.length) return;
      order[at] = group;
      places.set(count, at + 1);
    });
    return [...order];
  }
}

interface Measured {
  groups: Uint32Array;
  rows: Rows;
  column: ColumnChunk;
}

/** The numbers of each of the chosen groups. */
async function numbersOf(
  parts: Measured[],
  tally: Tally,
  chosen: number[],
  pace: () => Promise<void>,
): Promise<Float64Array[]> {
  const ends = new Int32Array(tally.counts.length).fill(-1);
  let room = 0;
  const starts = chosen.map((group) => {
    ends[group] = room;
    room += tally.counts[group]!;
    return ends[group];
  });
  const numbers = new Float64Array(room);
  for (const { groups, rows, column } of parts) {
    const quantities = column.numbers.map((_, entry) => quantityAt(column, entry));
    const { codes } = column;
    for (let at = 0; at < rows.length; at++) {
      const number = quantities[codes[rows[at]!]!]!;
      if (ends[groups[at]!]! >= 0 && !Number.isNaN(number)) numbers[ends[groups[at]!]!++] = number;
    }
    await pace();
  }
  return chosen.map((group, at) => numbers.subarray(starts[at], ends[group]));
}

/** The walk's columns are the query's `by`, then its `stats`. */
export async function groupsOver(walk: Walk, query: GroupQuery, pace: () => Promise<void>): Promise<Groups> {
  const tally = new Tally(query.by.length);
  const measured: Measured[] = [];
  let total = 0;
  for await (const matches of walk) {
    const { rows, columns } = matches;
    const column = columns[query.by.length];
    if (column) measured.push({ groups: tally.add(matches), rows, column });
    else if (columns.length === 1) tally.count(matches);
    else tally.add(matches);
    total += rows.length;
  }
  const chosen = tally.largest(query.limit);
  const numbers = query.stats === undefined ? undefined : await numbersOf(measured, tally, chosen, pace);
  const groups: Group[] = [];
  for (const [at, id] of chosen.entries()) {
    const group: Group = { values: tally.valuesOf(id), count: tally.counts[id]!, firstIndex: tally.firstIndexes[id]! };
    if (numbers) group.stats = statsOf(numbers[at]!);
    if (group.count > 1000 || at % 1000 === 0) await pace();
    groups.push(group);
  }
  return { total, groupCount: tally.counts.length, groups };
}

/** The walk's column is the pattern. */
export async function patternsOver(walk: Walk, templateOf: (id: string) => string): Promise<Pattern[]> {
  const tally = new Tally(1);
  const worstLevels: number[] = [];
  const firstTimes: number[] = [];
  for await (const matches of walk) {
    const { segment, rows } = matches;
    const groups = tally.add(matches);
    for (let at = 0; at < groups.length; at++) {
      const group = groups[at]!;
      const row = rows[at]!;
      if (group === firstTimes.length) {
        firstTimes.push(segment.timesMs[row]!);
        worstLevels.push(0);
      }
      if (segment.levels[row]! > worstLevels[group]!) worstLevels[group] = segment.levels[row]!;
    }
  }
  return tally.largest().map((group) => {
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
