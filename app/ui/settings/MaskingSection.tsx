import { type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { SwitchField } from '../widgets/Field.tsx';
import { Notice } from '../widgets/States.tsx';
import { useStored } from './use-stored.ts';

export function MaskingSection(): JSX.Element {
  const [settings, update] = useStored(useWorkspace().settings);
  return (
    <>
      <p class="muted">
        Masking applies to what a model or an external client receives from a verb. You always see the log as it is.
      </p>
      <SwitchField
        label="Mask secrets"
        hint="Keys, tokens and passwords become placeholders such as [TOKEN_3fa91c07d2]. A secret keeps its placeholder, and filters accept it. Masking can miss a secret."
        checked={settings().maskSecrets}
        onChange={(maskSecrets) => update({ maskSecrets })}
      />
      <SwitchField
        label="Mask personal data too"
        hint="E-mail and IP addresses."
        checked={settings().maskSecrets && settings().maskPersonalData}
        disabled={!settings().maskSecrets}
        onChange={(maskPersonalData) => update({ maskPersonalData })}
      />
      <Show when={!settings().maskSecrets}>
        <Notice tone="warning">Records are handed over as they are, with any secrets in them.</Notice>
      </Show>
    </>
  );
}
