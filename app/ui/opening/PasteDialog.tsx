import { createSignal } from 'solid-js';
import { Button } from '../widgets/Button.tsx';
import { Dialog, showDialog } from '../widgets/Dialog.tsx';

/** Resolves to the text, or to undefined if the user cancels. */
export function askForLogText(start = ''): Promise<string | undefined> {
  return showDialog<string>((close) => {
    const [text, setText] = createSignal(start);
    return (
      <Dialog
        title="Paste a log"
        width={720}
        onClose={close}
        onSubmit={() => close(text())}
        actions={
          <Button type="submit" variant="primary" disabled={text().trim() === ''}>
            Open
          </Button>
        }
      >
        <textarea
          autofocus
          class="input mono"
          rows="14"
          wrap="off"
          spellcheck={false}
          aria-label="Log text"
          placeholder="Paste lines in any format. They stay on this machine."
          value={text()}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Dialog>
    );
  });
}
