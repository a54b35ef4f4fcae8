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
    if (signal?.aborted) this.end(signal.reason);
    if (parent) this.onEnd(parent.onEnd(() => this.end(parent.reason)));
    if (!signal) return;
    const abort = (): void => this.end(signal.reason);
    signal.addEventListener('abort', abort);
    this.onEnd(() => signal.removeEventListener('abort', abort));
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
