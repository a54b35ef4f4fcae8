import { type Accessor, batch, createEffect, createMemo, createSignal, on, onCleanup } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import type { QueryOptions } from '../../log/log.ts';
import { showCaveats } from '../cluster/caveats.ts';
import { awaitedByPictures, veil } from '../pointing/veil.ts';

/** A refresh waits this many times as long as the last run took, so that reading the log keeps most of the workers. */
const REST_FACTOR = 4;
const SHORTEST_REST_MS = 100;
const LONGEST_REST_MS = 2000;

/** The `error` of a query that the user has cancelled. */
export const CANCELLED = 'It was cancelled.';

export type Running = Required<Pick<QueryOptions, 'signal' | 'onProgress' | 'onCaveat'>> & Pick<QueryOptions, 'mask'>;

export interface Query<Value> {
  /** The latest answer. It stays while the next is awaited, and goes when that fails. */
  value: Accessor<Value | undefined>;
  error: Accessor<string | undefined>;
  /** Whether `value` answers an earlier question. A refresh does not count. */
  pending: Accessor<boolean>;
  progress: Accessor<number>;
  elapsedMs: Accessor<number>;
  cancel(): void;
  /** Asks again after a failure or a cancellation. */
  retry(): void;
}

/**
 * Asks again, cancelling the last run, whenever something that `ask` reads before its first `await` changes. `ask`
 * returns undefined to ask nothing. A change of `refresh` asks again too, but lets the last run finish first.
 */
export function createQuery<Value>(
  ask: (running: Running) => Promise<Value> | undefined,
  refresh?: Accessor<unknown>,
): Query<Value> {
  const [value, setValue] = createSignal<Value>();
  const [error, setError] = createSignal<string>();
  const [pending, setPending] = createSignal(true);
  const [progress, setProgress] = createSignal(0);
  const [elapsedMs, setElapsedMs] = createSignal(0);
  const [caveats, setCaveats] = createSignal<string[]>([]);
  const [round, setRound] = createSignal(0);
  const [retries, setRetries] = createSignal(0);
  let controller = new AbortController();
  let isBusy = false;
  let isStale = false;

  function refreshIfIdle(): void {
    if (isStale && !isBusy) setRound((last) => last + 1);
  }

  function settle(answer: Value | undefined, failure?: string, heard: string[] = []): void {
    batch(() => {
      setCaveats(heard);
      setValue(() => answer);
      setError(failure);
      setPending(false);
    });
  }

  async function run({ signal }: AbortController): Promise<void> {
    const startMs = performance.now();
    [isBusy, isStale] = [true, false];
    try {
      const heard: string[] = [];
      const answer = await ask({
        signal,
        mask: veil(),
        onProgress: (share) => signal.aborted || setProgress(share),
        onCaveat: (caveat) => heard.push(caveat),
      });
      if (signal.aborted) return;
      setElapsedMs(performance.now() - startMs);
      settle(answer, undefined, heard);
    } catch (cause) {
      if (!signal.aborted) settle(undefined, describeFailure(cause).message);
    }
    const restMs = Math.min(LONGEST_REST_MS, Math.max(SHORTEST_REST_MS, REST_FACTOR * (performance.now() - startMs)));
    setTimeout(() => {
      if (signal.aborted) return;
      isBusy = false;
      refreshIfIdle();
    }, restMs);
  }

  createEffect((lastRound) => {
    retries();
    if (round() === lastRound) {
      setPending(true);
      setProgress(0);
    }
    void run((controller = new AbortController()));
    onCleanup(() => controller.abort());
    return round();
  }, 0);

  if (refresh) {
    const markStale = (): void => {
      isStale = true;
      refreshIfIdle();
    };
    createEffect(on(createMemo(refresh), markStale, { defer: true }));
  }

  awaitedByPictures(pending);
  showCaveats(caveats);

  function cancel(): void {
    controller.abort();
    isBusy = true;
    settle(undefined, CANCELLED);
  }

  return { value, error, pending, progress, elapsedMs, cancel, retry: () => setRetries((count) => count + 1) };
}
