// The conversation that the panel shows, as atoms that stay the same when another one is opened.
import { atom, type ReadableAtom } from 'nanostores';
import type { Approvals } from './calls/approvals.ts';
import { newConversation } from './conversation/saved.ts';
import type { Setup } from './conversation/setup.ts';
import { type Event, type State, stateFrom } from './conversation/state.ts';
import type { Entry } from './transcript/entry.ts';
import { createInApp, type InAppParts } from './in-app/in-app.ts';
import { createJudge, type JudgeParts } from './calls/judge.ts';
import { createOwnership, type Elsewhere, hostedDriver, type Ownership } from './ownership.ts';
import { createRiskWatch } from './calls/risk-watch.ts';
import { createRunner, type Runner } from './runner.ts';
import { loadTranscript, type Transcript } from './transcript/transcript-store.ts';
import { createVerbRuns } from './calls/verb-runs.ts';
import type { Verdicts } from './calls/verdicts.ts';

const SHOWN_ENTRIES = 500;

export interface ChatParts extends JudgeParts, Pick<InAppParts, 'settings'>, Pick<Verdicts, 'loadAnalyst'> {
  approvals: Approvals;
  restart(this: void, setup: Setup): Promise<void>;
}

export interface Chats {
  readonly state: ReadableAtom<State>;
  readonly elsewhere: ReadableAtom<Elsewhere>;
  /** The latest entries. */
  readonly shown: ReadableAtom<readonly Entry[]>;
  all(): readonly Entry[];
  showEarlier(this: void): void;
  /** Does nothing while the conversation is open elsewhere. */
  dispatch(event: Event): void;
  claim(takeOver?: boolean): Promise<boolean>;
  release(): Promise<void>;
  /** Stops the process or the answer, and resolves when it is gone. `why` completes "… was stopped because …". */
  end(why: string): Promise<void>;
  /** Ends what runs, and shows a stored conversation or, without an id, a new one. */
  open(id: string | undefined, why: string): Promise<void>;
  close(): Promise<void>;
}

interface Chat {
  runner: Runner;
  ownership: Ownership;
  close(): Promise<void>;
}

export const isBusy = ({ process, turn }: State): boolean => process !== 'none' || turn !== null;

const blank = (): Transcript => ({ saved: newConversation(crypto.randomUUID()), entries: [] });

function when(state: ReadableAtom<State>, holds: (state: State) => boolean): Promise<void> {
  return new Promise((resolve) => {
    if (holds(state.get())) return resolve();
    const stop = state.listen((now) => {
      if (!holds(now)) return;
      stop();
      resolve();
    });
  });
}

export function createChats(parts: ChatParts, first: Transcript = blank()): Chats {
  const { workspace, loadDispatcher, settings, approvals, restart } = parts;
  const { link, store } = workspace;
  const state = atom(stateFrom(first.saved));
  const elsewhere = atom<Elsewhere>(null);
  const shown = atom<readonly Entry[]>([]);
  let shownCount = SHOWN_ENTRIES;
  let chat = begin(first);
  let switches: Promise<unknown> = Promise.resolve();

  function begin(transcript: Transcript): Chat {
    const watch = createRiskWatch(workspace, parts.loadAnalyst);
    const judge = createJudge(parts, watch);
    const hosted = hostedDriver(link, transcript.saved.id);
    const runner: Runner = createRunner(transcript, {
      store,
      judge,
      restart,
      loadDispatcher,
      verbs: createVerbRuns(parts, judge),
      driver: ({ engine }) => (engine === 'in-app' ? inApp : hosted),
    });
    const inApp = createInApp({ link, loadDispatcher, settings }, runner);
    const ownership = createOwnership(link, store, runner, inApp);
    shownCount = SHOWN_ENTRIES;
    const stops = [
      runner.written.subscribe(() => shown.set(runner.entries.slice(-shownCount))),
      runner.state.subscribe((now) => state.set(now)),
      ownership.elsewhere.subscribe((now) => elsewhere.set(now)),
      approvals.serve(runner),
    ];
    return {
      runner,
      ownership,
      async close() {
        for (const stop of stops) stop();
        ownership.close();
        watch.close();
        runner.close();
        await Promise.all([inApp.stop(), runner.flushed()]);
      },
    };
  }

  const dispatch = (event: Event): void => chat.runner.dispatch(event);

  async function end(why: string, leaving = false): Promise<void> {
    dispatch({ kind: 'end', why, leaving });
    await when(chat.runner.state, (now) => !isBusy(now) || !now.attached);
  }

  async function switchTo(id: string | undefined, why: string): Promise<void> {
    const transcript = id === undefined ? blank() : await loadTranscript(store, id);
    if (!transcript) throw new Error('That conversation has been deleted.');
    if (chat.runner.state.get().attached) await end(why, true);
    await chat.ownership.release();
    await chat.close();
    chat = begin(transcript);
  }

  return {
    state,
    elsewhere,
    shown,
    dispatch,
    end,
    all: () => chat.runner.entries,
    showEarlier() {
      shownCount += SHOWN_ENTRIES;
      shown.set(chat.runner.entries.slice(-shownCount));
    },
    claim: (takeOver) => chat.ownership.claim(takeOver),
    release: () => chat.ownership.release(),
    open(id, why) {
      const switched = switches.then(() => (id === state.get().id ? undefined : switchTo(id, why)));
      switches = switched.catch(() => {});
      return switched;
    },
    close: () => chat.close(),
  };
}
