// While a picture is taken, the window asks its queries again under the mask. Masking only the page's text would miss a
// secret that a cell has clipped or that is shown apart from its name, and counts could still spell one out.
import { type Accessor, createSignal, onCleanup } from 'solid-js';
import type { Log, MaskSettings, QueryOptions } from '../../log/log.ts';

export const [veil, setVeil] = createSignal<MaskSettings>();

const queries = new Set<Accessor<boolean>>();

/** Makes pictures and spotlights wait for a query, for as long as the calling component lives. */
export function awaitedByPictures(isPending: Accessor<boolean>): void {
  queries.add(isPending);
  onCleanup(() => queries.delete(isPending));
}

export const isAnyQueryPending = (): boolean => [...queries].some((isPending) => isPending());

/** The same log, whose answers are masked while the veil is down. */
export function behindVeil(log: Log): Log {
  const veiled = (options?: QueryOptions): QueryOptions => ({ ...options, mask: veil() ?? options?.mask });
  return {
    state: log.state,
    get ready() {
      return log.ready;
    },
    fields: (options) => log.fields(veiled(options)),
    count: (query, options) => log.count(query, veiled(options)),
    page: (query, options) => log.page(query, veiled(options)),
    locate: (anchor, options) => log.locate(anchor, veiled(options)),
    rank: (query, options) => log.rank(query, veiled(options)),
    group: (query, options) => log.group(query, veiled(options)),
    stats: (query, options) => log.stats(query, veiled(options)),
    histogram: (query, options) => log.histogram(query, veiled(options)),
    columns: (query, options) => log.columns(query, veiled(options)),
    patterns: (query, options) => log.patterns(query, veiled(options)),
    trend: async (query, options) => (await log.trend?.(query, veiled(options))) ?? null,
    frames: log.frames?.bind(log),
    follow: (on) => log.follow(on),
    close: () => log.close(),
  };
}
