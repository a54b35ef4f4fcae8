import { isAnyQueryPending } from './veil.ts';

const LOOK_MS = 30;

interface Wait {
  signal?: AbortSignal;
  /** How long the page must have had nothing to wait for. */
  quietMs: number;
  limitMs: number;
  /** Ends the wait early. */
  until?: () => unknown;
}

/** Waits for the page to finish drawing what it was told to. False when the limit came first. */
export async function settle({ signal, quietMs, limitMs, until }: Wait): Promise<boolean> {
  const startMs = performance.now();
  // Looks are counted rather than timed, so that a busy machine's one long pause is not taken for quiet.
  for (let quietLooks = 0; !until?.() && quietLooks * LOOK_MS < quietMs;) {
    if (performance.now() - startMs > limitMs) return false;
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    signal?.throwIfAborted();
    const isBusy = isAnyQueryPending() || document.querySelector('.shell-main .loading-state') !== null;
    quietLooks = isBusy ? 0 : quietLooks + (document.hidden ? 10 : 1);
  }
  return true;
}
