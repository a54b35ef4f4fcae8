import ArrowUp from 'lucide-solid/icons/arrow-up';
import Play from 'lucide-solid/icons/play';
import Square from 'lucide-solid/icons/square';
import X from 'lucide-solid/icons/x';
import { createEffect, For, type JSX, Show, untrack } from 'solid-js';
import { registerCommands } from '../../state/commands.ts';
import { useAtom } from '../../state/use-atom.ts';
import { Button, IconButton } from '../../widgets/Button.tsx';
import { Notice, Spinner } from '../../widgets/States.tsx';
import { setToAttach, toAttach } from '../ask-about.ts';
import { openSetUp } from '../dialogs/SetUpDialog.tsx';
import { draft, revealPanel, setDraft, setWantsFocus, wantsFocus } from '../panel-state.ts';
import { useAssistant } from '../use-assistant.ts';
import { createCompletions } from './completions.tsx';
import './composer.css';

/** Safari ends a composition before it reports the Enter that confirmed it, which then has only this code. */
const IME_KEY_CODE = 229;

export function Composer(): JSX.Element {
  const assistant = useAssistant();
  const status = useAtom(assistant.status);
  const settings = useAtom(assistant.settings);
  const isBusy = (): boolean => status().phase !== 'idle' && status().phase !== 'ready';
  let input!: HTMLTextAreaElement;
  let isSending = false;
  const completions = createCompletions(() => input);

  createEffect(() => {
    if (!wantsFocus()) return;
    setWantsFocus(false);
    // A dialog or a menu that is closing gives the focus back first.
    setTimeout(() => input.focus());
  });

  async function send(): Promise<void> {
    if (settings().mode === 'off') return openSetUp();
    const text = draft();
    if (isSending || text.trim() === '') return;
    completions.close();
    isSending = true;
    const isSent = await assistant.send(text);
    isSending = false;
    // What was typed while Claude Code started belongs to the next question.
    if (isSent && draft().startsWith(text)) setDraft(draft().slice(text.length).trimStart());
  }

  registerCommands(() => [
    {
      group: 'Assistant',
      title: 'Send the question',
      icon: ArrowUp,
      disabled: isBusy() || draft().trim() === '',
      run: () => {
        revealPanel();
        return send();
      },
    },
  ]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
    completions.onKeyDown(event);
    // Out of the box, keys are shortcuts again.
    if (event.key === 'Escape' && !event.defaultPrevented) input.blur();
    if (event.defaultPrevented || event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void send();
  }

  return (
    <>
      <SilenceCue />
      <div class="composer">
        {completions.list}
        <Attachments />
        <textarea
          ref={input}
          rows="1"
          aria-label="Question"
          placeholder="Ask about this log…"
          {...completions.inputProps}
          value={draft()}
          onInput={() => {
            setDraft(input.value);
            void completions.update();
          }}
          onKeyDown={onKeyDown}
          onBlur={completions.close}
        />
        <div class="composer-bar">
          <CurrentStep />
          <Show when={settings().mode === 'full' && status().start}>
            <Button small variant="primary" icon={Play} onClick={() => void assistant.start()}>
              {status().start}
            </Button>
          </Show>
          <Show
            when={isBusy()}
            fallback={
              <IconButton
                small
                variant="primary"
                icon={ArrowUp}
                label="Send"
                keys="enter"
                disabled={draft().trim() === ''}
                onClick={() => void send()}
              />
            }
          >
            <Button small icon={Square} disabled={status().phase === 'stopping'} onClick={() => assistant.stop()}>
              Stop
            </Button>
          </Show>
        </div>
      </div>
    </>
  );
}

function Attachments(): JSX.Element {
  const assistant = useAssistant();
  const attachments = useAtom(assistant.attachments);

  createEffect(() => {
    if (toAttach().length === 0) return;
    for (const attachment of toAttach()) untrack(() => assistant.attach(attachment));
    setToAttach([]);
  });

  return (
    <Show when={attachments().length > 0}>
      <ul class="attachments" aria-label="Attached">
        <For each={attachments()}>
          {(attachment) => (
            <li data-tip={attachment.text.slice(0, 400)}>
              <span class="truncate">{attachment.label}</span>
              <IconButton
                small
                icon={X}
                label={`Remove ${attachment.label}`}
                onClick={() => assistant.detach(attachment)}
              />
            </li>
          )}
        </For>
      </ul>
    </Show>
  );
}

function CurrentStep(): JSX.Element {
  const activity = useAtom(useAssistant().activity);
  return (
    <div class="composer-step">
      <Show when={activity()}>
        <Spinner />
      </Show>
      <span class="truncate" role="status">
        {activity()?.text}
      </span>
      <span class="figure faint">{activity()?.elapsed}</span>
    </div>
  );
}

function SilenceCue(): JSX.Element {
  const assistant = useAssistant();
  const activity = useAtom(assistant.activity);
  return (
    <Show when={activity()?.cue}>
      <Notice
        actions={
          <Button small onClick={() => assistant.keepWaiting()}>
            Keep waiting
          </Button>
        }
      >
        {activity()?.cue}
      </Notice>
    </Show>
  );
}
