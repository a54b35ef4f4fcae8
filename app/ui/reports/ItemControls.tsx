import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import Pencil from 'lucide-solid/icons/pencil';
import Trash from 'lucide-solid/icons/trash';
import type { JSX } from 'solid-js';
import { registerCommands } from '../state/commands.ts';
import { IconButton } from '../widgets/Button.tsx';
import { attempt, toast } from '../widgets/Toasts.tsx';

interface ItemControlsProps<Item> {
  noun: 'section' | 'step';
  position: number;
  count: number;
  /** Applies a change to the list as it is stored now. */
  change: (edit: (items: Item[]) => Item[]) => Promise<void>;
  onEdit: () => unknown;
  children?: JSX.Element;
}

/** Edit, move and remove, for one of a report's sections or a walk's steps. */
export function ItemControls<Item>(props: ItemControlsProps<Item>): JSX.Element {
  const labelOf = (action: string, position = props.position): string =>
    action.replace('_', `${props.noun} ${position + 1}`);

  async function move(action: string, to: number): Promise<void> {
    const from = props.position;
    if (to < 0 || to >= props.count) return;
    await props.change((items) => items.with(from, items[to]!).with(to, items[from]!));
    document.querySelector<HTMLElement>(`[aria-label="${labelOf(action, to)}"]`)?.focus();
  }

  async function remove(): Promise<void> {
    const { position, change, noun } = props;
    let removed: Item[] = [];
    await change((items) => {
      removed = items.slice(position, position + 1);
      return items.toSpliced(position, 1);
    });
    const undo = (): Promise<void> => change((items) => items.toSpliced(position, 0, ...removed));
    toast(`Removed ${noun} ${position + 1}.`, { action: { label: 'Undo', run: undo } });
  }

  const [isFirst, isLast] = [(): boolean => props.position === 0, (): boolean => props.position === props.count - 1];
  const up = (): Promise<void> => move('Move _ up', props.position - 1);
  const down = (): Promise<void> => move('Move _ down', props.position + 1);
  registerCommands(() =>
    [
      { title: labelOf('Edit _…'), icon: Pencil, run: props.onEdit },
      { title: labelOf('Move _ up'), icon: ArrowUp, disabled: isFirst(), run: up },
      { title: labelOf('Move _ down'), icon: ArrowDown, disabled: isLast(), run: down },
      { title: labelOf('Remove _'), icon: Trash, run: remove },
    ].map((command) => ({ ...command, group: 'Reports' })),
  );

  return (
    <span class="item-controls">
      {props.children}
      <IconButton small icon={Pencil} label={labelOf('Edit _')} onClick={() => void attempt(props.onEdit)} />
      <IconButton
        small
        icon={ArrowUp}
        label={labelOf('Move _ up')}
        aria-disabled={isFirst()}
        onClick={() => void attempt(up)}
      />
      <IconButton
        small
        icon={ArrowDown}
        label={labelOf('Move _ down')}
        aria-disabled={isLast()}
        onClick={() => void attempt(down)}
      />
      <IconButton small icon={Trash} label={labelOf('Remove _')} onClick={() => void attempt(remove)} />
    </span>
  );
}
