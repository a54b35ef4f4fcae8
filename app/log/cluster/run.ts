import type { QueryOptions } from '../log.ts';
import type { Masker } from '../platform.ts';
import { causesOf, type Client, ClusterError, reasonOf } from './client.ts';
import { and, type Answer, type Dsl, type Key, type Shards } from './dsl.ts';
import type { Mapping } from './mapping.ts';
import { KEEP_ALIVE, type PointInTime } from './server.ts';

/** How long each shard may work before it answers with what it has. */
const SHARD_TIMEOUT = '60s';
/** How many answers of each kind a snapshot keeps, which is all the memory that a cluster's log takes. */
const KEPT = { fact: 500, landmarks: 8, sample: 4, document: 5000 };
const GONE =
  /search_context_missing|no_shard_available|node_(?:not_connected|disconnected|closed)|connect_transport|index_not_found|shard_not_found/;

/** The documents of a log as they were at one moment. */
export interface Snapshot {
  point: PointInTime;
  mapping: Mapping;
  /** Which documents are the log's records. */
  scope: Dsl;
  records: number;
  /** Both are 0 when there are no records. */
  firstMs: number;
  lastMs: number;
  /** Differs between two sets of documents, but for a coincidence. */
  fingerprint: string;
  /** The values that occur in each level field. */
  spellings: Key[][];
  /** Set when some shards could not be included. */
  missing?: string;
  kept: Map<keyof typeof KEPT, Map<string, unknown>>;
}

/** The point in time, or a part of it, is no longer there. */
export class SnapshotLost extends Error {}

export interface Search {
  query?: Dsl;
  size?: number;
  [option: string]: unknown;
}

export interface RunOptions extends Pick<QueryOptions, 'signal' | 'mask' | 'onCaveat' | 'onProgress'> {
  masker?: Masker;
  /** The patterns that have been mined from the log, by id. They outlast a snapshot. */
  templates?: Map<string, string>;
  /** Take what the remaining shards answer, rather than throw `SnapshotLost`. */
  acceptsLoss?: boolean;
}

export const figure = (count: number): string => count.toLocaleString('en');

export function missingShards(shards: Shards | undefined, expected = 0): string | undefined {
  const total = Math.max(shards?.total ?? 0, expected);
  if (!shards || shards.successful >= total) return undefined;
  const [failure] = shards.failures ?? [];
  const why = failure ? ` (${failure.index ? `${failure.index}: ` : ''}${reasonOf(failure.reason)})` : '';
  return `Partial: ${total - shards.successful} of ${total} shards did not answer${why}, so their records are left out.`;
}

/** One query's dealings with a snapshot. */
export class Run {
  readonly masker: Masker | undefined;
  /** Part of the question, for any kept answer that depends on the mask. */
  readonly maskKey: unknown;
  readonly signal: AbortSignal | undefined;
  readonly templates: Map<string, string>;
  /** Some answer lacked a shard or was cut short, so nothing that this run works out is kept. */
  isPartial = false;

  constructor(
    private readonly client: Client,
    readonly snapshot: Snapshot,
    private readonly options: RunOptions,
  ) {
    this.masker = options.masker;
    this.maskKey = options.mask;
    this.templates = options.templates ?? new Map();
    this.signal = options.signal;
  }

  get mapping(): Mapping {
    return this.snapshot.mapping;
  }

  caveat(text: string): void {
    this.options.onCaveat?.(text);
  }

  progress(share: number): void {
    this.options.onProgress?.(share);
  }

  /** Searches the log's records. With `whole`, a partial answer is an error: records could get the wrong indexes. */
  async search<Aggregations>({ query, ...rest }: Search, need?: 'whole'): Promise<Answer<Aggregations>> {
    const { point, scope } = this.snapshot;
    const body = {
      size: 0,
      track_total_hits: false,
      timeout: SHARD_TIMEOUT,
      ...rest,
      query: query ? { bool: { filter: scope, must: query } } : and(scope),
      pit: { id: point.id, keep_alive: KEEP_ALIVE },
    };
    const answer = await this.client
      .request<Answer<Aggregations>>('POST', '_search', body, this.signal)
      .catch((error) => {
        const isGone =
          error instanceof ClusterError && (error.status === 404 || error.types.some((type) => GONE.test(type)));
        throw isGone ? new SnapshotLost(`${error.message} Try again when the cluster has recovered.`) : error;
      });
    point.id = answer.pit_id ?? point.id;
    const gap = this.gapIn(answer);
    if (gap === undefined) return answer;
    if (need === 'whole') throw new Error(`${gap} Records cannot be numbered without them. Try again.`);
    this.isPartial = true;
    this.caveat(gap);
    return answer;
  }

  private gapIn({ _shards, _clusters, timed_out }: Answer): string | undefined {
    // Shards that the point in time never had are named once, by the snapshot.
    const expected = this.snapshot.point.shards?.successful;
    const missing = _shards.successful >= (expected ?? Infinity) ? undefined : missingShards(_shards, expected);
    if (missing !== undefined) {
      const types = (_shards.failures ?? []).flatMap(({ reason }) => causesOf(reason)).map(({ type }) => type);
      const isGone = types.length === 0 || types.some((type) => GONE.test(type ?? ''));
      if (isGone && !this.options.acceptsLoss) throw new SnapshotLost(missing);
      return missing;
    }
    if (_clusters && _clusters.successful < _clusters.total) {
      return 'Partial: a remote cluster did not answer, so its records are left out.';
    }
    return timed_out
      ? `Partial: the cluster stopped at its timeout, so records are left out. Narrow the time range.`
      : undefined;
  }

  count(query: Dsl, need?: 'whole'): Promise<number> {
    return this.remember('fact', ['count', query], async () => {
      return (await this.search({ query, track_total_hits: true }, need)).hits.total?.value ?? 0;
    });
  }

  /** `work` must raise no caveat of its own, since whoever gets the kept answer would not hear it. */
  async remember<Value>(kind: keyof typeof KEPT, question: unknown, work: () => Promise<Value>): Promise<Value> {
    const key = JSON.stringify(question);
    const known = this.snapshot.kept.get(kind)?.get(key) as Value | undefined;
    const value = known ?? (await work());
    this.keep(kind, question, value);
    return value;
  }

  keep(kind: keyof typeof KEPT, question: unknown, value: unknown): void {
    if (this.isPartial) return;
    const key = JSON.stringify(question);
    const kept = this.snapshot.kept.get(kind) ?? new Map<string, unknown>();
    this.snapshot.kept.set(kind, kept);
    kept.delete(key);
    kept.set(key, value);
    if (kept.size > KEPT[kind]) kept.delete(kept.keys().next().value!);
  }
}
