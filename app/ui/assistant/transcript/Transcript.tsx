import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import { createEffect, createMemo, For, type JSX, on, Show } from 'solid-js';
import type { Entry } from '../../../assistant/transcript/entry.ts';
import { registerCommands } from '../../state/commands.ts';
import { useAtom } from '../../state/use-atom.ts';
import { Button } from '../../widgets/Button.tsx';
import { formatCount } from '../../widgets/figures.ts';
import { useAssistant } from '../use-assistant.ts';
import { Answer } from './Answer.tsx';
import { EntryView } from './EntryView.tsx';
import { createFollower } from './follow-end.ts';
import './transcript.css';

export function Transcript(): JSX.Element {
  const assistant = useAssistant();
  const latest = useAtom(assistant.entries);
  const earlier = useAtom(assistant.earlier);
  const streaming = useAtom(assistant.streaming);
  let scroller!: HTMLDivElement;
  let list!: HTMLDivElement;
  const { isFollowing, follow, holdStill } = createFollower(() => scroller);

  // What the user is reading stays, even once newer entries have pushed it out of the latest.
  const shown = createMemo<Map<number, Entry>>((before) => {
    const firstId = latest()[0]?.id ?? 0;
    const kept = isFollowing() ? [] : [...before.values()].filter(({ id }) => id < firstId);
    return new Map([...kept, ...latest()].map((entry) => [entry.id, entry]));
  }, new Map());
  const hidden = (): number => earlier() - (shown().size - latest().length);

  const lastQuestionId = createMemo(() => latest().findLast(({ kind }) => kind === 'user')?.id ?? -1);
  createEffect(on(lastQuestionId, (id, before) => id > (before ?? id) && follow()));

  function showEarlier(): void {
    if (list.firstElementChild) holdStill(list.firstElementChild);
    assistant.showEarlier();
  }

  const group = 'Assistant';
  registerCommands(() => [
    {
      group,
      title: 'Show the conversation’s earlier entries',
      icon: ArrowUp,
      disabled: hidden() <= 0,
      run: showEarlier,
    },
    { group, title: 'Go to the conversation’s end', icon: ArrowDown, disabled: isFollowing(), run: follow },
  ]);

  function holdOpenedCall({ target }: MouseEvent): void {
    const toggle = (target as Element).closest('[aria-expanded]');
    if (toggle) holdStill(toggle);
  }

  return (
    <>
      <div
        ref={scroller}
        class="transcript"
        data-following={isFollowing()}
        tabindex="0"
        role="group"
        aria-label="Conversation"
      >
        <div class="transcript-content">
          <Show when={hidden() > 0}>
            <Button small variant="ghost" class="transcript-earlier" onClick={showEarlier}>
              Show earlier entries ({formatCount(hidden())})
            </Button>
          </Show>
          <div ref={list} role="log" aria-label="Transcript" on:click={holdOpenedCall}>
            <For each={[...shown().keys()]}>
              {(id) => {
                const entry = createMemo<Entry>((before) => shown().get(id) ?? before!);
                return <EntryView entry={entry()} />;
              }}
            </For>
          </div>
          <Show when={streaming() !== ''}>
            <div class="entry" data-kind="answer" aria-busy="true">
              <Answer text={streaming()} />
            </div>
          </Show>
        </div>
      </div>
      <Show when={!isFollowing()}>
        <Button small class="transcript-latest" icon={ArrowDown} onClick={follow}>
          Latest
        </Button>
      </Show>
    </>
  );
}
