import Search from 'lucide-solid/icons/search';
import { createEffect, createMemo, createSignal, For, type JSX, Match, on, Show, Switch, untrack } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { allCommands, type Command, runCommand } from '../state/commands.ts';
import { createQuery, type Query, type Running } from '../state/query.ts';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { formatCount } from '../widgets/figures.ts';
import { Keys } from '../widgets/Keys.tsx';
import { createListCursor } from '../widgets/list-cursor.ts';
import { ErrorState, LoadingState } from '../widgets/States.tsx';
import { toast } from '../widgets/Toasts.tsx';
import { stopHoldingTyping } from '../widgets/type-ahead.ts';
import './palette.css';

const FIRST_GROUPS = ['Record', 'Filter', 'View', 'Assistant', 'Log', 'Open'];
/** There are some for each field, and a log may have thousands. */
const LAST_GROUP = 'Fields';
const MOST_SHOWN = 150;

/** The commands by group, those nearest to the work first. In a group, those with keys lead. */
export function inGroups(commands: Command[]): Command[] {
  const rank = ({ group }: Command): number =>
    FIRST_GROUPS.indexOf(group) + 1 || FIRST_GROUPS.length + (group === LAST_GROUP ? 2 : 1);
  return commands.toSorted(
    (a, b) => rank(a) - rank(b) || a.group.localeCompare(b.group) || Number(!a.keys) - Number(!b.keys),
  );
}

export async function showPalette(): Promise<void> {
  const offered = (): Command[] =>
    inGroups(allCommands().filter(({ disabled, run }) => !disabled && run !== showPalette));
  await chooseAndRun('Type a command', () => ({ value: offered }));
}

export type Choice = Omit<Command, 'group'>;
type Listed = Choice & { group?: string };
type List = Pick<Query<Listed[]>, 'value'> & Partial<Query<Listed[]>>;
/** Choices that the log must be asked for come from a function, which is cancelled if the list is closed first. */
type Choices = Choice[] | ((running: Running) => Promise<Choice[]>);

/** For a command that acts on one of many things: lists them as the palette does, and runs the chosen one. */
export async function askWhich(noun: string, choices: Choices): Promise<void> {
  if (Array.isArray(choices) && choices.length === 0) {
    stopHoldingTyping();
    return toast(`There is no ${noun} to choose.`);
  }
  await chooseAndRun(`Which ${noun}?`, () =>
    Array.isArray(choices) ? { value: () => choices } : createQuery((running) => untrack(() => choices(running))),
  );
}

async function chooseAndRun(prompt: string, createList: () => List): Promise<void> {
  const chosen = await showDialog<Listed>((close) => (
    <Palette list={untrack(createList)} prompt={prompt} close={close} />
  ));
  if (chosen) await runCommand({ group: '', ...chosen });
}

function matching(commands: Listed[], typed: string): Listed[] {
  const words = typed.toLowerCase().split(/\s+/);
  const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ title }: Listed): number =>
    title.toLowerCase().startsWith(typed.toLowerCase()) ? 0 : hasAll(title) ? 1 : 2;
  return commands
    .filter(({ title, group = '', hint = '' }) => hasAll(`${title} ${group} ${hint}`))
    .toSorted((a, b) => rank(a) - rank(b));
}

function Palette(props: { list: List; prompt: string; close: (chosen?: Listed) => void }): JSX.Element {
  const { list } = props;
  const [typed, setTyped] = createSignal('');
  const isPending = (): boolean => list.pending?.() ?? false;
  // Commands come and go, as when a log opens. While any is listed, that waits for the next letter,
  // so that none moves under the cursor.
  const all = createMemo(on([typed, isPending], () => list.value() ?? []));
  const matches = createMemo(() => {
    const kept = matching(all(), typed().trim());
    return kept.length > 0 ? kept : matching(list.value() ?? [], typed().trim());
  });
  const found = createMemo(() => matches().slice(0, MOST_SHOWN));
  const cursor = createListCursor(found);
  // An Enter that comes before the choices waits for them.
  const [isEntered, setEntered] = createSignal(false);
  createEffect(() => {
    if (!isEntered() || isPending()) return;
    setEntered(false);
    const chosen = cursor.item();
    // Outside this update, the dialog has given the focus back by the time that the command runs and moves it.
    if (chosen) queueMicrotask(() => props.close(chosen));
  });
  return (
    <Dialog bare title="Commands" width={600} onClose={() => props.close()} onSubmit={() => setEntered(true)}>
      <div class="palette-input">
        <Search />
        <input
          autofocus
          aria-label="Command"
          aria-expanded={found().length > 0}
          placeholder={props.prompt}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={cursor.onKeyDown}
          {...cursor.inputProps}
        />
      </div>
      <div class="palette-list" aria-label="Commands" hidden={found().length === 0} {...cursor.listProps}>
        <For each={found()}>
          {(command, position) => (
            <div
              class="menu-item"
              {...cursor.optionProps(position)}
              onPointerMove={() => cursor.moveTo(position())}
              onClick={() => props.close(command)}
            >
              <span class="menu-icon">
                <Dynamic component={command.icon} />
              </span>
              <span class="grow truncate">
                {command.title} <span class="muted palette-hint">{command.hint}</span>
              </span>
              <Show when={command.keys}>{(keys) => <Keys keys={keys()} />}</Show>
              <Show when={command.group}>
                <span class="palette-group">{command.group}</span>
              </Show>
            </div>
          )}
        </For>
      </div>
      <Show when={matches().length > MOST_SHOWN}>
        <p class="palette-more">Type to find any of {formatCount(matches().length - MOST_SHOWN)} more.</p>
      </Show>
      <Switch>
        <Match when={isPending()}>
          <LoadingState text="Counting" share={list.progress?.()} />
        </Match>
        <Match when={list.error?.()}>
          {(error) => <ErrorState title="These could not be listed" text={error()} />}
        </Match>
        <Match when={found().length === 0}>
          <p class="empty-state muted">
            {all().length === 0 ? 'This view has none to choose from.' : 'Nothing matches. Try fewer words.'}
          </p>
        </Match>
      </Switch>
    </Dialog>
  );
}
