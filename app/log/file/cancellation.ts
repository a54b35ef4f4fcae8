const ENDED = new Error('The work is no longer needed.');

/**
 * The life of one piece of work, which ends with any of its parents. Unlike an `AbortSignal` it is cheap enough to make
 * for each segment, and takes any number of listeners without a warning.
 */
export class Cancellation {
  reason: unknown;
  ended = false;
  private readonly listeners = new Set<() => void>();

  constructor(parent?: Cancellation, signal?: AbortSignal) {
    for (const each of [parent, signal && standingFor(signal)]) {
      if (each) this.onEnd(each.onEnd(() => this.end(each.reason)));
    }
  }

  end(reason: unknown = ENDED): void {
    if (this.ended) return;
    this.ended = true;
    this.reason = reason;
    for (const listener of this.listeners) listener();
    this.listeners.clear();
  }

  /** Returns a function that takes the listener off again. */
  onEnd(listener: () => void): () => void {
    if (this.ended) listener();
    else this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  throwIfEnded(): void {
    if (this.ended) throw this.reason;
  }

  /** Settles like the promise, or rejects as soon as this ends. */
  race<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const release = this.onEnd(() => reject(this.reason));
      void promise.then(resolve, reject).finally(release);
    });
  }
}

const bySignal = new WeakMap<AbortSignal, Cancellation>();

/** However many queries share a signal, it gets one listener. */
function standingFor(signal: AbortSignal): Cancellation {
  const known = bySignal.get(signal);
  if (known) return known;
  const life = new Cancellation();
  if (signal.aborted) life.end(signal.reason);
  signal.addEventListener('abort', () => life.end(signal.reason), { once: true });
  bySignal.set(signal, life);
  return life;
}
