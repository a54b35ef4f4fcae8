import X from 'lucide-solid/icons/x';
import type { JSX } from 'solid-js';
import type { Offer } from '../../workspace/session.ts';
import { CommandButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { IconButton } from '../widgets/Button.tsx';
import { Notice } from '../widgets/States.tsx';
import { showConnect } from './show-connect.tsx';

export function ClusterOffer(props: { offer: Offer }): JSX.Element {
  const { session } = useWorkspace();
  const dismiss = (): void => session.dismiss(props.offer);
  registerCommands(() => [{ group: 'Project', title: 'Dismiss the offer of a cluster', icon: X, run: dismiss }]);
  return (
    <Notice
      actions={
        <>
          <CommandButton
            group="Project"
            title="Connect to the project’s cluster…"
            run={() => showConnect(props.offer.path)}
          >
            Connect…
          </CommandButton>
          <IconButton small icon={X} label="Dismiss" onClick={dismiss} />
        </>
      }
    >
      This log is on a cluster, and opens when you connect to it: <code>{props.offer.path}</code>
    </Notice>
  );
}
