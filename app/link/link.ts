import { atom, type ReadableAtom } from 'nanostores';
import { failureBody } from '../../protocol/failure-body.ts';
import { FAILURE_HEADER, Failure } from '../../protocol/failure.ts';
import type { EventData, EventName, LocalHelper } from '../../protocol/messages.ts';
import type { Welcome } from '../../protocol/pairing.ts';
import { helperAway, openChannel, type Request } from './channel.ts';

export type RefusalReason =
  /** This browser has no token, or it was revoked: run `inquest` for a launch URL. */
  | 'unpaired'
  /** What answers on the port is not the helper that this browser was paired with. */
  | 'identity'
  | 'version'
  /** The helper's publisher changed; `acceptSigner` goes on. */
  | 'signer';

export type LinkState =
  | { status: 'connecting' }
  /** `signer` is the publisher's public key, or null for a local build. */
  | { status: 'connected'; helper: Welcome; signer: string | null }
  | { status: 'away' }
  | { status: 'refused'; reason: RefusalReason; message: string };

/** Where a granted file's bytes are, as plain data that can be sent to a worker. */
export type FileAddress =
  | { kind: 'path'; path: string }
  | { kind: 'url'; url: string; headers: Record<string, string> };

/** The typed client of the helper. Whatever fails rejects with a `Failure`, whose message is for the user. */
export interface Link {
  /** Each connection, the first and every later one, sets a new `connected` value. */
  state: ReadableAtom<LinkState>;
  /** Waits while the link is `connecting`; fails at once with `away` when there is no helper. */
  request: Request;
  /** Returns the function that stops listening. */
  on<E extends EventName>(name: E, listener: (data: EventData<E>) => void): () => void;
  /** An HTTP request to one of the helper's routes. */
  fetch(route: string, init?: RequestInit): Promise<Response>;
  address(realPath: string): FileAddress;
  close(): Promise<void>;
}

export function createListeners(): Pick<Link, 'on'> & { emit: (name: EventName, data: unknown) => void } {
  const listeners = new Set<{ name: EventName; listener: (data: never) => void }>();
  return {
    on(name, listener) {
      const entry = { name, listener };
      listeners.add(entry);
      return () => listeners.delete(entry);
    },
    emit(name, data) {
      for (const entry of listeners) if (entry.name === name) entry.listener(data as never);
    },
  };
}

export async function throwIfRefused(response: Response): Promise<Response> {
  if (!response.headers.has(FAILURE_HEADER)) return response;
  const { code, message } = failureBody.parse(await response.json());
  throw new Failure(code, message);
}

/** What the helper says of itself: home, folders, policy. Waits while the link is connecting. */
export async function helperOf(link: Link): Promise<Welcome> {
  const state = link.state.get();
  if (state.status === 'connected') return state.helper;
  if (state.status === 'connecting') return link.request('welcome', {});
  throw helperAway();
}

/** Scripted mode's link. Close it before exiting. */
export async function createLocalLink(helper: LocalHelper): Promise<Link> {
  const { on, emit } = createListeners();
  const channel = openChannel((receiver) => helper.connect(receiver), emit);
  const state = atom<LinkState>({ status: 'connected', helper: await channel.request('welcome', {}), signer: null });
  void channel.closed.then(() => state.set({ status: 'away' }));
  return {
    state,
    request: channel.request,
    on,
    fetch: async (route, init) => throwIfRefused(await helper.fetch(route, init)),
    address: (path) => ({ kind: 'path', path }),
    async close() {
      await helper.close();
      channel.close();
    },
  };
}
