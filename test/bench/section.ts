import type { Cost } from './processes.ts';
import type { ShopFormat, Truth } from './shop-log.ts';

export interface ShopLog {
  path: string;
  format: ShopFormat;
  megabytes: number;
  seed: number;
  truth: Truth;
}

export interface Row extends Cost {
  work: string;
  /** What other tools took for the same work; null for one that is not installed. */
  peers?: Record<string, Cost | null>;
}

export interface Settings {
  /** How many times to repeat what is repeated. */
  runs: number;
  megabytes: number[];
}

/** A part of the benchmark. It throws when an answer is wrong. */
export type Section =
  | { eachLog(log: ShopLog, settings: Settings): AsyncIterable<Row> }
  | { once(settings: Settings): AsyncIterable<Row> };

export const countsOf = (pairs: unknown[][]) =>
  Object.fromEntries(pairs.map(([key, count]) => [String(key), Number(count)]));

export async function timed<T>(work: () => Promise<T>) {
  const startMs = performance.now();
  const value = await work();
  return { ms: performance.now() - startMs, value };
}
