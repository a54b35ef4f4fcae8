import { atom } from 'nanostores';
import { LOADING } from '../file/pending-log.ts';
import type { LogState } from '../log.ts';
import { indexPath, nameOfAddress } from './address.ts';
import { rest } from './client.ts';
import { between } from './keys.ts';
import { figure, Run, type RunOptions, SnapshotLost } from './run.ts';
import { type Cluster, type Surveyed, takeSnapshot, takeStock } from './snapshot.ts';

const HEARTBEAT_MS = 60_000;
const POLL_MS = 1000;
/** A look for new records is followed by a rest this many times as long, to spare the cluster. */
const REST_FACTOR = 5;
/** Following stays this far behind the clock, since shippers send in batches. It doubles when that was too little. */
const LAG_MS = { first: 5000, most: 80_000 };

export interface Bounds {
  fromMs: number;
  endMs: number;
  /** The log fails rather than hold more records. */
  most?: { records: number; why: string };
}

/** Holds a log's current snapshot, replaces it when it is lost or followed, and says in `state` what that changed. */
export class Snapshots {
  readonly state = atom<LogState>(LOADING);
  readonly life = new AbortController();
  private cluster!: Cluster;
  private current!: Surveyed;
  /** How many queries are using each snapshot that is still open. */
  private readonly users = new Map<Surveyed, number>();
  private replacing: Promise<unknown> = Promise.resolve();
  private following: AbortController | undefined;
  private lagMs = LAG_MS.first;
  /** What the last replacement did, or why following is held up. */
  private news: { moved?: string; stalled?: string } = {};

  constructor(
    private readonly bounds: Bounds,
    private readonly notices: string[],
  ) {}

  async open(cluster: Cluster, follow: boolean): Promise<void> {
    this.cluster = cluster;
    this.current = await this.take(follow ? this.horizon() : this.bounds.endMs);
    this.publish({ snapshot: this.current.fingerprint });
    void this.keepAlive();
    if (follow) await this.follow(true);
  }

  /** Runs a query on the current snapshot; if that is lost, once more on its successor. */
  async use<Value>(options: RunOptions, work: (run: Run) => Promise<Value>, namesIndexes: boolean): Promise<Value> {
    const [snapshot, { generation }] = [this.current, this.state.get()];
    try {
      return await this.runOn(snapshot, options, work);
    } catch (error) {
      if (!(error instanceof SnapshotLost)) throw error;
    }
    await this.inTurn(async () => {
      if (this.current === snapshot) await this.replace(snapshot.records > 0 ? snapshot.lastMs + 1 : this.bounds.endMs);
    });
    if (this.state.get().generation !== generation) {
      if (namesIndexes) throw new Error(`${this.news.moved} Find the record again.`);
      options.onCaveat?.(this.news.moved!);
    }
    return this.runOn(this.current, { ...options, acceptsLoss: true }, work);
  }

  private async runOn<Value>(
    snapshot: Surveyed,
    options: RunOptions,
    work: (run: Run) => Promise<Value>,
  ): Promise<Value> {
    const caveats = new Set([snapshot.missing ?? []].flat());
    // Ends the query's other requests when one of them fails.
    const own = new AbortController();
    const signal = AbortSignal.any([own.signal, this.life.signal, options.signal ?? []].flat());
    signal.throwIfAborted();
    this.users.set(snapshot, this.users.get(snapshot)! + 1);
    try {
      const value = await work(
        new Run(this.cluster.client, snapshot, { ...options, signal, onCaveat: (text) => caveats.add(text) }),
      );
      for (const text of caveats) options.onCaveat?.(text);
      return value;
    } finally {
      own.abort();
      if (this.users.has(snapshot)) this.users.set(snapshot, this.users.get(snapshot)! - 1);
      void this.closeUnused();
    }
  }

  private async take(endMs: number): Promise<Surveyed> {
    const snapshot = await takeSnapshot(this.cluster, { fromMs: this.bounds.fromMs, endMs }, this.life.signal);
    const { most } = this.bounds;
    const isTooLarge = most !== undefined && snapshot.records > most.records;
    if (isTooLarge || this.life.signal.aborted) await snapshot.point.close();
    this.life.signal.throwIfAborted();
    if (isTooLarge)
      throw new Error(`${nameOfAddress(this.cluster.address)} has ${figure(snapshot.records)} records. ${most.why}`);
    return snapshot;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.replacing.then(work);
    this.replacing = done.catch(() => undefined);
    return done;
  }

