import Info from 'lucide-solid/icons/info';
import { For, type JSX, Show } from 'solid-js';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { counted } from '../widgets/figures.ts';

/** What is true of many a healthy log, and so deserves no banner: syslog states no year. */
export function RemarksButton(): JSX.Element {
  const { state } = useLog();
  const remarks = (): string[] => state().remarks ?? [];
  const title = 'Notes on this log';
  const show = (): Promise<void> =>
    showDialog((close) => (
      <Dialog title={title} width={560} onClose={close} actions={<Button onClick={() => close()}>Close</Button>}>
        <For each={remarks()}>{(text) => <p>{text}</p>}</For>
      </Dialog>
    ));
  registerCommands(() => [{ group: 'Log', title, icon: Info, disabled: remarks().length === 0, run: show }]);
  return (
    <Show when={remarks().length > 0}>
      <Button small variant="ghost" icon={Info} data-tip={remarks()[0]} onClick={() => void show()}>
        {counted(remarks().length, 'note')}
      </Button>
    </Show>
  );
}
