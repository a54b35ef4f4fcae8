import { type Accessor, createComputed, createSignal, createUniqueId, type JSX, on } from 'solid-js';

export interface ListCursor<Item> {
  item: Accessor<Item | undefined>;
  moveTo(position: number): void;
  /** Handles the up and down arrows. */
  onKeyDown: (event: KeyboardEvent) => void;
  /** The input also needs `aria-expanded`. */
  inputProps: JSX.InputHTMLAttributes<HTMLInputElement>;
  listProps: JSX.HTMLAttributes<HTMLDivElement>;
  optionProps(position: Accessor<number>): JSX.HTMLAttributes<HTMLDivElement>;
}

/** The highlighted option of a list that is steered from a text input. It goes back to `first` when the list changes. */
export function createListCursor<Item>(
  items: Accessor<Item[]>,
  { first = () => 0 }: { first?: Accessor<number> } = {},
): ListCursor<Item> {
  const id = createUniqueId();
  const [at, moveTo] = createSignal(0);
  const item = (): Item | undefined => items()[at()];
  createComputed(on(items, () => moveTo(first())));

  function onKeyDown(event: KeyboardEvent): void {
    const { length } = items();
    if (length === 0 || (event.key !== 'ArrowDown' && event.key !== 'ArrowUp')) return;
    event.preventDefault();
    moveTo(event.key === 'ArrowDown' ? (at() + 1) % length : (Math.max(0, at()) + length - 1) % length);
    (event.target as Element).ownerDocument.getElementById(`${id}-${at()}`)?.scrollIntoView({ block: 'nearest' });
  }

  return {
    item,
    moveTo,
    onKeyDown,
    inputProps: {
      role: 'combobox',
      autocomplete: 'off',
      spellcheck: false,
      'aria-autocomplete': 'list',
      'aria-controls': id,
      get 'aria-activedescendant'() {
        return item() === undefined ? undefined : `${id}-${at()}`;
      },
    },
    // Pressing an option must leave the focus in the input.
    listProps: { id, role: 'listbox', onMouseDown: (event) => event.preventDefault() },
    optionProps: (position) => ({
      role: 'option',
      get id() {
        return `${id}-${position()}`;
      },
      get 'aria-selected'() {
        return position() === at();
      },
    }),
  };
}
