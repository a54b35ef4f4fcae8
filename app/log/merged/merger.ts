import { atom, type ReadableAtom, type WritableAtom } from 'nanostores';
import { EVERYTHING } from '../filter/filter.ts';
import type { Log, LogState, QueryOptions } from '../log.ts';
import { pacer } from '../pace.ts';
import { mergeStates } from './description.ts';
import { extendOrder, totalOf, type Order } from './order.ts';

/**
 * Keeps the merged order and state in step with the parts. Records that are appended later go after all earlier ones,
 * whatever their times, so that an index keeps its meaning.
 */
export class Merger {
  readonly state: ReadableAtom<LogState>;
  readonly ready: Promise<void>;
  private readonly published: WritableAtom<LogState>;
  private readonly logs: Log[];
  private readonly closing = new AbortController();
  private readonly unsubscribe: (() => void)[];
  private order: Order = [];
  /** The parts' generations when `order` was made. */
  private generations = '';
  private updating: Promise<void> = Promise.resolve();
  private updateWaits = false;

  constructor(logs: Log[]) {
    this.logs = logs;
    this.state = this.published = atom({ ...mergeStates(this.states()), phase: 'loading', revision: 0, generation: 0 });
    this.unsubscribe = logs.map((log) => log.state.listen(() => this.onChange()));
    this.ready = Promise.all(logs.map((log) => log.ready))
      .then(() => this.enqueue(() => this.update(true)))
      .catch((error: unknown) => {
        this.fail(error);
        throw error;
      });
    // The state carries a failure to those who never await `ready`.
    this.ready.catch(() => {});
  }

  /** The order of the whole log or, for a partial query, of what has been read. */
  async orderFor(options: QueryOptions): Promise<Order> {
    this.closing.signal.throwIfAborted();
    if (this.state.get().phase === 'loading') {
      if (options.partial) await this.enqueue(() => this.draft());
      else await Promise.all(this.logs.map((log) => log.count({ filter: EVERYTHING }, { signal: options.signal })));
    }
    if (!options.partial) await this.ready;
    await this.updating;
    options.signal?.throwIfAborted();
    const { phase, error } = this.state.get();
    if (phase === 'failed') throw new Error(error);
    return this.order;
  }

  /** Settles when the state tells of every record that the parts have read. */
  async settled(): Promise<void> {
    do await this.updating;
    while (this.updateWaits);
  }

  close(): void {
    this.closing.abort(new Error('The log was closed.'));
    for (const unsubscribe of this.unsubscribe) unsubscribe();
  }

  private states(): LogState[] {
    return this.logs.map((log) => log.state.get());
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    const done = this.updating.then(work);
    this.updating = done.catch((error: unknown) => this.fail(error));
    return done;
  }

  private fail(error: unknown): void {
    if (this.closing.signal.aborted) return;
    const message = error instanceof Error ? error.message : String(error);
    this.published.set({ ...this.state.get(), phase: 'failed', error: message });
  }

  private onChange(): void {
    const state = this.state.get();
    if (state.phase === 'loading') {
      const merged = mergeStates(this.states());
      this.published.set({ ...state, ...merged, revision: state.revision + Number(merged.records > state.records) });
    }
    if (state.phase !== 'ready' || this.updateWaits) return;
    this.updateWaits = true;
    void this.enqueue(() => {
      this.updateWaits = false;
      return this.update(false);
    });
  }

  /** While loading, the order is made afresh only when the records have doubled, which keeps the total work linear. */
  private async draft(): Promise<void> {
    const { phase, records } = this.state.get();
    if (phase !== 'loading' || (this.order.length > 0 && records <= 2 * totalOf(this.order))) return;
    const hadRecords = totalOf(this.order) > 0;
    this.order = await this.extended([], this.states());
    if (hadRecords) this.published.set({ ...this.state.get(), generation: this.state.get().generation + 1 });
  }

  private async update(afresh: boolean): Promise<void> {
    const states = this.states();
    const failed = states.find(({ phase }) => phase === 'failed');
    if (failed) throw new Error(failed.error);
    const generations = states.map(({ generation }) => generation).join();
    const restarts = afresh || generations !== this.generations;
    const before = totalOf(this.order);
    this.order = await this.extended(restarts ? [] : this.order, states);
    this.generations = generations;
    const { revision, generation } = this.state.get();
    this.published.set({
      ...mergeStates(states),
      phase: 'ready',
      revision: revision + Number(restarts || totalOf(this.order) > before),
      generation: generation + Number(restarts && before > 0),
    });
    if (this.states().some((state, part) => state !== states[part])) this.onChange();
  }

  private async extended(order: Order, states: LogState[]): Promise<Order> {
    const { signal } = this.closing;
    const added = this.logs.map(async (log, part) => {
      const [first, last] = [order[part]?.length ?? 0, states[part]!.records - 1];
      if (last < first) return new Float64Array();
      const filter = { kind: 'indexes', first, last } as const;
      return (await log.columns({ filter, fields: [] }, { partial: true, signal })).timesMs;
    });
    return extendOrder(order, await Promise.all(added), pacer(signal));
  }
}
