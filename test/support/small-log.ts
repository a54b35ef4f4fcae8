import { jsonLines } from './command-line.ts';

const at = (seconds: number) => new Date(Date.UTC(2026, 2, 1, 10, 0, seconds)).toISOString();

/** Forty records, ten seconds apart. Every tenth is an error of `pay`, and `latency_ms` is the index plus one. */
export const SMALL_RECORDS = Array.from({ length: 40 }, (_, index) => ({
  time: at(index * 10),
  level: index % 10 === 9 ? 'error' : 'info',
  service: index % 2 ? 'pay' : 'web',
  event: index % 10 === 9 ? 'Failure' : 'Request',
  msg: index % 10 === 9 ? `charge ${index} timed out` : `served page ${index}`,
  latency_ms: index + 1,
}));

export const SMALL_LOG = jsonLines(SMALL_RECORDS);
