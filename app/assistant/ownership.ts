// A conversation has one owner, which alone hears its process, answers its requests and writes its transcript.
import { atom, type ReadableAtom } from 'nanostores';
import type { ClaudeEvent } from '../../protocol/claude-events.ts';
import type { Link } from '../link/link.ts';
import type { Store } from '../store/store.ts';
import { savedSchema } from './conversation/saved.ts';
import type { Held } from './conversation/state.ts';
import type { Driver } from './driver.ts';
import type { InApp } from './in-app/in-app.ts';
import type { Runner } from './runner.ts';
import { loadTranscript } from './transcript/transcript-store.ts';

export type Elsewhere = 'window' | 'script' | null;

export const OPEN_ELSEWHERE = {
  window: 'This conversation is open in another window. You can read it here.',
  script: 'Another `inquest ask` has this conversation open. Wait until it ends.',
};

export interface Ownership {
  readonly elsewhere: ReadableAtom<Elsewhere>;
  /** Whether this window then owns it. Rejects when the helper is away. */
  claim(takeOver?: boolean): Promise<boolean>;
  /** Ends the process, and leaves the conversation to another window. */
  release(): Promise<void>;
  close(): void;
}

export function hostedDriver(link: Link, conversation: string): Driver {
  return {
    send: (messageId, outgoing) => link.request('claude.send', { conversation, messageId, ...outgoing }),
    stop: () => link.request('claude.stop', { conversation }),
    end: () => link.request('claude.end', { conversation }),
    showing: (requestId) => link.request('claude.showing', { conversation, requestId }),
    decide: async (requestId, decision, message) =>
      (await link.request('claude.decide', { conversation, requestId, decision, message })).accepted,
    answer: (requestId, result) => link.request('claude.answer', { conversation, requestId, result }),
  };
}

const isHeld = (body: ClaudeEvent['body']): body is Held => body.type === 'check' || body.type === 'verb';

export function createOwnership(link: Link, store: Store, runner: Runner, inApp: InApp): Ownership {
  const { id: conversation, engine, entryCount, process } = runner.state.get();
  const elsewhere = atom<Elsewhere>(null);
  /** Events that arrive while a claim is being answered, which follow those in the answer. */
  let early: ClaudeEvent[] | undefined;
  let claims: Promise<unknown> = Promise.resolve();
  /** A chat with nothing in it is not claimed until it is used, and one that can only be read never is. */
  let wanted = (entryCount > 0 || process !== 'none') && engine !== 'external' && engine !== 'imported';

  const hear = ({ seq, at, body }: ClaudeEvent): void => runner.dispatch({ kind: 'heard', seq, body }, at);

  function setElsewhere(owner: Elsewhere): void {
    runner.readOnly = owner !== null;
    elsewhere.set(owner);
  }

  async function catchUpWithStore(): Promise<void> {
    await runner.flushed();
    const stored = savedSchema.safeParse(await store.get('conversations', conversation)).data;
    const isAhead = (): boolean => {
      const mine = runner.state.get();
      return stored !== undefined && (stored.seq > mine.seq || stored.entryCount > mine.entryCount);
    };
    const transcript = isAhead() && (await loadTranscript(store, conversation));
    if (transcript && isAhead()) runner.adopt(transcript);
  }

  async function attach(takeOver: boolean): Promise<boolean> {
    if (runner.state.get().attached) return true;
    await catchUpWithStore();
    const connection = link.state.get();
    const heard: ClaudeEvent[] = (early = []);
    try {
      const claim = await link.request('conversation.claim', { conversation, after: runner.state.get().seq, takeOver });
      setElsewhere(claim.owned ? null : claim.by);
      if (!claim.owned) return false;
      if (takeOver) await catchUpWithStore();
      if (connection.status === 'connected' && link.state.get() !== connection) return false;
      claim.events.forEach(hear);
      const { session, answering } = claim;
      const waiting = [...claim.waiting.map(({ body }) => body).filter(isHeld), ...inApp.waiting()];
      runner.dispatch({ kind: 'attached', session, answering: answering || inApp.answering(), waiting });
      heard.forEach(hear);
      return true;
    } finally {
      early = undefined;
    }
  }

  function claim(takeOver = false): Promise<boolean> {
    wanted = true;
    const claimed = claims.then(() => attach(takeOver));
    claims = claimed.catch(() => {});
    return claimed;
  }

  function lose(): void {
    setElsewhere('window');
    runner.adopt({ saved: savedSchema.parse(runner.state.get()), entries: [] });
    void inApp.stop();
  }

  const stops = [
    link.on('claude', (event) => {
      if (event.conversation !== conversation) return;
      if (early) early.push(event);
      else if (runner.state.get().attached) hear(event);
    }),
    link.on('conversation.lost', (lost) => lost.conversation === conversation && lose()),
    link.state.subscribe(({ status }) => {
      runner.dispatch({ kind: 'detached' });
      // A window that only reads must not slip in while the owner reloads.
      if (status === 'connected' && wanted && elsewhere.get() === null) claim().catch(() => {});
    }),
    store.watch((table, key) => {
      if (table !== 'conversations' || key !== conversation || runner.state.get().attached) return;
      claims = claims.then(catchUpWithStore).catch(() => {});
    }),
  ];

  return {
    elsewhere,
    claim,
    async release() {
      await claims;
      wanted = false;
      if (!runner.state.get().attached) return;
      await link.request('conversation.release', { conversation }).catch(() => {});
      runner.dispatch({ kind: 'detached' });
    },
    close: () => stops.forEach((stop) => stop()),
  };
}
