import MonitorDown from 'lucide-solid/icons/monitor-down';
import { type JSX, Show } from 'solid-js';
import { registerCommands } from '../state/commands.ts';
import { Button } from '../widgets/Button.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { canInstall, install } from './installation.ts';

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
