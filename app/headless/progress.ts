// The line on standard error that says how far slow work has got. It shows only on a terminal.
import type { Log, QueryOptions } from '../log/log.ts';

const TICK_MS = 400;
const CLEAR_LINE = '\r\x1b[K';

let timer: NodeJS.Timeout | undefined;
let isShown = false;

/** Keeps the line up to date, in the place of any other, until `stopProgress`. */
export function showProgress(describe: () => string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  clearInterval(timer);
  timer = setInterval(() => {
    process.stderr.write(CLEAR_LINE + describe());
    isShown = true;
  }, TICK_MS).unref();
}

/** Makes room for other text. The line comes back below it. */
export function clearProgress(): void {
  if (isShown) process.stderr.write(CLEAR_LINE);
  isShown = false;
}

export function stopProgress(): void {
  clearInterval(timer);
  clearProgress();
}

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6)} MB`;

/** Shows the reading of the logs, and then the work of the queries that are given the returned options. */
export function showProgressOf(...logs: Log[]): QueryOptions {
  if (!process.stderr.isTTY) return {};
  const startMs = performance.now();
  let share = 0;
  showProgress(() => {
    const seconds = `${Math.floor((performance.now() - startMs) / 1000)} s`;
    const reading = logs.map((log) => log.state.get()).find(({ phase }) => phase === 'loading');
    if (!reading) return share > 0 && share < 1 ? `Working ${percent(share)}, ${seconds}` : `Working, ${seconds}`;
    const { readBytes, totalBytes } = reading;
    // The size of a log of several files grows as each is opened.
    if (readBytes >= totalBytes) return `Opening, ${seconds}`;
    return `Reading ${percent(readBytes / totalBytes)} of ${megabytes(totalBytes)}, ${seconds}`;
  });
  return { onProgress: (done) => (share = done) };
}

function percent(share: number): string {
  return `${Math.floor(100 * share)}%`;
}
