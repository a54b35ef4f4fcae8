import type { JSX } from 'solid-js';
import { type Command, registerCommands, runCommand } from '../state/commands.ts';
import { Button } from '../widgets/Button.tsx';

/** A notice's button, which the palette offers under `title` for as long as it shows. */
export function CommandButton(
  props: Pick<Command, 'group' | 'title' | 'hint' | 'run'> & { children: string },
): JSX.Element {
  const command = (): Command => ({ group: props.group, title: props.title, hint: props.hint, run: props.run });
  registerCommands(() => [command()]);
  return (
    <Button small onClick={() => void runCommand(command())}>
      {props.children}
    </Button>
  );
}
