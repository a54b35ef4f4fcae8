import MonitorDown from 'lucide-solid/icons/monitor-down';
import { type JSX, Show } from 'solid-js';
import { useApp } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { canInstall, install, keepOffline, update } from './installation.ts';

/** Offers a newer version once it has been fetched, but not while the assistant is at work. */
export function UpdateNotice(): JSX.Element {
  const { link, workspace, started } = useApp();
  const activity = useAtom(workspace.assistantActivity);
  void started.then(() => {
    const lookForUpdate = keepOffline();
    // A helper that comes back may be a newer one.
    link.state.listen(({ status }) => status !== 'away' && lookForUpdate());
    // Without it, a browser that is short of space may clear conversations and flags.
    return navigator.storage.persist();
  });
  return (
    <Show when={activity() === null && update()}>
      {(accept) => (
        <Notice
          actions={
            <Button small onClick={() => void attempt(accept())}>
              Reload to update
            </Button>
          }
        >
          A newer Inquest is ready. Your log, view and conversation are kept.
        </Notice>
      )}
    </Show>
  );
}

export function InstallButton(): JSX.Element {
  registerCommands(() => [
    { group: 'Window', title: 'Install Inquest as an app', icon: MonitorDown, disabled: !canInstall(), run: install },
  ]);
  return (
    <Show when={canInstall()}>
      <Button small variant="ghost" icon={MonitorDown} onClick={() => void attempt(install)}>
        Install
      </Button>
    </Show>
  );
}
