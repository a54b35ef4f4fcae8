import { type JSX, splitProps } from 'solid-js';
import { type Command, registerCommands, runCommand } from '../state/commands.ts';
import { Button, type ButtonProps } from '../widgets/Button.tsx';
import { confirmAction } from '../widgets/Dialog.tsx';

type Named = Pick<Command, 'group' | 'title' | 'hint' | 'run'>;

/**
 * A button that the palette offers under `title` for as long as it shows. It is small, as in a notice, unless told. One
 * that grants something has a `warning`, which must be confirmed when it is run from the palette, away from its notice.
 */
export function CommandButton(props: Named & ButtonProps & { warning?: string }): JSX.Element {
  const [named, own, rest] = splitProps(props, ['group', 'title', 'hint', 'run'], ['warning']);
  async function confirmAndRun(text: string): Promise<void> {
    if (await confirmAction({ title: `${named.title}?`, text, action: 'Go on' })) await named.run();
  }
  registerCommands(() => {
    const { warning } = own;
    return [
      { ...named, icon: rest.icon, disabled: rest.disabled, run: warning ? () => confirmAndRun(warning) : named.run },
    ];
  });
  return <Button small {...rest} onClick={() => void runCommand(named)} />;
}

/** The button under a pane that is loading or has failed. */
export function StateButton(props: { title: string; run: () => unknown; children: string }): JSX.Element {
  return <CommandButton small={false} group="View" {...props} />;
}
