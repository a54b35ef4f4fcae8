import MessageSquare from 'lucide-solid/icons/message-square';
import Sparkles from 'lucide-solid/icons/sparkles';
import { For, type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { EmptyState } from '../widgets/States.tsx';
import { openSetUp } from './dialogs/SetUpDialog.tsx';
import { draft, focusComposer, setDraft } from './panel-state.ts';
import { useAssistant } from './use-assistant.ts';

const ANY_LOG_QUESTIONS = [
  'What went wrong, and when did it start?',
  'Which errors are the most common?',
  'Is anything unusually slow?',
];

export function Welcome(): JSX.Element {
  const { projects, logs } = useWorkspace();
  const settings = useAtom(useAssistant().settings);
  const project = useAtom(projects.document);
  const log = useAtom(logs.current);
  const questions = (): string[] => project().questions ?? (log() ? ANY_LOG_QUESTIONS : []);
  const isOff = (): boolean => settings().mode === 'off';

  function suggest(question: string): void {
    const own = questions().includes(draft()) ? '' : draft().trim();
    setDraft(own === '' ? question : `${own}\n${question}`);
    focusComposer();
  }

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
                <button type="button" onClick={() => suggest(question)}>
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
