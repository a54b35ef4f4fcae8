import { type JSX, splitProps } from 'solid-js';
import { type Command, registerCommands, runCommand } from '../state/commands.ts';
import { Button, type ButtonProps } from '../widgets/Button.tsx';

type Named = Pick<Command, 'group' | 'title' | 'hint' | 'run'>;

/** A button that the palette offers under `title` for as long as it shows. It is small, as in a notice, unless told. */
export function CommandButton(props: Named & ButtonProps): JSX.Element {
  const [named, rest] = splitProps(props, ['group', 'title', 'hint', 'run']);
  const command = (): Command => ({ ...named, icon: rest.icon, disabled: rest.disabled });
  registerCommands(() => [command()]);
  return <Button small {...rest} onClick={() => void runCommand(command())} />;
}

/** The button under a pane that is loading or has failed. */
export function StateButton(props: { title: string; run: () => unknown; children: string }): JSX.Element {
  return <CommandButton small={false} group="View" {...props} />;
}
