export type Pace = () => Promise<void>;

const SLICE_MS = 15;

/**
 * Lets long work share its thread. Await the result between steps: it gives way to other tasks once a slice of time is
 * used up, and throws when the signal has been aborted.
 */
export function pacer(signal?: AbortSignal): Pace {
  let resumedAt = performance.now();
  return async () => {
    if (performance.now() - resumedAt >= SLICE_MS) {
      await nextTask();
      resumedAt = performance.now();
    }
    signal?.throwIfAborted();
  };
}

/** A message rather than a timer, which a browser delays by up to a minute in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

const STEP = 65_536;

/** Calls `work` on consecutive ranges that together cover 0 up to `length`, pacing between them. */
export async function inSteps(length: number, pace: Pace, work: (from: number, to: number) => void): Promise<void> {
  for (let from = 0; from < length; from += STEP) {
    await pace();
    work(from, Math.min(length, from + STEP));
  }
}
