import { atom, type ReadableAtom } from 'nanostores';
import { Failure, describeFailure } from '../../protocol/failure.ts';
import { bytesRoute } from '../../protocol/files.ts';
import { SOCKET_ROUTE } from '../../protocol/messages.ts';
import type { Launch } from '../../protocol/pairing.ts';
import { helperAway, openChannel, type Channel, type Connect } from './channel.ts';
import { createListeners, throwIfRefused, type Link, type LinkState } from './link.ts';
import { pair, type Attempt, type PairingOptions } from './pairing.ts';

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
/** A helper that was suspended in its terminal accepts the connection and never answers. */
const PATIENCE_MS = 10_000;

export interface WindowLinkOptions extends PairingOptions {
  /** From the launch URL: `#code=…`. */
  code?: string;
  connect: Connect;
  fetch: typeof fetch;
}

export interface WindowLink extends Link {
  /** What the command line asked this window to open. It is set before the state becomes `connected`. */
  launch: ReadableAtom<Launch | undefined>;
  /** Connects again with a launch code that arrived after the page loaded. */
  redeem(code: string): void;
  acceptSigner(): void;
}

export function overWebSocket(origin: string): Connect {
  return (receiver) => {
    const socket = new WebSocket(origin.replace(/^http/, 'ws') + SOCKET_ROUTE);
    const opened = new Promise((resolve) => socket.addEventListener('open', resolve));
    socket.addEventListener('message', (event: MessageEvent<string>) => receiver.onMessage(event.data));
    socket.addEventListener('close', () => receiver.onClose());
    return {
      send: (text) => void opened.then(() => socket.readyState === socket.OPEN && socket.send(text)),
      close: () => socket.close(),
    };
  };
}

/** A link that pairs, and keeps reconnecting until it is closed. */
export function createWindowLink(options: WindowLinkOptions): WindowLink {
  const state = atom<LinkState>({ status: 'connecting' });
  const launch = atom<Launch | undefined>();
  const { on, emit } = createListeners();
  const attempt: Attempt = { pageId: crypto.randomUUID(), code: options.code, acceptSigner: false };
  let channel: Channel;
  let authorization = '';
  let retryMs = FIRST_RETRY_MS;
  let closed = false;

  async function enter(): Promise<LinkState> {
    const { code } = attempt;
    const outcome = await pair(channel, options, attempt);
    if (outcome.status === 'refused') return outcome;
    if (attempt.code === code) attempt.code = undefined;
    attempt.acceptSigner = false;
    authorization = `Bearer ${outcome.token}`;
    retryMs = FIRST_RETRY_MS;
    const helper = await channel.request('welcome', {});
    if (outcome.launch) launch.set(outcome.launch);
    return { status: 'connected', helper, signer: outcome.signer };
  }

  function show(next: LinkState): void {
    if (JSON.stringify(next) !== JSON.stringify(state.get())) state.set(next);
  }

  async function stayConnected(): Promise<void> {
    while (!closed) {
      channel = openChannel(options.connect, emit);
      const impatient = setTimeout(() => show({ status: 'away' }), PATIENCE_MS);
      const next = await enter().catch((error: unknown): LinkState => {
        const { code, message } = describeFailure(error);
        return code === 'away' ? { status: 'away' } : { status: 'refused', reason: 'unpaired', message };
      });
      clearTimeout(impatient);
      show(next);
      if (next.status === 'connected') {
        await channel.closed;
        show({ status: attempt.code ? 'connecting' : 'away' });
      } else channel.close();
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      retryMs = Math.min(retryMs * 2, LONGEST_RETRY_MS);
    }
  }

  async function whenConnected(): Promise<void> {
    if (state.get().status === 'connecting') {
      await new Promise<void>((resolve) => {
        const stop = state.listen(() => {
          stop();
          resolve();
        });
      });
    }
    const now = state.get();
    if (now.status === 'refused') throw new Failure('away', now.message);
    if (now.status !== 'connected') throw helperAway();
  }

  void stayConnected();
  return {
    state,
    launch,
    on,
    async request(method, params) {
      await whenConnected();
      return channel.request(method, params);
    },
    async fetch(route, init) {
      await whenConnected();
      const headers = new Headers(init?.headers);
      headers.set('authorization', authorization);
      // A browser's fetch refuses to be called as a method of another object.
      const send = options.fetch;
      return throwIfRefused(await send(options.origin + route, { ...init, headers }));
    },
    address: (path) => ({
      kind: 'url',
      url: options.origin + bytesRoute(path),
      headers: { authorization },
    }),
    redeem(code) {
      attempt.code = code;
      channel.close();
    },
    acceptSigner() {
      attempt.acceptSigner = true;
    },
    close() {
      closed = true;
      channel.close();
      return channel.closed;
    },
  };
}
