import Copy from 'lucide-solid/icons/copy';
import type { JSX } from 'solid-js';
import { IconButton } from '../../widgets/Button.tsx';
import { copyText } from '../../widgets/Toasts.tsx';
import './text.css';

export function CommandLine(props: { command: string }): JSX.Element {
  return (
    <div class="command-line">
      <code class="grow">{props.command}</code>
      <IconButton
        small
        icon={Copy}
        label="Copy the command"
        onClick={() => void copyText(props.command, 'the command')}
      />
    </div>
  );
}
