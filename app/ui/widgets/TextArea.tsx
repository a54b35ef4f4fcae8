import type { JSX } from 'solid-js';
import { Field } from './Field.tsx';

interface TextAreaProps {
  label: string;
  hint?: string;
  placeholder?: string;
  rows: number;
  mono?: boolean;
  autofocus?: boolean;
  value: string;
  onInput: (text: string) => void;
}

/** Enter alone starts a new line. */
export function submitOnModEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
  event.currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.click();
}

export function TextArea(props: TextAreaProps): JSX.Element {
  return (
    <Field label={props.label} hint={props.hint}>
      {(control) => (
        <textarea
          {...control}
          class="input"
          classList={{ mono: props.mono }}
          spellcheck={!props.mono}
          autofocus={props.autofocus}
          placeholder={props.placeholder}
          rows={props.rows}
          value={props.value}
          onInput={({ currentTarget }) => props.onInput(currentTarget.value)}
          onKeyDown={submitOnModEnter}
        />
      )}
    </Field>
  );
}
