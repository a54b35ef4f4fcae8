import { type Accessor, createSignal, type JSX, Show } from 'solid-js';
import type { ClusterSignIn } from '../../../protocol/extras.ts';
import { type Choice, SelectField, SwitchField, TextField } from '../widgets/Field.tsx';
import { TextArea } from '../widgets/TextArea.tsx';

type Kind = ClusterSignIn['kind'] | 'saved';

const KINDS: Choice<Kind>[] = [
  { value: 'basic', label: 'User and password' },
  { value: 'apiKey', label: 'API key' },
  { value: 'bearer', label: 'Bearer token' },
  { value: 'none', label: 'None' },
];
const SECRET_LABELS: Partial<Record<Kind, string>> = { basic: 'Password', apiKey: 'API key', bearer: 'Token' };

export interface SignInForm {
  /** Undefined keeps the sign-in that the helper has. */
  connection: Accessor<{ signIn: ClusterSignIn; ca?: string; remember: boolean } | undefined>;
  Fields: () => JSX.Element;
  /** Call it once the helper has the secret, which the page then need not hold. */
  reset(): void;
}

export function createSignInForm(hasSaved: Accessor<boolean>, isPlain: Accessor<boolean>): SignInForm {
  const [chosen, setChosen] = createSignal<Kind>('saved');
  const [user, setUser] = createSignal('');
  const [secret, setSecret] = createSignal('');
  const [ca, setCa] = createSignal('');
  const [remember, setRemember] = createSignal(true);
  const kind = (): Kind => (chosen() === 'saved' && !hasSaved() ? 'basic' : chosen());

  function signIn(): ClusterSignIn {
    if (kind() === 'apiKey') return { kind: 'apiKey', key: secret() };
    if (kind() === 'bearer') return { kind: 'bearer', token: secret() };
    return kind() === 'basic' && user() !== '' ? { kind: 'basic', user: user(), password: secret() } : { kind: 'none' };
  }

  const Fields = (): JSX.Element => (
    <>
      <div class="cluster-fields">
        <SelectField
          label="Sign-in"
          value={kind()}
          options={hasSaved() ? [{ value: 'saved', label: 'As before' }, ...KINDS] : KINDS}
          onChange={setChosen}
        />
        <Show when={kind() === 'basic'}>
          <TextField label="User" value={user()} onInput={setUser} />
        </Show>
        <Show when={SECRET_LABELS[kind()]}>
          {(label) => (
            <TextField
              type="password"
              label={label()}
              hint={isPlain() && 'http sends it unencrypted.'}
              value={secret()}
              onInput={setSecret}
            />
          )}
        </Show>
      </div>
      <Show when={kind() !== 'saved'}>
        <Show when={!isPlain()}>
          <TextArea
            mono
            label="CA certificate"
            hint="Only if the cluster has a CA of its own."
            placeholder="-----BEGIN CERTIFICATE-----"
            rows={2}
            value={ca()}
            onInput={setCa}
          />
        </Show>
        <SwitchField
          label="Keep it in the system’s keychain"
          hint="Otherwise the helper forgets the sign-in when it exits."
          checked={remember()}
          onChange={setRemember}
        />
      </Show>
    </>
  );

  return {
    Fields,
    connection: () =>
      kind() === 'saved' ? undefined : { signIn: signIn(), ca: ca().trim() || undefined, remember: remember() },
    reset() {
      setSecret('');
      setChosen('saved');
    },
  };
}
