import Download from 'lucide-solid/icons/download';
import Upload from 'lucide-solid/icons/upload';
import { createSignal, type JSX, Show } from 'solid-js';
import { restoreBackup, type Restored, writeBackup } from '../../store/backup.ts';
import { useWorkspace } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { Button } from '../widgets/Button.tsx';
import { download } from '../widgets/download.ts';
import { counted, formatBytes } from '../widgets/figures.ts';
import { FileButton } from '../widgets/FileButton.tsx';
import { Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';

export function StorageSection(): JSX.Element {
  const { store } = useWorkspace();
  const [restored, setRestored] = createSignal<Restored>();
  const usage = createQuery(async () => {
    const [conversations, { usage: bytes = 0 }, isKept] = await Promise.all([
      store.count('conversations'),
      navigator.storage.estimate(),
      navigator.storage.persisted(),
    ]);
    return { conversations, bytes, isKept };
  }, restored);

  async function backUp(): Promise<void> {
    download(`inquest-backup-${new Date().toISOString().slice(0, 10)}.jsonl`, new Blob(await writeBackup(store)));
  }

  return (
    <>
      <Show when={usage.value()}>
        {(used) => (
          <ul class="settings-list">
            <li>
              <div>
                {counted(used().conversations, 'conversation')} · about {formatBytes(used().bytes)} in this browser
                <p class="field-note">
                  {used().isKept
                    ? 'The browser keeps it until you clear this site’s data.'
                    : 'The browser may clear it when the disk runs low, so keep a backup.'}
                </p>
              </div>
            </li>
          </ul>
        )}
      </Show>
      <h4>Backup</h4>
      <p class="muted">
        One file with your conversations, your flags and what you saved outside a project. It quotes your logs, unmasked
        in places. It holds no setting, trusted folder, pairing or key, so restoring it permits nothing. Restoring adds
        to what is here, and replaces none of it.
      </p>
      <div class="row">
        <Button icon={Download} onClick={() => void attempt(backUp)}>
          Back up
        </Button>
        <FileButton
          icon={Upload}
          accept=".jsonl"
          onFile={async (file) => setRestored(await restoreBackup(store, await file.text(), file.name))}
        >
          Restore…
        </FileButton>
      </div>
      <Show when={restored()} keyed>
        {({ conversations, present, working }) => (
          <Notice
            actions={
              <Show when={working > 0}>
                <Button small onClick={() => location.reload()}>
                  Reload
                </Button>
              </Show>
            }
          >
            Restored {counted(conversations, 'conversation')}
            {present > 0 && `; ${present} already here`}.
            {working > 0 && ' Reload to see the restored flags and saved work.'}
          </Notice>
        )}
      </Show>
    </>
  );
}
