import { createSignal } from 'solid-js';
import { Button } from './Button.tsx';
import { Dialog, showDialog } from './Dialog.tsx';
import { TextField } from './Field.tsx';

/** Asks for one line that is not blank. Undefined when the user cancels. */
export function askText(question: {
  title: string;
  label: string;
  action: string;
  value?: string;
  hint?: string;
}): Promise<string | undefined> {
  return showDialog<string>((close) => {
    const [text, setText] = createSignal(question.value ?? '');
    return (
      <Dialog
        title={question.title}
        onClose={close}
        onSubmit={() => close(text().trim())}
        actions={
          <Button type="submit" variant="primary" disabled={text().trim() === ''}>
            {question.action}
          </Button>
        }
      >
        <TextField
          autofocus
          label={question.label}
          hint={question.hint}
          value={text()}
          onInput={setText}
          onFocus={(event) => event.currentTarget.select()}
        />
      </Dialog>
    );
  });
}
