// Feeds events to the state machine, stores what each step wrote, and then carries out its effects in order.
import { atom, type ReadableAtom } from 'nanostores';
import { describeFailure } from '../../protocol/failure.ts';
import type { Store } from '../store/store.ts';
import type { Dispatcher } from '../verbs/dispatcher.ts';
import type { Setup } from './conversation/setup.ts';
import { type Effect, type Event, type State, stateFrom } from './conversation/state.ts';
import { step } from './conversation/step.ts';
import type { Driver } from './driver.ts';
import type { Entry } from './transcript/entry.ts';
import type { Judge } from './calls/judge.ts';
import { needsSaving, saveStep, type Transcript } from './transcript/transcript-store.ts';
import type { VerbRuns } from './calls/verb-runs.ts';

export interface Runner {
  readonly state: ReadableAtom<State>;
  /** All of them, changed in place. `written` gives the latest step's. */
  readonly entries: readonly Entry[];
  readonly written: ReadableAtom<readonly Entry[]>;
  /** Set while another window owns the conversation. Events are then ignored, so that nothing is written over its work. */
  readOnly: boolean;
  /** `at` is when it happened, if that was not now. */
  dispatch(event: Event, at?: number): void;
  /** Takes what another window has stored in place of what it holds. */
  adopt(transcript: Transcript): void;
  /** Resolves when everything so far is stored and its effects have begun. */
  flushed(): Promise<void>;
  /** From now on it stores and does nothing. */
  close(): void;
}

export interface RunnerParts {
  store: Store;
  loadDispatcher(this: void): Promise<Dispatcher>;
  driver(state: State): Driver;
  judge: Judge;
  verbs: VerbRuns;
  restart(setup: Setup): Promise<void>;
}

export function createRunner(transcript: Transcript, parts: RunnerParts): Runner {
  const { store, loadDispatcher, judge, verbs } = parts;
  const state = atom(stateFrom(transcript.saved));
  const entries = [...transcript.entries];
  const written = atom<readonly Entry[]>([]);
  let queue = Promise.resolve();
  let closed = false;
  let unsavedIds = transcript.unsavedIds ?? [];

  /** The store shows its own problem, and a full disk must not keep Stop or a denial from the process. */
  async function save(saved: State, latest: Entry[]): Promise<void> {
    const ids = [...new Set([...unsavedIds, ...latest.map(({ id }) => id)])];
    unsavedIds = [];
    await saveStep(
      store,
      saved,
      ids.flatMap((id) => entries[id] ?? []),
    ).catch(() => unsavedIds.push(...ids));
  }

  function dispatch(event: Event, at = Date.now()): void {
    if (closed || runner.readOnly) return;
    const before = state.get();
    const next = step(before, event, at);
    const changed = next.entries.length > 0 || needsSaving(before, next.state);
    for (const entry of next.entries) entries[entry.id] = entry;
    const saving = changed && save(next.state, next.entries);
    queue = queue.then(async () => {
      await saving;
      for (const effect of next.effects) {
        // What is lost with the connection is done again on attaching.
        if (!closed) perform(effect).catch(() => {});
      }
    });
    state.set(next.state);
    if (next.entries.length > 0) written.set(next.entries);
  }

  async function perform(effect: Effect): Promise<unknown> {
    const driver = parts.driver(state.get());
    switch (effect.kind) {
      case 'send':
        return driver.send(effect.messageId, effect.outgoing).catch((error: unknown) => {
          const { code, message } = describeFailure(error);
          if (code !== 'away') dispatch({ kind: 'sendFailed', messageId: effect.messageId, message });
        });
      case 'stop':
        return driver.stop();
      case 'end':
        return driver.end();
      case 'restart':
        return parts.restart(effect.setup);
      case 'judge': {
        const ruling = await judge.check(effect.check, effect.reviewed, runner);
        return dispatch({ kind: 'ruled', requestId: effect.check.requestId, ruling });
      }
      case 'showing': {
        const countdown = await driver.showing(effect.requestId);
        return countdown && dispatch({ kind: 'countdown', promptId: effect.promptId, ...countdown });
      }
      case 'decide': {
        const { requestId, decision, message } = effect;
        const accepted = await driver.decide(requestId, decision, message);
        return accepted && decision === 'allow' && dispatch({ kind: 'accepted', requestId });
      }
      case 'grant':
        return (await loadDispatcher()).grants.add(effect.call);
      case 'dropGrants':
        return (await loadDispatcher()).grants.endTurn(effect.turn);
      case 'run':
        return verbs.run(effect, runner);
      case 'proceed':
        return verbs.proceed(effect.requestId);
      case 'abort':
        return verbs.abort(effect.requestId);
      case 'answer':
        // A result that cannot be sent must still end its call.
        return driver.answer(effect.requestId, effect.result).catch((error: unknown) => {
          const { code, message } = describeFailure(error);
          return code !== 'away' && driver.decide(effect.requestId, 'deny', message);
        });
    }
  }

  const abortVerbs = (): void => state.get().requests.forEach(({ held }) => verbs.abort(held.requestId));

  const runner: Runner = {
    state,
    entries,
    written,
    readOnly: false,
    dispatch,
    adopt(stored) {
      abortVerbs();
      const unfinished = new Set(state.get().calls.map(({ id }) => id));
      for (const entry of stored.entries) if (unfinished.has(entry.id) || !entries[entry.id]) entries[entry.id] = entry;
      unsavedIds = stored.unsavedIds ?? [];
      state.set(stateFrom(stored.saved));
      written.set([]);
    },
    flushed: () => queue,
    close() {
      closed = true;
      abortVerbs();
    },
  };
  return runner;
}
