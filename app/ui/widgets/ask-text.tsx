import { createSignal } from 'solid-js';
import { showDialog } from './Dialog.tsx';
import { TextField } from './Field.tsx';
import { FormDialog } from './FormDialog.tsx';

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
      <FormDialog
        title={question.title}
        action={question.action}
        width={480}
        disabled={text().trim() === ''}
        close={close}
        onSubmit={async () => close(text().trim())}
      >
        <TextField
          autofocus
          label={question.label}
          hint={question.hint}
          value={text()}
          onInput={setText}
          onFocus={(event) => event.currentTarget.select()}
        />
      </FormDialog>
    );
  });
}
