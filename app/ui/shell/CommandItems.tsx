import { Index, type JSX } from 'solid-js';
import type { Command } from '../state/commands.ts';
import { MenuItem } from '../widgets/Menu.tsx';

/** Commands as the items of a menu. */
export function CommandItems(props: { commands: Command[] }): JSX.Element {
  return (
    <Index each={props.commands}>
      {(command) => (
        <MenuItem
          icon={command().icon}
          keys={command().keys}
          hint={command().hint}
          disabled={command().disabled}
          onSelect={command().run}
        >
          {command().title}
        </MenuItem>
      )}
    </Index>
  );
}
