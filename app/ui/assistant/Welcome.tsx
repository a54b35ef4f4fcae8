import MessageSquare from 'lucide-solid/icons/message-square';
import Sparkles from 'lucide-solid/icons/sparkles';
import { For, type JSX, Show } from 'solid-js';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { EmptyState } from '../widgets/States.tsx';
import { openSetUp } from './dialogs/SetUpDialog.tsx';
import { suggest, useSuggestions } from './suggestions.ts';
import { useAssistant } from './use-assistant.ts';

export function Welcome(): JSX.Element {
  const settings = useAtom(useAssistant().settings);
  const questions = useSuggestions();
  const isOff = (): boolean => settings().mode === 'off';

  return (
    <div class="assistant-welcome">
      <EmptyState
        icon={Sparkles}
        title="Ask what went wrong"
        text={
          isOff()
            ? 'Claude can filter, chart and point at records in this view while you watch. Use your own Claude Code, or an API key.'
            : 'Claude filters, charts and points at records in this view. No record leaves this computer before you send a question.'
        }
      >
        <Show when={isOff()}>
          <Button variant="primary" onClick={() => void openSetUp()}>
            Set up AI
          </Button>
        </Show>
      </EmptyState>
      <Show when={questions().length > 0}>
        <ul class="suggestions" aria-label="Questions to try">
          <For each={questions()}>
            {(question) => (
              <li>
                <button type="button" onClick={() => suggest(question, questions())}>
                  <MessageSquare />
                  {question}
                </button>
              </li>
            )}
          </For>
        </ul>
      </Show>
    </div>
  );
}
