import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import Pencil from 'lucide-solid/icons/pencil';
import Trash from 'lucide-solid/icons/trash';
import type { JSX } from 'solid-js';
import { type Icon, IconButton } from '../widgets/Button.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { canMove, type ItemList, move, remove } from './item-lists.ts';

/** Edit, move and remove, for one of a report's sections or a walk's steps. */
export function ItemControls(props: { list: ItemList; position: number; children?: JSX.Element }): JSX.Element {
  const labelOf = (action: string, position = props.position): string =>
    action.replace('_', `${props.list.noun} ${position + 1}`);

  function mover(action: string, icon: Icon, by: number): JSX.Element {
    async function moveAndFollow(): Promise<void> {
      const { list, position } = props;
      if (!canMove(list, position, by)) return;
      await move(list, position, by);
      document.querySelector<HTMLElement>(`[aria-label="${labelOf(action, position + by)}"]`)?.focus();
    }
    return (
      <IconButton
        small
        icon={icon}
        label={labelOf(action)}
        aria-disabled={!canMove(props.list, props.position, by)}
        onClick={() => void attempt(moveAndFollow)}
      />
    );
  }

  return (
    <span class="item-controls">
      {props.children}
      <IconButton
        small
        icon={Pencil}
        label={labelOf('Edit _')}
        onClick={() => void attempt(() => props.list.edit(props.position))}
      />
      {mover('Move _ up', ArrowUp, -1)}
      {mover('Move _ down', ArrowDown, 1)}
      <IconButton
        small
        icon={Trash}
        label={labelOf('Remove _')}
        onClick={() => void attempt(() => remove(props.list, props.position))}
      />
    </span>
  );
}
