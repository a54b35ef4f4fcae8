import X from 'lucide-solid/icons/x';
import { For, Index, type JSX, Match, Switch } from 'solid-js';
import { IconButton } from '../../widgets/Button.tsx';
import { type Column, type PartName, PARTS, type Row } from './form.ts';
import { FormulaInput } from './FormulaInput.tsx';

interface PartRowsProps {
  name: PartName;
  rows: Row[];
  /** The labels of the chart's lines. */
  lines: string[];
  onInput: (position: number, key: string, text: string) => void;
  onRemove: (position: number) => void;
}

/** The rows of one kind of part, under shared headings. */
export function PartRows(props: PartRowsProps): JSX.Element {
  const { title, noun, columns } = PARTS[props.name];
  const template = `${columns.map(({ grow }) => `minmax(0, ${grow}fr)`).join(' ')} auto`;
  return (
    <fieldset class="part" data-part={props.name} style={{ 'grid-template-columns': template }}>
      <legend>{title}</legend>
      <div class="part-row field-note" aria-hidden="true">
        <For each={columns}>{({ label }) => <span class="truncate">{label}</span>}</For>
      </div>
      <For each={props.rows}>
        {(row, position) => (
          <div class="part-row">
            <For each={columns}>
              {(column, at) => (
                <Cell
                  column={column}
                  label={`${noun} ${position() + 1}: ${column.label}`}
                  value={row[column.key] ?? ''}
                  lines={props.lines}
                  autofocus={props.name === 'lines' && at() === 0}
                  onInput={(text) => props.onInput(position(), column.key, text)}
                />
              )}
            </For>
            <IconButton
              icon={X}
              label={`Remove ${noun} ${position() + 1}`}
              onClick={() => props.onRemove(position())}
            />
          </div>
        )}
      </For>
    </fieldset>
  );
}

interface CellProps {
  column: Column;
  label: string;
  value: string;
  lines: string[];
  autofocus: boolean;
  onInput: (text: string) => void;
}

function Cell(props: CellProps): JSX.Element {
  const { kind, choices, placeholder = '' } = props.column;

  function options(): [value: string, label: string][] {
    if (choices !== 'lines') return choices ?? [];
    const labels = new Set([...props.lines, props.value].filter((label) => label !== '' && label !== 'axis'));
    return [['', placeholder], ...[...labels].map((label): [string, string] => [label, label])];
  }

  return (
    <Switch
      fallback={
        <input
          class={kind ? 'input mono' : 'input'}
          autocomplete="off"
          spellcheck={false}
          aria-label={props.label}
          placeholder={placeholder}
          value={props.value}
          onInput={({ currentTarget }) => props.onInput(currentTarget.value)}
        />
      }
    >
      <Match when={kind === 'formula'}>
        <FormulaInput
          label={props.label}
          value={props.value}
          placeholder={placeholder}
          autofocus={props.autofocus}
          onInput={props.onInput}
        />
      </Match>
      <Match when={choices}>
        <select
          class="input"
          aria-label={props.label}
          onChange={({ currentTarget }) => props.onInput(currentTarget.value)}
        >
          <Index each={options()}>
            {(option) => (
              <option value={option()[0]} selected={option()[0] === props.value}>
                {option()[1]}
              </option>
            )}
          </Index>
        </select>
      </Match>
    </Switch>
  );
}
