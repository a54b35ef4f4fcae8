// Renaming, deleting and restoring, which work alike for charts, reports and walks.
import History from 'lucide-solid/icons/rotate-ccw-clock';
import TextCursorInput from 'lucide-solid/icons/text-cursor-input';
import Trash from 'lucide-solid/icons/trash';
import { createSignal, type JSX } from 'solid-js';
import type { Shelf } from '../../workspace/shelf.ts';
import type { Command } from '../state/commands.ts';
import { showDialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { MenuItem } from '../widgets/Menu.tsx';
import { toast } from '../widgets/Toasts.tsx';
import { type BinOptions, binTitle, showRecentlyDeleted } from './RecentlyDeleted.tsx';

type Named = { name: string };

/** Rename and Delete, for the menu of one thing on a shelf. */
export function ShelfItems<Item extends Named>(props: {
  shelf: Shelf<Item>;
  name: string;
  onRenamed?: (name: string) => unknown;
}): JSX.Element {
  return (
    <>
      <MenuItem icon={TextCursorInput} onSelect={() => askToRename(props.shelf, props.name, props.onRenamed)}>
        Rename…
      </MenuItem>
      <MenuItem danger icon={Trash} onSelect={() => removeWithUndo(props.shelf, props.name)}>
        Delete
      </MenuItem>
    </>
  );
}

/** The same for the palette, with Recently deleted. `name` is the one that is shown, if any is. */
export function shelfCommands<Item extends Named>(
  shelf: Shelf<Item>,
  {
    group,
    name,
    onRenamed,
    ...bin
  }: { group: string; name?: string; onRenamed?: (name: string) => unknown } & BinOptions<Item>,
): Command[] {
  const deleted = {
    group,
    title: binTitle(shelf),
    icon: History,
    run: () => showRecentlyDeleted(shelf, bin),
  };
  return name === undefined ? [deleted] : [...itemCommands(shelf, { group, name, onRenamed }), deleted];
}

export function itemCommands<Item extends Named>(
  shelf: Shelf<Item>,
  { group, name, onRenamed }: { group: string; name: string; onRenamed?: (name: string) => unknown },
): Command[] {
  const { noun } = shelf;
  return [
    {
      group,
      title: `Rename the ${noun}`,
      hint: name,
      icon: TextCursorInput,
      run: () => askToRename(shelf, name, onRenamed),
    },
    { group, title: `Delete the ${noun}`, hint: name, icon: Trash, run: () => removeWithUndo(shelf, name) },
  ];
}

async function removeWithUndo<Item extends Named>(shelf: Shelf<Item>, name: string): Promise<void> {
  await shelf.remove(name);
  toast(`Deleted the ${shelf.noun} “${name}”.`, { action: { label: 'Undo', run: () => shelf.restore(name) } });
}

function askToRename<Item extends Named>(
  shelf: Shelf<Item>,
  name: string,
  onRenamed?: (name: string) => unknown,
): Promise<void> {
  return showDialog((close) => {
    const [text, setText] = createSignal(name);
    async function rename(wanted: string): Promise<void> {
      if (wanted === name) return;
      await shelf.rename(name, wanted);
      await onRenamed?.(wanted);
    }
    return (
      <FormDialog
        title={`Rename the ${shelf.noun}`}
        action="Rename"
        width={480}
        disabled={text().trim() === ''}
        close={close}
        onSubmit={() => rename(text().trim())}
      >
        <TextField
          autofocus
          label="Name"
          hint="Whatever refers to it by its old name will no longer find it."
          value={text()}
          onInput={setText}
          onFocus={(event) => event.currentTarget.select()}
        />
      </FormDialog>
    );
  });
}
