import { createSignal, type JSX, Show } from 'solid-js';
import type { SecretStatus } from '../../../protocol/extras.ts';
import type { KeyCheck } from '../../review/anthropic.ts';
import { useApp } from '../state/app.ts';
import { Button } from '../widgets/Button.tsx';
import { confirmAction, showDialog } from '../widgets/Dialog.tsx';
import { TextField } from '../widgets/Field.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { Notice } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { NeedsHelper } from './NeedsHelper.tsx';

const KEPT_IN: Record<SecretStatus['keptIn'], string> = {
  keychain: 'Kept in the system keychain.',
  memory: 'With no keychain here, it lasts until the helper exits.',
  environment: 'From INQUEST_API_KEY in the helper’s environment.',
};

export function ApiKeySection(): JSX.Element {
  return (
    <>
      <p class="muted">
        In-app mode and Claude’s verdict use your own Anthropic API key. The helper keeps it and attaches it to each
        request: it never comes back to this page, and Claude Code never gets it.
      </p>
      <ApiKey />
    </>
  );
}

export function ApiKey(): JSX.Element {
  return (
    <NeedsHelper>
      <SavedKey />
    </NeedsHelper>
  );
}

function SavedKey(): JSX.Element {
  const { link, assistant } = useApp();
  const [status, setStatus] = createSignal<SecretStatus | null>();
  const [check, setCheck] = createSignal<KeyCheck | 'checking'>();

  async function refresh(): Promise<void> {
    setCheck();
    setStatus(await link.request('apiKey.status', {}));
  }
  void attempt(refresh);

  async function enter(): Promise<void> {
    await showDialog((close) => <KeyDialog replaces={Boolean(status())} close={close} />);
    await refresh();
  }

  async function validate(): Promise<void> {
    setCheck('checking');
    setCheck(await assistant.checkKey());
  }

  async function remove(): Promise<void> {
    const text = 'In-app mode and Claude’s verdict stop working until you set another.';
    if (!(await confirmAction({ title: 'Delete the API key?', text, action: 'Delete', danger: true }))) return;
    await link.request('apiKey.delete', {});
    await refresh();
  }

  return (
    <>
      <ul class="settings-list" aria-label="API key">
        <li>
          <Show when={status()} fallback={<span class="grow muted">{status() === null && 'No API key is set.'}</span>}>
            {(key) => (
              <>
                <div class="grow">
                  Key ending in <span class="mono">{key().lastFour}</span>
                  <p class="field-note">{KEPT_IN[key().keptIn]}</p>
                </div>
                <Button small disabled={check() === 'checking'} onClick={() => void validate()}>
                  Validate
                </Button>
              </>
            )}
          </Show>
          <Button small onClick={() => void attempt(enter)}>
            {status() ? 'Replace…' : 'Set key…'}
          </Button>
          <Show when={status() && status()?.keptIn !== 'environment'}>
            <Button small variant="danger" onClick={() => void attempt(remove)}>
              Delete
            </Button>
          </Show>
        </li>
      </ul>
      <Show when={check()} keyed>
        {(result) => <CheckResult result={result} />}
      </Show>
    </>
  );
}

function CheckResult({ result }: { result: KeyCheck | 'checking' }): JSX.Element {
  if (result === 'checking') return <Notice>Asking Anthropic…</Notice>;
  if (!result.ok) return <Notice tone="danger">{result.reason}</Notice>;
  return (
    <Notice>
      Anthropic accepts the key. That says nothing about its credit.
      <p class="muted">Models: {result.models.map(({ id }) => id).join(', ')}</p>
    </Notice>
  );
}

/** The key stays in the input alone, which goes with the dialog. */
function KeyDialog(props: { replaces: boolean; close: () => void }): JSX.Element {
  const { link, assistant } = useApp();
  let input!: HTMLInputElement;

  async function save(): Promise<void> {
    const key = input.value.trim();
    if (!/^[!-~]+$/.test(key)) throw new Error('Paste the key alone, with no spaces in it.');
    await link.request('apiKey.set', { key });
    input.value = '';
    // It may say that there is no key.
    assistant.dismissNotice();
  }

  return (
    <FormDialog
      title={props.replaces ? 'Replace the API key' : 'Set the API key'}
      action="Save key"
      close={props.close}
      onSubmit={save}
    >
      <TextField
        ref={(element) => (input = element)}
        autofocus
        mono
        type="password"
        label="Anthropic API key"
        placeholder="sk-ant-…"
        hint="Create one in the Claude Console. Saving it sends nothing to Anthropic."
      />
    </FormDialog>
  );
}
