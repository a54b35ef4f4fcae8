// Records are in order of time, to the millisecond, then of sequence number, then of index and id. All of these are
// stored with a document, so the order is the same in any point in time, and a query can name a place in it.
import { and, type Dsl, type Hit, or, range, terms } from './dsl.ts';
import type { Field } from './mapping.ts';

export const SEQUENCE = '_seq_no';
export const TIME_FORMAT = 'strict_date_optional_time';
/** The times that the servers' date formats can spell, and those that a `date_nanos` field can hold. */
const SPELLABLE_MS = [Date.parse('0000-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59.999Z')] as const;
const NANOS_MS = [0, Date.parse('2262-04-11T00:00:00Z')] as const;

/** A place in the order. Documents of different shards can share one, and are then twins. */
export interface Place {
  timeMs: number;
  sequence: number;
}

export const placeOf = ({ sort }: Hit): Place => ({ timeMs: sort[0]!, sequence: sort[1]! });
export const comparePlaces = (a: Place, b: Place): number => a.timeMs - b.timeMs || a.sequence - b.sequence;

/** An index's name holds no `#`. */
export const identityOf = ({ _index, _id }: Hit): string => `${_index}#${_id}`;

export function compareHits(a: Hit, b: Hit): number {
  const apart = a.sort[0]! - b.sort[0]! || a.sort[1]! - b.sort[1]!;
  if (apart !== 0) return apart;
  const [first, second] = [identityOf(a), identityOf(b)];
  return first < second ? -1 : Number(first > second);
}

export function sortBy({ name }: Field, order: 'asc' | 'desc' = 'asc'): Dsl[] {
  return [{ [name]: { order, numeric_type: 'date', unmapped_type: 'date' } }, { [SEQUENCE]: { order } }];
}

export function spellTime({ type }: Field, timeMs: number): string {
  const [least, most] = type === 'date_nanos' ? NANOS_MS : SPELLABLE_MS;
  return new Date(Math.min(most, Math.max(least, timeMs))).toISOString();
}

/** From one whole millisecond up to, but not including, another. */
export function between(time: Field, fromMs: number, endMs: number): Dsl {
  return range(time.name, { gte: spellTime(time, fromMs), lt: spellTime(time, endMs), format: TIME_FORMAT });
}

export function atPlace(time: Field, { timeMs, sequence }: Place): Dsl {
  return and(between(time, timeMs, timeMs + 1), range(SEQUENCE, { gte: sequence, lte: sequence }));
}

export function afterPlace(time: Field, { timeMs, sequence }: Place): Dsl {
  const sameTime = and(between(time, timeMs, timeMs + 1), range(SEQUENCE, { gt: sequence }));
  return or(between(time, timeMs + 1, Infinity), sameTime);
}

export function isDocument({ _index, _id }: Pick<Hit, '_index' | '_id'>): Dsl {
  return and(terms('_index', [_index]), { ids: { values: [_id] } });
}
