// The atoms that the panel shows. Each changes only when its own content does, so streaming redraws nothing else.
import { atom, computed, type ReadableAtom } from 'nanostores';
import type { Workspace } from '../workspace/workspace.ts';
import type { Assistant } from './assistant.ts';
import type { Chats } from './chats.ts';
import { describeActivity } from './conversation/activity.ts';
import type { Setup } from './conversation/setup.ts';
import { describeHeader } from './header.ts';
import { type Questions, restartOffer } from './questions.ts';
import { type AssistantSettings, locksOf } from './settings.ts';
import { describeStatus } from './status.ts';

const TICK_MS = 1000;

export interface Views extends Pick<
  Assistant,
  'locks' | 'status' | 'header' | 'activity' | 'question' | 'streaming' | 'earlier'
> {
  close(this: void): void;
}

export interface ViewParts {
  workspace: Workspace;
  chats: Chats;
  questions: Questions;
  settings: ReadableAtom<AssistantSettings>;
  wanted: ReadableAtom<Setup | null>;
}

/** Keeps its value, and tells nobody, while a new one is equal to it. */
function steady<Value>(source: ReadableAtom<Value>): ReadableAtom<Value> {
  let kept: { value: Value; json: string } | undefined;
  return computed(source, (value) => {
    const json = JSON.stringify(value);
    if (kept?.json !== json) kept = { value, json };
    return kept.value;
  });
}

export function createViews({ workspace, chats, questions, settings, wanted }: ViewParts): Views {
  const { link } = workspace;
  const locks = steady(
    computed(link.state, (state) => locksOf(state.status === 'connected' ? state.helper.policy : undefined)),
  );
  const tick = atom(0);
  const activity = steady(computed([chats.state, tick], (state) => describeActivity(state, Date.now())));
  const offer = steady(
    computed(chats.state, ({ offer: made, setup, turn }) =>
      made?.status === 'asking' && setup ? restartOffer(setup, made.setup, turn !== null) : null,
    ),
  );

  let timer: ReturnType<typeof setInterval> | undefined;
  const stop = activity.subscribe((now) => {
    workspace.assistantActivity.set(now?.text ?? null);
    clearInterval(timer);
    if (now) timer = setInterval(() => tick.set(tick.get() + 1), TICK_MS);
  });

  return {
    locks,
    activity,
    status: steady(
      computed(
        [chats.state, settings, wanted, locks, link.state, chats.elsewhere],
        (state, { mode }, setup, locked, linked, elsewhere) =>
          describeStatus({ state, mode, wanted: setup, locks: locked, link: linked, elsewhere }),
      ),
    ),
    header: steady(computed([chats.state, settings, wanted], describeHeader)),
    question: computed([questions.first, offer], (asked, offered) => asked ?? offered),
    streaming: computed(chats.state, ({ streaming }) => streaming),
    earlier: computed(chats.shown, ([first]) => first?.id ?? 0),
    close() {
      stop();
      clearInterval(timer);
    },
  };
}
