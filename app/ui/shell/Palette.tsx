import Search from 'lucide-solid/icons/search';
import { createMemo, createSignal, For, type JSX, Show } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { allCommands, type Command, runCommand } from '../state/commands.ts';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { formatCount } from '../widgets/figures.ts';
import { Keys } from '../widgets/Keys.tsx';
import { createListCursor } from '../widgets/list-cursor.ts';
import { toast } from '../widgets/Toasts.tsx';
import './palette.css';

const FIRST_GROUPS = ['Record', 'Filter', 'View', 'Assistant', 'Log', 'Open'];
/** There are some for each field, and a log may have thousands. */
const LAST_GROUP = 'Fields';
const MOST_SHOWN = 150;

/** The commands by group, those nearest to the work first. */
export function inGroups(commands: Command[]): Command[] {
  const rank = ({ group }: Command): number =>
    FIRST_GROUPS.indexOf(group) + 1 || FIRST_GROUPS.length + (group === LAST_GROUP ? 2 : 1);
  return commands.toSorted((a, b) => rank(a) - rank(b) || a.group.localeCompare(b.group));
}

export async function showPalette(): Promise<void> {
  const commands = inGroups(allCommands().filter(({ disabled, run }) => !disabled && run !== showPalette));
  await chooseAndRun(commands, 'Type a command');
}

/** For a command that acts on one of many things: lists them as the palette does, and runs the chosen one. */
export async function askWhich(noun: string, choices: Omit<Command, 'group'>[]): Promise<void> {
  if (choices.length === 0) return toast(`There is no ${noun} to choose.`);
  await chooseAndRun(
    choices.map((choice) => ({ ...choice, group: '' })),
    `Which ${noun}?`,
  );
}

async function chooseAndRun(commands: Command[], prompt: string): Promise<void> {
  const chosen = await showDialog<Command>((close) => <Palette commands={commands} prompt={prompt} close={close} />);
  if (chosen) await runCommand(chosen);
}

function matching(commands: Command[], typed: string): Command[] {
  const words = typed.toLowerCase().split(/\s+/);
  const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ title }: Command): number =>
    title.toLowerCase().startsWith(typed.toLowerCase()) ? 0 : hasAll(title) ? 1 : 2;
  return commands
    .filter(({ title, group, hint = '' }) => hasAll(`${title} ${group} ${hint}`))
    .toSorted((a, b) => rank(a) - rank(b));
}

function Palette(props: { commands: Command[]; prompt: string; close: (chosen?: Command) => void }): JSX.Element {
  const [typed, setTyped] = createSignal('');
  const matches = createMemo(() => matching(props.commands, typed().trim()));
  const found = createMemo(() => matches().slice(0, MOST_SHOWN));
  const cursor = createListCursor(found);
  return (
    <Dialog
      bare
      title="Commands"
      width={600}
      onClose={() => props.close()}
      onSubmit={() => cursor.item() && props.close(cursor.item())}
    >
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
              <span class="palette-group">{command.group}</span>
            </div>
          )}
        </For>
      </div>
      <Show when={matches().length > MOST_SHOWN}>
        <p class="palette-more">Type to find any of {formatCount(matches().length - MOST_SHOWN)} more.</p>
      </Show>
      <Show when={found().length === 0}>
        <p class="empty-state muted">Nothing matches. Try fewer words.</p>
      </Show>
    </Dialog>
  );
}
