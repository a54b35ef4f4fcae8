import type { Filter } from '../filter/filter.ts';
import type { Log, QueryOptions } from '../log.ts';
import type { Level } from '../record.ts';

/** The records on one side of a comparison. */
export interface Side {
  log: Log;
  filter: Filter;
}

export interface Change {
  /** `new`, `gone` and `changed` are about a pattern, `value` about a field's value, `percentile` about a number. */
  kind: 'new' | 'gone' | 'changed' | 'value' | 'percentile';
  /** A template, a term such as `status:503`, or a figure such as `latency_ms p99`. */
  subject: string;
  /** Counts of records, or for `percentile` the figure itself. */
  before: number;
  after: number;
  /** A pattern's most severe level. */
  level?: Level;
  /** A filter that shows the records concerned, in the log of `side`. */
  filter: string;
  side: 'before' | 'after';
}

export interface Finding extends Change {
  /** How telling it is. It has no unit, and only ranks. */
  score: number;
  /** Whether it marks the later side, rather than being missing from it. */
  rises: boolean;
}

/** Two sides with their numbers of records. */
export interface Pair {
  before: Side & { total: number };
  after: Side & { total: number };
  options: QueryOptions;
}

/** Chance alone gives this much evidence about once in ten thousand tests. */
const CONVINCING = 15;
const NOTABLE_RATIO = 1.5;

/** The G statistic for `a` of `totalA` and `b` of `totalB` being one and the same share. */
export function evidence(a: number, totalA: number, b: number, totalB: number): number {
  const share = (a + b) / (totalA + totalB);
  const term = (seen: number, expected: number): number => (seen > 0 ? seen * Math.log(seen / expected) : 0);
  const side = (n: number, total: number): number => term(n, total * share) + term(total - n, total * (1 - share));
  return Math.max(0, 2 * (side(a, totalA) + side(b, totalB)));
}

export function isConvincing(g: number): boolean {
  return g >= CONVINCING;
}

export function isNotable(ratio: number): boolean {
  return ratio >= NOTABLE_RATIO || ratio <= 1 / NOTABLE_RATIO;
}

/** Evidence grows with the size of the logs, so it counts by its logarithm, and the kind of change decides more. */
export function scoreOf(g: number, weight: number): number {
  return (1 + Math.log1p(g)) * weight;
}

export function severityWeight(level: Level | null): number {
  return level === 'fatal' || level === 'error' ? 3 : level === 'warn' ? 1.6 : 1;
}
