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
        />
      )}
    </Field>
  );
}
