import { atom, type ReadableAtom } from 'nanostores';
import type { Log } from '../log/log.ts';
import { type LogRequest, nameOf } from './log-request.ts';

export interface OpenedLog {
  log: Log;
  /** The same whenever these files are opened, so that flags and undo can tell their log from another. */
  id: string;
  name: string;
  /** The zone in which times that state none are read, in the log and in filters. */
  zone: string;
  request: LogRequest;
}

/** A place for one open log. */
export interface LogSlot {
  readonly current: ReadableAtom<OpenedLog | null>;
  /** A log that has no records to show yet, as while it is being unpacked. */
  readonly opening: ReadableAtom<OpenedLog | null>;
  /** Why the latest log that was `opening` did not open, for whoever had stopped waiting for it. */
  readonly failure: ReadableAtom<string | null>;
  /**
   * Resolves once the log has taken the slot, which may be before all of it is read. A log that fails before then
   * leaves the current one open.
   */
  open(request: LogRequest): Promise<OpenedLog>;
  /** Cancels the log that is opening and keeps the current one. */
  cancel(): void;
  close(): Promise<void>;
  /** The current log, or an error that says how to open one. */
  require(): OpenedLog;
}

export type StartLog = (request: LogRequest) => Promise<Omit<OpenedLog, 'name'>>;

export function createLogSlot(start: StartLog, whenEmpty: string): LogSlot {
  const current = atom<OpenedLog | null>(null);
  const opening = atom<OpenedLog | null>(null);
  const failure = atom<string | null>(null);
  let attempt = new AbortController();

  function cancel(): void {
    attempt.abort(new DOMException('Opening the log was cancelled.', 'AbortError'));
    opening.set(null);
    failure.set(null);
  }

  async function replaceWith(next: OpenedLog | null): Promise<void> {
    const previous = current.get();
    current.set(next);
    await previous?.log.close();
  }

  async function open(request: LogRequest): Promise<OpenedLog> {
    cancel();
    const { signal } = (attempt = new AbortController());
    const opened = { ...(await start(request)), name: nameOf(request) };
    try {
      signal.throwIfAborted();
      opening.set(opened);
      await hasSomethingToShow(opened.log, signal);
      signal.throwIfAborted();
    } catch (error) {
      if (!signal.aborted) failure.set((error as Error).message);
      await opened.log.close();
      throw error;
    } finally {
      if (opening.get() === opened) opening.set(null);
    }
    void replaceWith(opened);
    return opened;
  }

  return {
    current,
    opening,
    failure,
    open,
    cancel,
    close() {
      cancel();
      return replaceWith(null);
    },
    require() {
      const opened = current.get();
      if (!opened) throw new Error(whenEmpty);
      return opened;
    },
  };
}

async function hasSomethingToShow(log: Log, signal: AbortSignal): Promise<void> {
  const stops: (() => void)[] = [];
  const hasRecords = new Promise<void>((resolve) => {
    signal.addEventListener('abort', () => resolve());
    stops.push(log.state.subscribe(({ records }) => records > 0 && resolve()));
  });
  await Promise.race([log.ready, hasRecords]).finally(() => stops.forEach((stop) => stop()));
}
