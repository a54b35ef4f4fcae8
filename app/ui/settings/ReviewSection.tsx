import { For, type JSX } from 'solid-js';
import { describeUsd } from '../../assistant/transcript/entry-words.ts';
import { type AnalystSettings, analystSettingsSchema, usageToday } from '../../review/analyst-settings.ts';
import { CONSENT, examplePreview } from '../../review/payload.ts';
import { ConsentDialog } from '../assistant/dialogs/ConsentDialog.tsx';
import { DataBox } from '../assistant/text/DataBox.tsx';
import { useAssistant } from '../assistant/use-assistant.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { showDialog } from '../widgets/Dialog.tsx';
import { SwitchField } from '../widgets/Field.tsx';
import { counted } from '../widgets/figures.ts';
import { ApiKey } from './ApiKeySection.tsx';
import { CommittedField, Prices, UsdField } from './CommittedField.tsx';
import { useStored } from './use-stored.ts';

export function ReviewSection(): JSX.Element {
  const assistant = useAssistant();
  const [settings, update] = useStored(assistant.verdictSettings);
  const locks = useAtom(assistant.locks);
  const usage = useAtom(assistant.verdictUsage);
  const isOn = (): boolean => settings().enabled && locks().remoteReview === null;

  async function widen(title: string, change: Partial<AnalystSettings>): Promise<void> {
    if (await askConsent(title, { ...settings(), ...change }.sendFileBodies)) update(change);
  }

  function describeToday(): string {
    const { calls, estimatedUsd } = usageToday(usage(), Date.now());
    return `Today: ${counted(calls, 'request')}, about ${describeUsd(estimatedUsd)}.`;
  }

  return (
    <>
      <p class="muted">
        Local rules check every call that Claude Code makes. They are always on, and send nothing. They catch accidents
        and crude injection, and are no sandbox.
      </p>
      <SwitchField
        label="Claude’s verdict"
        hint={locks().remoteReview ?? 'A second opinion on doubtful calls, paid for with your API key.'}
        checked={isOn()}
        disabled={locks().remoteReview !== null}
        onChange={(on) =>
          on ? void widen('Turn on Claude’s verdict?', { enabled: true }) : update({ enabled: false })
        }
      />
      <SwitchField
        label="Send what would be written to files"
        hint="The start of the text in a Write or an Edit, redacted."
        checked={settings().sendFileBodies}
        disabled={!isOn()}
        onChange={(on) =>
          on
            ? void widen('Send what would be written too?', { sendFileBodies: true })
            : update({ sendFileBodies: false })
        }
      />
      <ApiKey />
      <div class="field-pair">
        <CommittedField
          label="Model"
          value={settings().model}
          onCommit={(text) => update({ model: analystSettingsSchema.shape.model.parse(text) })}
        />
        <UsdField
          label="Daily budget, in dollars"
          hint={describeToday()}
          usd={settings().dailyBudgetUsd}
          onCommit={(dailyBudgetUsd) => update({ dailyBudgetUsd })}
        />
      </div>
      <Prices
        inputUsd={settings().inputUsdPerMillion}
        outputUsd={settings().outputUsdPerMillion}
        onInput={(inputUsdPerMillion) => update({ inputUsdPerMillion })}
        onOutput={(outputUsdPerMillion) => update({ outputUsdPerMillion })}
      />
    </>
  );
}

function askConsent(title: string, sendFileBodies: boolean): Promise<true | undefined> {
  return showDialog<true>((close) => (
    <ConsentDialog
      title={title}
      width={640}
      onDefault={() => close()}
      actions={(isAwake) => (
        <>
          <Button disabled={!isAwake()} onClick={() => close(true)}>
            Turn on
          </Button>
          <span class="grow" />
          <Button autofocus variant="primary" onClick={() => close()}>
            Cancel
          </Button>
        </>
      )}
    >
      <For each={CONSENT}>{(paragraph) => <p>{paragraph}</p>}</For>
      <DataBox label="What would be sent for an invented call">{examplePreview(sendFileBodies)}</DataBox>
    </ConsentDialog>
  ));
}
