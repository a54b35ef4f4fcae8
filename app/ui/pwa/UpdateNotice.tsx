import { type JSX, Show } from 'solid-js';
import { CommandButton } from '../shell/CommandButton.tsx';
import { useApp } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { Notice } from '../widgets/States.tsx';
import { applyUpdate, hasUpdate, keepOffline } from './installation.ts';

/** Offers a newer version once it has been fetched, but not while the assistant is at work. */
export function UpdateNotice(): JSX.Element {
  const { link, workspace, started } = useApp();
  const activity = useAtom(workspace.assistantActivity);
  started
    .then(async () => {
      // Without it, a browser that is short of space may clear conversations and flags.
      void navigator.storage.persist();
      const registration = await keepOffline();
      // A helper that comes back may be a newer one.
      link.state.listen(({ status }) => status !== 'away' && void registration.update().catch(() => {}));
    })
    // Some private windows have no service workers. All but starting offline works there.
    .catch(() => {});
  return (
    <Show when={hasUpdate() && activity() === null}>
      <Notice
        actions={
          <CommandButton group="Window" title="Reload to update" run={applyUpdate}>
            Reload to update
          </CommandButton>
        }
      >
        A newer Inquest is ready. Your log, view and conversation are kept.
      </Notice>
    </Show>
  );
}