  /** Indexes keep their meaning when the new snapshot begins with exactly the old one's documents. */
  private async replace(endMs: number): Promise<void> {
    const old = this.current;
    const next = await this.take(endMs);
    const run = new Run(this.cluster.client, next, { signal: this.life.signal });
    const shared =
      next.lastMs <= old.lastMs || old.records === 0
        ? next
        : await takeStock(run, between(next.mapping.time, -Infinity, old.lastMs + 1)).catch(async (error: unknown) => {
            await next.point.close();
            throw error;
          });
    const hasMoved = old.records > 0 && shared.fingerprint !== old.fingerprint;
    const late = shared.records - old.records;
    if (hasMoved) {
      const change =
        late > 0
          ? `${figure(late)} records arrived late, among earlier ones`
          : 'Records were removed or changed on the cluster, or their shards are away';
      this.news.moved = `${change}, so record indexes have moved.`;
      if (late > 0) this.lagMs = Math.min(LAG_MS.most, this.lagMs * 2);
    }
    this.current = next;
    const { revision, generation } = this.state.get();
    const moved = hasMoved ? { generation: generation + 1, snapshot: next.fingerprint } : {};
    this.publish({ revision: revision + Number(next.fingerprint !== old.fingerprint), ...moved });
    await this.closeUnused();
  }

  private publish(change: Partial<LogState> = {}): void {
    const { records, levels, firstMs, lastMs, notices, missing } = this.current;
    if (!this.users.has(this.current)) this.users.set(this.current, 0);
    const format = this.cluster.server.product.toLowerCase();
    this.state.set({
      ...this.state.get(),
      phase: 'ready',
      format,
      files: [{ name: nameOfAddress(this.cluster.address), format, bytes: 0, records }],
      records,
      levels,
      firstMs: records > 0 ? firstMs : null,
      lastMs: records > 0 ? lastMs : null,
      following: this.following !== undefined,
      notices: [missing, this.news.stalled, this.news.moved, ...notices, ...this.notices].filter(
        (text) => text !== undefined,
      ),
      ...change,
    });
  }

  private async closeUnused(): Promise<void> {
    const unused = [...this.users].filter(
      ([snapshot, users]) => this.life.signal.aborted || (users === 0 && snapshot !== this.current),
    );
    for (const [snapshot] of unused) this.users.delete(snapshot);
    await Promise.all(unused.map(([{ point }]) => point.close()));
  }

  private async keepAlive(): Promise<void> {
    const { signal } = this.life;
    for (await rest(HEARTBEAT_MS, signal); !signal.aborted; await rest(HEARTBEAT_MS, signal)) {
      // The next query meets whatever went wrong.
      await this.runOn(this.current, {}, (run) => run.search({ query: { match_none: {} } })).catch(() => undefined);
    }
  }

  /** Up to when following reads. It never takes back a record, unless that is dated well into the future. */
  private horizon(lastMs = -Infinity): number {
    const nowMs = Date.now();
    const settledMs = Math.max(nowMs - this.lagMs, lastMs < nowMs + LAG_MS.most ? lastMs + 1 : -Infinity);
    return Math.min(this.bounds.endMs, settledMs);
  }

  private async look(): Promise<void> {
    const { client, address } = this.cluster;
    const { mapping, records, lastMs } = this.current;
    const endMs = this.horizon(lastMs);
    const query = between(mapping.time, this.bounds.fromMs, endMs);
    const path = `${indexPath(address.index)}/_count`;
    const now = await client.request<{ count: number }>('POST', path, { query }, this.life.signal);
    if (now.count !== records) await this.replace(endMs);
  }

  async follow(on: boolean): Promise<void> {
    if (on === (this.following !== undefined)) return;
    this.following?.abort();
    this.following = on ? new AbortController() : undefined;
    if (this.following) void this.poll(AbortSignal.any([this.following.signal, this.life.signal]));
    // A look that is under way may still replace the snapshot.
    else await this.replacing;
    this.publish();
  }

  private async poll(signal: AbortSignal): Promise<void> {
    for (await rest(POLL_MS, signal); !signal.aborted;) {
      const startMs = performance.now();
      const stalled = await this.inTurn(() => this.look()).then(
        () => undefined,
        (error: Error) => `Following is held up, and goes on trying. ${error.message}`,
      );
      if (stalled !== this.news.stalled && !signal.aborted) {
        this.news.stalled = stalled;
        this.publish();
      }
      await rest(Math.max(POLL_MS, REST_FACTOR * (performance.now() - startMs)), signal);
    }
  }

  async close(): Promise<void> {
    this.life.abort(new Error('The log was closed. Open it again.'));
    await this.replacing;
    await this.closeUnused();
  }
}
