import Check from 'lucide-solid/icons/check';
import Lock from 'lucide-solid/icons/lock';
import { createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import { type PermissionMode, permissionMode } from '../../../protocol/policy.ts';
import { fullModeOf, ignoredModeNote, MODE_NAMES } from '../../assistant/settings.ts';
import { chooseMode, OFFERED_MODES } from '../assistant/modes.ts';
import { Refusal } from '../assistant/Notices.tsx';
import { Message } from '../assistant/text/Message.tsx';
import { useAssistant } from '../assistant/use-assistant.ts';
import { useApp } from '../state/app.ts';
import { createQuery } from '../state/query.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { SelectField } from '../widgets/Field.tsx';
import { Notice } from '../widgets/States.tsx';
import { ApiKey } from './ApiKeySection.tsx';
import { NeedsHelper } from './NeedsHelper.tsx';
import './settings.css';

const FULL_MODES: Record<PermissionMode, string> = {
  default: 'asks before anything that your rules do not allow',
  acceptEdits: 'edits files in the folder without asking',
  auto: 'Claude Code’s own classifier decides, not you',
  plan: 'reads and plans, and edits nothing',
};

/** The choice of mode, and what the chosen one needs before it can answer. */
export function ModeSetup(props: { from: 'chip' | 'settings' }): JSX.Element {
  const assistant = useAssistant();
  const settings = useAtom(assistant.settings);
  const locks = useAtom(assistant.locks);
  // An earlier refusal would repeat what the checks below say.
  assistant.dismissNotice();
  return (
    <>
      <div class="modes" role="group" aria-label="Mode">
        <For each={OFFERED_MODES}>
          {(offered) => (
            <button
              type="button"
              aria-pressed={settings().mode === offered.mode}
              disabled={locks().modes[offered.mode] !== null}
              onClick={() => void chooseMode(assistant, offered.mode, props.from)}
            >
              <Show when={locks().modes[offered.mode]} fallback={<offered.icon />}>
                <Lock />
              </Show>
              <span class="grow">
                <strong>{MODE_NAMES[offered.mode]}</strong>{' '}
                <span class="field-note">{locks().modes[offered.mode] ?? offered.text}</span>
              </span>
              <Check class="modes-tick" />
            </button>
          )}
        </For>
      </div>
      <Refusal />
      <Show when={settings().mode === 'full' || ignoredModeNote(settings())}>
        <SelectField
          label="Full’s permission mode"
          hint={ignoredModeNote(settings()) ?? Object.values(locks().fullModes).find(Boolean)}
          value={fullModeOf(settings())}
          options={permissionMode.options.map((mode) => ({
            value: mode,
            label: `${mode}: ${FULL_MODES[mode]}`,
            disabled: locks().fullModes[mode] !== null,
          }))}
          onChange={(fullMode) => void assistant.configure({ fullMode })}
        />
      </Show>
      <Switch>
        <Match when={settings().mode === 'in-app'}>
          <ApiKey />
        </Match>
        <Match when={settings().mode !== 'off'}>
          <NeedsHelper>
            <ClaudeCodeCheck />
          </NeedsHelper>
        </Match>
      </Switch>
    </>
  );
}

function ClaudeCodeCheck(): JSX.Element {
  const { link } = useApp();
  const [round, setRound] = createSignal(1);
  const status = createQuery(() => (round() ? link.request('claude.status', {}) : undefined));
  const problem = (): string | undefined => status.error() ?? status.value()?.problem?.message;
  return (
    <Switch fallback={<Notice>Found Claude Code {status.value()?.version}, signed in.</Notice>}>
      <Match when={status.pending()}>
        <Notice>Looking for Claude Code…</Notice>
      </Match>
      <Match when={problem()}>
        <Notice
          tone="warning"
          actions={
            <Button small onClick={() => setRound(round() + 1)}>
              Check again
            </Button>
          }
        >
          <Message text={problem() ?? ''} />
        </Notice>
      </Match>
    </Switch>
  );
}
