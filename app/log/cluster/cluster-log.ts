import { allOf, type Filter } from '../filter/filter.ts';
import { parseMoment } from '../filter/moment.ts';
import { LOADING } from '../file/pending-log.ts';
import type { Anchor, Log, MaskSettings, Page, PageQuery, QueryOptions } from '../log.ts';
import type { Masker } from '../platform.ts';
import { clip } from '../scan/records.ts';
import type { OpenOptions } from '../source.ts';
import type { ClusterAddress } from './address.ts';
import { createClient } from './client.ts';
import { columns, indexesOfRows, MOST_ROWS } from './columns.ts';
import { compile } from './compile.ts';
import type { Dsl } from './dsl.ts';
import { measure, measureOf } from './figures.ts';
import { group } from './groups.ts';
import { histogram } from './histogram.ts';
import { ALL, indexOfDocument, noteDocument } from './indexes.ts';
import { patterns } from './patterns.ts';
import { recordOf } from './records.ts';
import { readRows } from './rows.ts';
import { figure, type Run } from './run.ts';
import { surveyFields } from './sample.ts';
import { identify } from './server.ts';
import { type Bounds, Snapshots } from './snapshots.ts';
import { trend } from './trend.ts';

export interface ClusterAccess {
  /** Reaches only the clusters that the user has connected, and signs in to them. */
  fetch: typeof fetch;
  loadMasker: (settings: MaskSettings) => Promise<Masker>;
  /** Hears the caveats of queries that bring no listener of their own. */
  onCaveat?: QueryOptions['onCaveat'];
}

export interface ClusterOptions extends Pick<OpenOptions, 'zone' | 'follow' | 'notices' | 'extract'> {
  /** It will be merged with other logs, which takes the time of each of its records. */
  isMerged?: boolean;
}

/** An index pattern of OpenSearch or Elasticsearch as a log. Failures show in `state` and reject `ready`. */
export function openClusterLog(address: ClusterAddress, options: ClusterOptions, access: ClusterAccess): Log {
  if (options.extract?.length) throw new Error("Fields cannot be extracted from a cluster's records. Use its own.");
  const snapshots = new Snapshots(boundsOf(address, options), options.notices ?? []);
  const templates = new Map<string, string>();
  const client = createClient(address.root, access.fetch);
  const ready = identify(client, snapshots.life.signal).then((server) =>
    snapshots.open({ client, server, address }, options.follow === true),
  );
  const settled = ready.catch((error: Error) =>
    snapshots.state.set({ ...LOADING, phase: 'failed', error: error.message }),
  );

  async function ask<Value>(
    given: QueryOptions | undefined,
    work: (run: Run) => Promise<Value>,
    namesIndexes = false,
  ): Promise<Value> {
    const masker = given?.mask && (await access.loadMasker(given.mask));
    await ready;
    return snapshots.use(
      { ...given, onCaveat: given?.onCaveat ?? access.onCaveat, masker, templates },
      work,
      namesIndexes,
    );
  }

  /** A query of the records that a filter selects. */
  function over<Asked extends { filter: Filter }, Value>(
    work: (run: Run, query: Dsl, asked: Asked) => Promise<Value>,
  ): (asked: Asked, given?: QueryOptions) => Promise<Value> {
    return (asked, given) =>
      ask(given, async (run) => work(run, await compile(run, asked.filter), asked), namesIndex(asked.filter));
  }

  const count: Log['count'] = over(countOf);
  return {
    state: snapshots.state,
    ready,
    fields: (given) => ask(given, surveyFields),
    count,
    page: (asked, given) =>
      ask(
        given,
        async (run) => page(run, await compile(run, asked.filter), asked),
        asked.offset > 0 || namesIndex(asked.filter),
      ),
    locate: (anchor, given) => ask(given, (run) => locate(run, anchor), anchor.kind === 'index'),
    rank: ({ filter, index }, given) =>
      count({ filter: allOf(filter, { kind: 'indexes', first: 0, last: index - 1 }) }, given),
    group: over(group),
    stats: over(async (run, query, { field }) => measure(run, query, await measureOf(run, query, field, 1))),
    histogram: over(histogram),
    columns: over((run, query, { fields }) => columns(run, query, fields)),
    patterns: over(patterns),
    trend: over(trend),
    follow: (on) =>
      ready.then(
        () => snapshots.follow(on),
        () => undefined,
      ),
    async close() {
      await Promise.all([snapshots.close(), settled]);
    },
  };
}

function boundsOf({ since, until }: ClusterAddress, { zone, isMerged }: ClusterOptions): Bounds {
  const clock = { zone, nowMs: Date.now(), firstMs: null, lastMs: null };
  function timeOf(text: string): number {
    const timeMs = parseMoment(text, clock);
    if (timeMs === null)
      throw new Error(`"${text}" is not a time. Write it like 2026-03-01T10:00, or as an age like 15m.`);
    return timeMs;
  }
  const why = `Up to ${figure(MOST_ROWS)} can be merged with other logs. Open it alone, or narrow it, as with ?since=15m.`;
  return {
    fromMs: since === undefined ? -Infinity : Math.ceil(timeOf(since)),
    endMs: until === undefined ? Infinity : Math.floor(timeOf(until)) + 1,
    most: isMerged ? { records: MOST_ROWS, why } : undefined,
  };
}

function namesIndex(filter: Filter): boolean {
  if (filter.kind === 'not') return namesIndex(filter.filter);
  return 'filters' in filter ? filter.filters.some(namesIndex) : filter.kind === 'indexes';
}

const isAll = (query: Dsl): boolean => JSON.stringify(query) === JSON.stringify(ALL);

async function countOf(run: Run, query: Dsl): Promise<number> {
  return isAll(query) ? run.snapshot.records : run.count(query);
}

async function page(run: Run, query: Dsl, { offset, limit, maxTextBytes, uncounted }: PageQuery): Promise<Page> {
  const [hits, total] = await Promise.all([
    readRows(run, query, offset, limit, { _source: true }),
    uncounted ? undefined : countOf(run, query),
  ]);
  const indexes = isAll(query) && !run.isPartial ? hits.map((_, at) => offset + at) : await indexesOfRows(run, hits);
  const records = hits.map((hit, at) => {
    const record = { ...recordOf(hit, run.mapping, run.masker), index: indexes[at]! };
    noteDocument(run, record.index, hit);
    if (maxTextBytes !== undefined) clip(record, maxTextBytes);
    return record;
  });
  return { total: total ?? offset + records.length, records };
}

async function locate(run: Run, anchor: Anchor): Promise<number | null> {
  const { records } = run.snapshot;
  switch (anchor.kind) {
    case 'index':
      return Number.isInteger(anchor.index) && anchor.index >= 0 && anchor.index < records ? anchor.index : null;
    case 'document':
      return indexOfDocument(run, anchor.documentId);
    case 'time': {
      const upTo = await compile(run, { kind: 'during', toMs: anchor.timeMs });
      return records > 0 ? Math.max(0, (await run.count(upTo, 'whole')) - 1) : null;
    }
    case 'byte':
      throw new Error("A cluster's records have no byte offsets. Name a record by its index or its time.");
  }
}
