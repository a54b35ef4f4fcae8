import FolderOpen from 'lucide-solid/icons/folder-open';
import { createSignal, For, type JSX } from 'solid-js';
import { STARTER_IDS, type StarterId, STARTERS } from '../../workspace/setup/starters.ts';
import { pickPaths } from '../opening/PathPicker.tsx';
import { changeProject } from '../opening/projects.ts';
import { useApp } from '../state/app.ts';
import { Button } from '../widgets/Button.tsx';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';
import { Field } from '../widgets/Field.tsx';
import { createSubmission } from '../widgets/submission.ts';
import './setup.css';

interface Question {
  /** The only one to show, when it was offered. */
  only?: StarterId;
  unpack: (id: StarterId, folder: string) => Promise<void>;
}

export const showStarterDialog = (question: Question): Promise<void> =>
  showDialog((close) => <StarterDialog {...question} close={close} />);

function StarterDialog(props: Question & { close: () => void }): JSX.Element {
  const app = useApp();
  const [id, setId] = createSignal(props.only ?? STARTER_IDS[0]);
  const [typed, setTyped] = createSignal<string>();
  const folder = (): string => typed() ?? `~/${id()}-app`;
  const submission = createSubmission(props.close);

  async function browse(): Promise<void> {
    const [path] = await pickPaths({ title: 'Choose an empty folder', kind: 'folder', action: 'Use' });
    if (path) setTyped(path);
  }

  async function unpack(): Promise<void> {
    const { files } = app.workspace;
    if (!/^(?:~|[a-z]:)?[\\/]/i.test(folder())) throw new Error('Give a full path, or one that starts with ~/.');
    // A folder that is not empty is refused here, while another can still be chosen.
    const { path } = await files.grant(folder().trim(), 'newProject');
    await files.revoke(path, 'newProject');
    await changeProject(app, () => props.unpack(id(), path));
  }

  return (
    <Dialog
      title="New project from a starter"
      width={520}
      onClose={props.close}
      onSubmit={() => submission.submit(unpack)}
      actions={
        <>
          <span class="grow muted">Nothing is built or run.</span>
          <Button onClick={props.close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={submission.isBusy()}>
            Create the project
          </Button>
        </>
      }
    >
      <p class="muted">A tiny app, an example of its log, and a project file that ties them together.</p>
      <div class="starters" role="radiogroup" aria-label="Starter">
        <For each={props.only ? [props.only] : STARTER_IDS}>
          {(each) => (
            <label class="starter">
              <input type="radio" name="starter" checked={id() === each} onChange={() => setId(each)} />
              <strong>{STARTERS[each].title}</strong>
              <span>{STARTERS[each].description}</span>
            </label>
          )}
        </For>
      </div>
      <Field label="Folder" hint="An empty one, or a new one to make." error={submission.error()}>
        {(control) => (
          <div class="row">
            <input
              {...control}
              class="input mono"
              autocomplete="off"
              spellcheck={false}
              value={folder()}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            <Button icon={FolderOpen} onClick={() => void browse()}>
              Browse…
            </Button>
          </div>
        )}
      </Field>
    </Dialog>
  );
}
