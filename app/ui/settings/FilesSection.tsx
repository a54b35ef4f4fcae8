import { type JSX, Show } from 'solid-js';
import { pickPaths } from '../opening/PathPicker.tsx';
import { useWorkspace } from '../state/app.ts';
import { Button } from '../widgets/Button.tsx';
import { SwitchField } from '../widgets/Field.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { useStored } from './use-stored.ts';

export function FilesSection(): JSX.Element {
  const { files, settings: stored } = useWorkspace();
  const [settings, update] = useStored(stored);

  async function setExchangeFolder(exchangeFolder: string | null): Promise<void> {
    const before = settings().exchangeFolder;
    await stored.update({ exchangeFolder });
    if (before !== null && before !== exchangeFolder) await files.revoke(before, 'exchange');
  }

  async function chooseFolder(): Promise<void> {
    const [picked] = await pickPaths({
      title: 'Choose the exchange folder',
      kind: 'folder',
      action: 'Use',
    });
    if (picked) await setExchangeFolder((await files.grant(picked, 'exchange')).path);
  }

  return (
    <>
      <SwitchField
        label="File exchange"
        hint="Verbs may write reports, screenshots and bundles to one folder, and read CSV files from it. Each write is asked, and none replaces a file."
        checked={settings().exchangeFolder !== null}
        onChange={(on) => void attempt(() => (on ? chooseFolder() : setExchangeFolder(null)))}
      />
      <Show when={settings().exchangeFolder}>
        <ul class="settings-list" aria-label="Exchange folder">
          <li>
            <span class="grow mono">{settings().exchangeFolder}</span>
            <Button small onClick={() => void attempt(chooseFolder)}>
              Change…
            </Button>
          </li>
        </ul>
      </Show>
      <SwitchField
        label="Project creation"
        hint="The assistant may ask to create a project in an empty folder."
        checked={settings().createProjects}
        onChange={(createProjects) => update({ createProjects })}
      />
    </>
  );
}
