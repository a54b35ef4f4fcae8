import ChevronLeft from 'lucide-solid/icons/chevron-left';
import ChevronRight from 'lucide-solid/icons/chevron-right';
import Footprints from 'lucide-solid/icons/footprints';
import X from 'lucide-solid/icons/x';
import { createEffect, For, type JSX, on, onMount, Show } from 'solid-js';
import { SPEAKERS, turnsAt } from '../../workspace/pointing/walk.ts';
import type { Playing } from '../../workspace/pointing/walks.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { attempt } from '../widgets/Toasts.tsx';

/** The controls of the walk that is playing. */
export function WalkBar(props: { playing: Playing }): JSX.Element {
  const { walks } = useWorkspace();
  const count = (): number => props.playing.walk.steps.length;
  const position = (): number => props.playing.position;
  const isLast = (): boolean => position() === count() - 1;
  const turns = (): ReturnType<typeof turnsAt> => turnsAt(props.playing.walk, position());
  let root!: HTMLElement;

  async function move(by: number): Promise<void> {
    if (props.playing.walk.steps[position() + by]) await walks.play(props.playing.walk.name, position() + by);
  }

  // A walk that the assistant starts must not take the keys from someone who is typing.
  onMount(
    () =>
      document.activeElement?.matches('input, textarea') ||
      root.querySelector<HTMLElement>('[data-variant=primary]')?.focus(),
  );
  createEffect(on(turns, () => root.querySelector('.walk-turns')?.scrollTo(0, 1e9)));
  const group = 'Walk';
  registerCommands(() => [
    {
      group,
      title: 'Next step of the walk',
      icon: ChevronRight,
      keys: 'arrowright',
      disabled: isLast(),
      run: () => move(1),
    },
    {
      group,
      title: 'Previous step of the walk',
      icon: ChevronLeft,
      keys: 'arrowleft',
      disabled: position() === 0,
      run: () => move(-1),
    },
    { group, title: 'End the walk', icon: X, run: () => walks.end() },
  ]);

  return (
    <section ref={root} class="walk-bar" aria-label="Walk">
      <Show when={turns().length > 0}>
        <ol class="walk-turns" tabindex="0" aria-label="Conversation written into the walk">
          <For each={turns()}>
            {({ role, text }) => (
              <li>
                <span class="eyebrow">{SPEAKERS[role]}</span>
                <p>{text}</p>
              </li>
            )}
          </For>
        </ol>
      </Show>
      <span class="walk-bar-icon">
        <Footprints />
      </span>
      <div class="grow" aria-live="polite">
        <p class="eyebrow truncate">
          {props.playing.walk.title || props.playing.walk.name} · {position() + 1} of {count()}
        </p>
        <p class="walk-caption">{props.playing.walk.steps[position()]?.caption}</p>
        <For each={props.playing.problems}>{(text) => <p class="walk-problem">{text}</p>}</For>
      </div>
      <IconButton
        icon={ChevronLeft}
        label="Previous step"
        keys="arrowleft"
        disabled={position() === 0}
        onClick={() => void attempt(() => move(-1))}
      />
      <Button variant="primary" onClick={() => (isLast() ? walks.end() : void attempt(() => move(1)))}>
        {isLast() ? 'Finish' : 'Next'}
        <Show when={!isLast()}>
          <ChevronRight />
        </Show>
      </Button>
      <IconButton icon={X} label="End the walk" keys="escape" onClick={() => walks.end()} />
    </section>
  );
}
