import { atom } from 'nanostores';
import type { Log, LogState, QueryOptions } from '../log.ts';
import { Cancellation } from './cancellation.ts';

export const LOADING: LogState = {
  phase: 'loading',
  format: '',
  files: [],
  readBytes: 0,
  totalBytes: 0,
  records: 0,
  levels: {},
  firstMs: null,
  lastMs: null,
  following: false,
  revision: 0,
  generation: 0,
  notices: [],
};

/** Stands for a log that is still being opened, and for that log afterwards. */
export function pendingLog(opening: Promise<Log>, close: () => Promise<void>): Log {
  const state = atom(LOADING);
  opening.then(
    (log) => log.state.subscribe((current) => state.set(current)),
    (error: Error) => state.set({ ...LOADING, phase: 'failed', error: error.message }),
  );
  const ready = opening.then((log) => log.ready);
  // A caller may watch the state instead.
  ready.catch(() => undefined);

  async function opened(options: QueryOptions | undefined): Promise<Log> {
    const life = new Cancellation(undefined, options?.signal);
    return life.race(opening).finally(() => life.end());
  }

  return {
    state,
    ready,
    fields: async (options) => (await opened(options)).fields(options),
    count: async (query, options) => (await opened(options)).count(query, options),
    page: async (query, options) => (await opened(options)).page(query, options),
    locate: async (anchor, options) => (await opened(options)).locate(anchor, options),
    rank: async (query, options) => (await opened(options)).rank(query, options),
    group: async (query, options) => (await opened(options)).group(query, options),
    stats: async (query, options) => (await opened(options)).stats(query, options),
    histogram: async (query, options) => (await opened(options)).histogram(query, options),
    columns: async (query, options) => (await opened(options)).columns(query, options),
    patterns: async (query, options) => (await opened(options)).patterns(query, options),
    follow: (on) =>
      opening.then(
        (log) => log.follow(on),
        () => undefined,
      ),
    close,
  };
}
