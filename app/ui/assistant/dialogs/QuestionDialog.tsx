import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Question } from '../../../assistant/assistant.ts';
import { Button } from '../../widgets/Button.tsx';
import { focusedBody } from '../../widgets/mount.ts';
import { TextArea } from '../../widgets/TextArea.tsx';
import { useAssistant } from '../use-assistant.ts';
import { ConsentDialog } from './ConsentDialog.tsx';

export function QuestionDialog({ question }: { question: Question }): JSX.Element {
  const assistant = useAssistant();
  const [draft, setDraft] = createSignal(question.draft);
  const answer = (choiceId: string): void => assistant.answer(question, choiceId, draft());
  const fallback = question.choices.at(-1)!;

  return (
    <Show when={focusedBody()} keyed>
      <ConsentDialog
        title={question.title}
        width={560}
        onDefault={() => answer(fallback.id)}
        actions={(isAwake) => (
          <>
            <For each={question.choices.slice(0, -1)}>
              {({ id, label }) => (
                <Button disabled={!isAwake()} onClick={() => answer(id)}>
                  {label}
                </Button>
              )}
            </For>
            <span class="grow" />
            <Button autofocus={question.draft === undefined} variant="primary" onClick={() => answer(fallback.id)}>
              {fallback.label}
            </Button>
          </>
        )}
      >
        <For each={question.paragraphs}>{(paragraph) => <p>{paragraph}</p>}</For>
        <Show when={question.path}>{(path) => <code class="consent-path">{path()}</code>}</Show>
        <For each={question.lists}>
          {({ heading, items }) => (
            <div class="consent-list">
              <h3>{heading}</h3>
              <ul>
                <For each={items}>{(item) => <li>{item}</li>}</For>
              </ul>
            </div>
          )}
        </For>
        <Show when={question.draft !== undefined}>
          <TextArea autofocus label="Summary" rows={12} value={draft() ?? ''} onInput={setDraft} />
        </Show>
      </ConsentDialog>
    </Show>
  );
}
