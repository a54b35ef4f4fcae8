import { Failure } from '../../../protocol/failure.ts';

/** The waits before each further try of a request that a busy or absent server did not answer. */
const RETRY_WAITS_MS = [250, 1000, 2000];
const MAX_RETRY_AFTER_MS = 5000;
const RETRIED_STATUSES = [429, 502, 503, 504];
const ANSWER_TIMEOUT_MS = 120_000;
/** The others wait their turn, so that a thousand flags to find again do not fill the cluster's queues. */
const MOST_AT_ONCE = 6;
const REASON_CHARS = 400;

/** How both servers describe a failure. */
export interface Cause {
  type?: string;
  reason?: string;
  root_cause?: Cause[];
  caused_by?: Cause;
}

/** The server's own refusal. */
export class ClusterError extends Error {
  constructor(
    message: string,
    readonly status: number,
    /** The types of all its causes, such as `search_context_missing_exception`. */
    readonly types: string[],
    readonly headers?: Headers,
  ) {
    super(message);
  }
}

export interface Client {
  root: string;
  /** `path` is relative to the root. Aborting closes the connection, which cancels a search on the server. */
  request<Answer>(method: string, path: string, body?: object, signal?: AbortSignal): Promise<Answer>;
}

export function createClient(root: string, send: typeof fetch): Client {
  let running = 0;
  const waiting: (() => void)[] = [];

  async function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    if (running < MOST_AT_ONCE) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    return work().finally(() => {
      const next = waiting.shift();
      if (next) next();
      else running--;
    });
  }

  async function once(method: string, path: string, body?: object, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    const patience = new AbortController();
    const late = new Error(`${root} did not answer in ${ANSWER_TIMEOUT_MS / 1000} s. Narrow the time range.`);
    const timer = setTimeout(() => patience.abort(late), ANSWER_TIMEOUT_MS);
    const ended = signal ? AbortSignal.any([signal, patience.signal]) : patience.signal;
    try {
      const headers = { accept: 'application/json', ...(body && { 'content-type': 'application/json' }) };
      const response = await send(root + path, { method, headers, body: body && JSON.stringify(body), signal: ended });
      const text = await response.text().catch(() => {
        throw new Failure('failed', `The connection to ${root} was lost. Check the network, and try again.`);
      });
      const answer = parseAnswer(text);
      if (!response.ok) throw refusal(root, response, answer?.error);
      if (!answer) throw new Error(`${root} does not answer as OpenSearch or Elasticsearch does. Check the address.`);
      return answer;
    } catch (error) {
      throw ended.aborted ? ended.reason : error;
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    root,
    async request<Answer>(method: string, path: string, body?: object, signal?: AbortSignal) {
      for (let tried = 0; ; tried++) {
        try {
          return (await inTurn(() => once(method, path, body, signal))) as Answer;
        } catch (error) {
          const waitMs = RETRY_WAITS_MS[tried];
          if (waitMs === undefined || !isPassing(error)) throw error;
          const askedMs = error instanceof ClusterError ? 1000 * Number(error.headers?.get('retry-after')) : 0;
          await rest(Math.min(MAX_RETRY_AFTER_MS, Math.max(waitMs, askedMs || 0)), signal);
        }
      }
    },
  };
}

function isPassing(error: unknown): boolean {
  if (error instanceof Failure) return error.code === 'failed';
  return (
    error instanceof ClusterError &&
    RETRIED_STATUSES.includes(error.status) &&
    !error.types.includes('too_many_buckets_exception')
  );
}

/** Resolves early when the signal is aborted. */
export function rest(lengthMs: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(end, signal?.aborted ? 0 : lengthMs);
    signal?.addEventListener('abort', end);
    function end(): void {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
  });
}

/** A whole number that a double cannot hold, such as a 64-bit id, comes back as text. */
function parseAnswer(text: string): { error?: Cause | string } | undefined {
  const isLong = (token: string): boolean => /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));
  const exact = /[:,[]\s*-?\d{16}/.test(text)
    ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) => (isLong(token) ? `"${token}"` : token))
    : text;
  try {
    return JSON.parse(exact) as object;
  } catch {
    return undefined;
  }
}

export function causesOf(cause: Cause | undefined): Cause[] {
  return cause ? [...(cause.root_cause ?? []).flatMap(causesOf), ...causesOf(cause.caused_by), cause] : [];
}

export function reasonOf(cause: Cause | undefined): string {
  const [deepest] = causesOf(cause);
  return (deepest?.reason ?? deepest?.type ?? 'no reason given').slice(0, REASON_CHARS).replace(/\.$/, '');
}

function refusal(root: string, { status, headers }: Response, error: Cause | string | undefined): ClusterError {
  const cause = typeof error === 'string' ? { reason: error } : error;
  const reason = reasonOf(cause);
  const types = causesOf(cause).flatMap(({ type }) => type ?? []);
  const known: Record<number, string> = {
    401: `${root} needs a sign-in, or did not accept this one (401). Connect again from the window, or set INQUEST_CLUSTER_USER and INQUEST_CLUSTER_PASSWORD, INQUEST_CLUSTER_API_KEY or INQUEST_CLUSTER_TOKEN.`,
    403: `${root} does not let this sign-in do that (403): ${reason}. It needs to read the index and its mapping, and to open points in time.`,
    429: `${root} is too busy to answer (429): ${reason}. Wait, or narrow the time range.`,
  };
  const other = cause
    ? `${root} refused the request (${status}): ${reason}.`
    : `${root} answered with status ${status}. Check the address, and that the cluster is up.`;
  return new ClusterError(known[status] ?? other, status, types, headers);
}
