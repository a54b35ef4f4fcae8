import { inSteps, type Pace } from '../pace.ts';
import { rowsBefore } from '../query/rows.ts';

/** For each part, the merged index of each of its records. Every list ascends. */
export type Order = Uint32Array[];

interface Cursor {
  part: number;
  timesMs: Float64Array;
  places: Uint32Array;
  next: number;
  /** The time by which the next record is placed. */
  headMs: number;
  firstMs: number;
  lastMs: number;
}

export function totalOf(lists: Order): number {
  return lists.reduce((total, list) => total + list.length, 0);
}

/** For each list, how many of its items are among the `count` smallest of all. */
export function splitAt(lists: Order, count: number): number[] {
  const below = (index: number): number[] => lists.map((list) => rowsBefore(list, index));
  let index = 0;
  for (let step = 2 ** 31; step >= 1; step /= 2) {
    if (below(index + step).reduce((sum, items) => sum + items, 0) <= count) index += step;
  }
  return below(index);
}

/**
 * Places more records of each part, given by their times, after those already placed. Each part keeps its own order, and
 * a record with no time stays right behind the one before it.
 */
export async function extendOrder(order: Order, added: Float64Array[], pace: Pace): Promise<Order> {
  const extended = added.map((timesMs, part) => grown(order[part] ?? new Uint32Array(), timesMs.length));
  const heap = added
    .map((timesMs, part): Cursor => {
      const firstMs = timesMs.find(Number.isFinite) ?? Infinity;
      const lastMs = timesMs.findLast(Number.isFinite) ?? Infinity;
      const places = extended[part]!.subarray(order[part]?.length);
      return { part, timesMs, places, next: 0, headMs: firstMs, firstMs, lastMs };
    })
    .filter(({ timesMs }) => timesMs.length > 0);
  for (let at = heap.length - 1; at >= 0; at--) siftDown(heap, at);

  const placed = totalOf(order);
  await inSteps(totalOf(extended) - placed, pace, (from, to) => {
    for (let index = placed + from; index < placed + to; index++) {
      const cursor = heap[0]!;
      cursor.places[cursor.next++] = index;
      if (cursor.next === cursor.places.length) {
        heap[0] = heap.at(-1)!;
        heap.pop();
      } else if (Number.isNaN(cursor.timesMs[cursor.next])) continue;
      else cursor.headMs = cursor.timesMs[cursor.next]!;
      siftDown(heap, 0);
    }
  });
  return extended;
}

/** A longer view with the same items. Spare room is kept, so that following a log does not copy it for each line. */
function grown(list: Uint32Array, extra: number): Uint32Array {
  const length = list.length + extra;
  if (list.buffer.byteLength >= length * 4) return new Uint32Array(list.buffer, 0, length);
  const larger = new Uint32Array(length + (list.length >> 3));
  larger.set(list);
  return larger.subarray(0, length);
}

/** Ties go to the part named first, unless one part ends where the other begins, as a rotated file does. */
function precedes(a: Cursor, b: Cursor): boolean {
  if (a.headMs !== b.headMs) return a.headMs < b.headMs;
  const continues = (older: Cursor, newer: Cursor): boolean =>
    older.firstMs < older.lastMs && older.lastMs === newer.firstMs && newer.firstMs < newer.lastMs;
  return continues(a, b) || (a.part < b.part && !continues(b, a));
}

function siftDown(heap: Cursor[], from: number): void {
  for (let at = from, child = 2 * at + 1; child < heap.length; at = child, child = 2 * at + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1]!, heap[child]!)) child++;
    const parent = heap[at]!;
    if (!precedes(heap[child]!, parent)) return;
    heap[at] = heap[child]!;
    heap[child] = parent;
  }
}
