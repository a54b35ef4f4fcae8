import { createUniqueId, For, type JSX, Show, splitProps } from 'solid-js';
import './controls.css';

interface Labelled {
  label: string;
  hint?: JSX.Element;
  error?: string | null;
}

type ControlProps = { id: string; 'aria-describedby': string; 'aria-invalid': boolean };

/** A label, a hint and an error around any control, which must take the props that it is given. */
export function Field(props: Labelled & { children: (control: ControlProps) => JSX.Element }): JSX.Element {
  const id = createUniqueId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.children({
        id,
        'aria-describedby': `${id}-note`,
        get 'aria-invalid'() {
          return Boolean(props.error);
        },
      })}
      <p id={`${id}-note`} class="field-note" data-error={Boolean(props.error)} aria-live="polite">
        {props.error || props.hint}
      </p>
    </div>
  );
}

type InputProps = Omit<JSX.InputHTMLAttributes<HTMLInputElement>, 'onInput'>;

export function TextField(
  props: Labelled & InputProps & { mono?: boolean; onInput?: (text: string) => void },
): JSX.Element {
  const [labelled, own, rest] = splitProps(props, ['label', 'hint', 'error'], ['mono', 'onInput']);
  return (
    <Field {...labelled}>
      {(control) => (
        <input
          autocomplete="off"
          spellcheck={false}
          {...control}
          {...rest}
          class={own.mono ? 'input mono' : 'input'}
          onInput={(event) => own.onInput?.(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export interface Choice<Value extends string> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface ChoiceProps<Value extends string> {
  value: Value;
  options: readonly Choice<Value>[];
  onChange: (value: Value) => void;
  disabled?: boolean;
}

export function SelectField<Value extends string>(props: Labelled & ChoiceProps<Value>): JSX.Element {
  return (
    <Field label={props.label} hint={props.hint} error={props.error}>
      {(control) => (
        <select
          {...control}
          class="input"
          disabled={props.disabled}
          onChange={(event) => props.onChange(event.currentTarget.value as Value)}
        >
          <For each={props.options}>
            {(option) => (
              <option value={option.value} selected={option.value === props.value} disabled={option.disabled}>
                {option.label}
              </option>
            )}
          </For>
        </select>
      )}
    </Field>
  );
}

/** A few choices side by side, one of them pressed. */
export function Segmented<Value extends string>(props: ChoiceProps<Value> & { label: string }): JSX.Element {
  return (
    <div class="segmented" role="group" aria-label={props.label}>
      <For each={props.options}>
        {(option) => (
          <button
            type="button"
            aria-pressed={option.value === props.value}
            disabled={props.disabled || option.disabled}
            onClick={() => props.onChange(option.value)}
          >
            {option.label}
          </button>
        )}
      </For>
    </div>
  );
}

interface SwitchProps extends Omit<Labelled, 'error'> {
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

/** It moves only when `checked` does, so a change can be refused or confirmed first. */
export function SwitchField(props: SwitchProps): JSX.Element {
  const id = createUniqueId();
  return (
    <div class="switch-field">
      <div class="grow">
        <label for={id}>{props.label}</label>
        <Show when={props.hint}>
          <p id={`${id}-note`} class="field-note">
            {props.hint}
          </p>
        </Show>
      </div>
      <button
        id={id}
        type="button"
        role="switch"
        class="switch"
        aria-checked={props.checked}
        aria-describedby={props.hint ? `${id}-note` : undefined}
        disabled={props.disabled}
        onClick={() => props.onChange(!props.checked)}
      />
    </div>
  );
}
