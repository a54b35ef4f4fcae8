import { createSignal } from 'solid-js';
import { showDialog } from '../widgets/Dialog.tsx';
import { FormDialog } from '../widgets/FormDialog.tsx';
import { submitOnModEnter } from '../widgets/TextArea.tsx';

/** The text stays in the dialog if it cannot be opened. */
export function showPasteDialog(open: (text: string) => Promise<void>): Promise<void> {
  return showDialog((close) => {
    const [text, setText] = createSignal('');
    return (
      <FormDialog
        title="Paste a log"
        action="Open"
        width={720}
        disabled={text().trim() === ''}
        close={close}
        onSubmit={() => open(text())}
      >
        <textarea
          autofocus
          class="input mono"
          rows="14"
          wrap="off"
          spellcheck={false}
          aria-label="Log text"
          placeholder="Paste lines in any format. They stay on this machine."
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={submitOnModEnter}
        />
      </FormDialog>
    );
  });
}
