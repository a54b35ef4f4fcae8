import { createSignal, For, type JSX, Show } from 'solid-js';
import type { Completion } from '../../../assistant/assistant.ts';
import { createListCursor } from '../../widgets/list-cursor.ts';
import { setDraft } from '../panel-state.ts';
import { useAssistant } from '../use-assistant.ts';

export interface Completions {
  list: JSX.Element;
  inputProps: JSX.AriaAttributes;
  /** Asks again for the text before the caret. */
  update: () => Promise<void>;
  close: () => void;
  /** Prevents the default of the keys that it uses. */
  onKeyDown: (event: KeyboardEvent) => void;
}

const NONE: Completion[] = [];

export function createCompletions(input: () => HTMLTextAreaElement): Completions {
  const assistant = useAssistant();
  const [items, setItems] = createSignal(NONE);
  const cursor = createListCursor(items);
  const beforeCaret = (): string => input().value.slice(0, input().selectionStart);
  /** The text that `items` complete. */
  let completed = '';
  let round = 0;

  function close(): void {
    round++;
    setItems(NONE);
  }

  async function update(): Promise<void> {
    const [asked, text] = [++round, beforeCaret()];
    const found = await assistant.complete(text);
    if (asked !== round) return;
    completed = text;
    setItems(found.length > 0 ? found : NONE);
  }

  function accept({ text, start }: Completion): void {
    input().setRangeText(text, start, input().selectionStart, 'end');
    setDraft(input().value);
    close();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const item = cursor.item();
    if (!item || event.shiftKey || !beforeCaret().startsWith(completed)) return;
    cursor.onKeyDown(event);
    const isTypedOut = beforeCaret().slice(item.start) === item.text.trimEnd();
    if (event.key === 'Escape') close();
    else if (event.key === 'Tab' || (event.key === 'Enter' && !isTypedOut)) accept(item);
    else return;
    event.preventDefault();
  }

  const list = (
    <Show when={items().length > 0}>
      <div class="menu completions" aria-label="Completions" {...cursor.listProps}>
        <For each={items()}>
          {(item, position) => (
            <div class="menu-item" {...cursor.optionProps(position)} onClick={() => accept(item)}>
              <span class="mono truncate">{item.label}</span>
              <small class="grow truncate">{item.detail}</small>
            </div>
          )}
        </For>
      </div>
    </Show>
  );

  // A text area may not be a combobox, so it takes only the attributes that a text box can have.
  const inputProps: JSX.AriaAttributes = {
    'aria-autocomplete': 'list',
    get 'aria-controls'() {
      return items().length > 0 ? cursor.listProps.id : undefined;
    },
    get 'aria-activedescendant'() {
      return cursor.inputProps['aria-activedescendant'];
    },
  };
  return { list, inputProps, update, close, onKeyDown };
}
