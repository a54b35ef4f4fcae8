import { createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import type { ZodType } from 'zod';
import { visible } from '../../assistant/calls/escapes.ts';
import { MODE_NAMES, settingsSchema } from '../../assistant/settings.ts';
import { askToNotify, notificationPermission } from '../assistant/attention.ts';
import { formatMoment } from '../assistant/text/moment.ts';
import { useAssistant } from '../assistant/use-assistant.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { CommittedField, parseUsd, Prices } from './CommittedField.tsx';
import { ModeSetup } from './ModeSetup.tsx';

const { shape } = settingsSchema;

export function AssistantSection(): JSX.Element {
  const assistant = useAssistant();
  const settings = useAtom(assistant.settings);
  const locks = useAtom(assistant.locks);

  function setLimit(text: string): Promise<void> {
    const maxUsd = text === '' ? null : parseUsd(text);
    return assistant.configure({ maxUsd: checked(shape.maxUsd, maxUsd, 'The limit must be above zero, or empty.') });
  }

  return (
    <>
      <ModeSetup from="settings" />
      <CommittedField
        label="Spend limit for a conversation, in dollars"
        placeholder={locks().maxUsd ? 'The policy’s cap' : 'No limit'}
        hint={locks().maxUsd ?? 'For paying by API key. At the limit the assistant stops and says so.'}
        value={String(settings().maxUsd ?? '')}
        onCommit={setLimit}
      />
      <Notifications />
      <h4>Claude Code</h4>
      <ClaudeCodeFields />
      <h4>Trusted folders</h4>
      <TrustedFolders />
      <h4>In-app</h4>
      <InAppFields />
    </>
  );
}

/** A stored setting falls back to its default, where typed input must be refused. */
function checked<Value>(schema: ZodType<Value>, value: unknown, message: string): Value {
  const parsed = schema.parse(value);
  if (parsed !== value) throw new Error(message);
  return parsed;
}

function ClaudeCodeFields(): JSX.Element {
  const assistant = useAssistant();
  const settings = useAtom(assistant.settings);

  function setSite(text: string): Promise<void> {
    const host = text.toLowerCase().replace(/^https:\/\/|\/$/g, '');
    return assistant.configure({
      docsSite: checked(shape.docsSite, host, 'Write a host alone, such as docs.example.com.'),
    });
  }

  return (
    <div class="field-pair">
      <CommittedField
        label="Model"
        placeholder="Claude Code’s choice"
        hint="An alias such as sonnet, or a full name."
        value={settings().model}
        onCommit={(model) => assistant.configure({ model })}
      />
      <CommittedField
        label="Documentation site"
        placeholder="None"
        hint="Full may fetch from it without asking."
        value={settings().docsSite}
        onCommit={setSite}
      />
    </div>
  );
}

function InAppFields(): JSX.Element {
  const assistant = useAssistant();
  const settings = useAtom(assistant.settings);
  return (
    <>
      <div class="field-pair">
        <CommittedField
          label="In-app model"
          value={settings().inAppModel}
          onCommit={(text) => assistant.configure({ inAppModel: checked(shape.inAppModel, text, 'Name a model.') })}
        />
        <CommittedField
          label="Most rounds in an answer"
          value={String(settings().inAppMaxRounds)}
          onCommit={(text) =>
            assistant.configure({
              inAppMaxRounds: checked(shape.inAppMaxRounds, Number(text), 'Write a whole number from 1 to 200.'),
            })
          }
        />
      </div>
      <Prices
        inputUsd={settings().inAppInputUsdPerMillion}
        outputUsd={settings().inAppOutputUsdPerMillion}
        onInput={(inAppInputUsdPerMillion) => assistant.configure({ inAppInputUsdPerMillion })}
        onOutput={(inAppOutputUsdPerMillion) => assistant.configure({ inAppOutputUsdPerMillion })}
      />
    </>
  );
}

function TrustedFolders(): JSX.Element {
  const assistant = useAssistant();
  const folders = useAtom(assistant.confirmedFolders);
  return (
    <ul class="settings-list" aria-label="Trusted folders">
      <For
        each={folders()}
        fallback={<li class="muted">None yet. You are asked the first time that Claude Code starts in a folder.</li>}
      >
        {(folder) => (
          <li>
            <div class="grow">
              <span class="mono">{visible(folder.path)}</span>
              <p class="field-note">
                For {MODE_NAMES[folder.profile]}, since {formatMoment(folder.confirmedAt)}
              </p>
            </div>
            <Button small variant="danger" onClick={() => void assistant.revoke(folder)}>
              Revoke
            </Button>
          </li>
        )}
      </For>
    </ul>
  );
}

function Notifications(): JSX.Element {
  const [permission, setPermission] = createSignal(notificationPermission());
  return (
    <div class="switch-field">
      <div class="grow">
        <span class="settings-label">Notifications</span>
        <p class="field-note">
          <Switch fallback="Be told when an approval waits and you are in another window.">
            <Match when={permission() === 'granted'}>
              You are told when an approval waits and you are in another window.
            </Match>
            <Match when={permission() === 'denied'}>
              The browser blocks them. Its settings for this site can allow them.
            </Match>
          </Switch>
        </p>
      </div>
      <Show when={permission() === 'default'}>
        <Button small onClick={() => void askToNotify().then(() => setPermission(notificationPermission()))}>
          Allow
        </Button>
      </Show>
    </div>
  );
}
