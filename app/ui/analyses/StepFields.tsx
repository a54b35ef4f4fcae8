import Plus from 'lucide-solid/icons/plus';
import X from 'lucide-solid/icons/x';
import { For, type JSX, Show } from 'solid-js';
import { Button, IconButton } from '../widgets/Button.tsx';
import { choicesOf, type Draft, hintOf, inputOf, INPUTS, type Row, type Schema } from './step-form.ts';

interface StepFieldsProps {
  step: Draft;
  /** From 1. */
  number: number;
  /** A position past the last row adds one. */
  onChange: (position: number, change: Partial<Row>) => void;
  onRemove: (position: number) => void;
}

/** A row for each input that the step gives its verb: which input, and its value. */
export function StepFields(props: StepFieldsProps): JSX.Element {
  let element!: HTMLDivElement;
  const names = (): string[] => (INPUTS.get(props.step.verb) ?? []).map(({ name }) => name);
  const unused = (): string[] => names().filter((name) => !props.step.rows.some((row) => row.name === name));

  function add(): void {
    props.onChange(props.step.rows.length, { name: unused()[0], text: '' });
    queueMicrotask(() => element.querySelector<HTMLElement>('div:last-of-type > select')?.focus());
  }

  return (
    <div ref={element} class="analysis-inputs">
      <For each={props.step.rows}>
        {(row, position) => {
          const schema = (): Schema => inputOf(props.step.verb, row.name)?.schema ?? { type: 'string' };
          const label = (): string => `${row.name} of step ${props.number}`;
          const setText = (text: string): void => props.onChange(position(), { text });
          return (
            <div>
              <Chooser
                label={`Input ${position() + 1} of step ${props.number}`}
                value={row.name}
                options={names().filter((name) => name === row.name || unused().includes(name))}
                onChange={(name) => props.onChange(position(), { name, stored: undefined })}
              />
              <Show
                when={choicesOf(schema())}
                fallback={
                  <input
                    class="input mono"
                    autocomplete="off"
                    spellcheck={false}
                    aria-label={label()}
                    placeholder={hintOf(schema())}
                    value={row.text}
                    onInput={({ currentTarget }) => setText(currentTarget.value)}
                  />
                }
              >
                {(choices) => <Chooser label={label()} value={row.text} options={choices()} onChange={setText} />}
              </Show>
              <IconButton icon={X} label={`Remove ${label()}`} onClick={() => props.onRemove(position())} />
            </div>
          );
        }}
      </For>
      <Show when={unused().length > 0}>
        <Button small variant="ghost" icon={Plus} aria-label={`Add an input to step ${props.number}`} onClick={add}>
          Add an input
        </Button>
      </Show>
    </div>
  );
}

/** A value that is not among the options is offered too, so that opening the editor changes nothing. */
export function Chooser(props: {
  label: string;
  value: string;
  options: string[];
  onChange: (value: string) => void;
}): JSX.Element {
  return (
    <select
      class="input"
      aria-label={props.label}
      onChange={({ currentTarget }) => props.onChange(currentTarget.value)}
    >
      <For each={props.options.includes(props.value) ? props.options : [props.value, ...props.options]}>
        {(option) => <option selected={option === props.value}>{option}</option>}
      </For>
    </select>
  );
}
