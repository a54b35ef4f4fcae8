import { createMemo, createSignal, createUniqueId, For, type JSX, Show } from 'solid-js';
import { anyMatch, unknownField } from '../../../log/filter/look-up.ts';
import { FormulaError } from '../../../log/formula/formula.ts';
import { parseFormula } from '../../../log/formula/parse.ts';
import type { Log, QueryOptions } from '../../../log/log.ts';
import { createLogQuery, useLog } from '../../state/open-log.ts';
import { createListCursor } from '../../widgets/list-cursor.ts';
import { type Completion, completionsAt } from './completions.ts';
import { settled } from './settled.ts';

/** Half a formula is not yet a mistake. */
const PATIENCE_MS = 600;

interface FormulaInputProps {
  label: string;
  value: string;
  placeholder?: string;
  autofocus?: boolean;
  onInput: (text: string) => void;
}

/** Completes fields and functions, and underlines a mistake. */
export function FormulaInput(props: FormulaInputProps): JSX.Element {
  let input!: HTMLInputElement;
  const id = createUniqueId();
  const { fields } = useLog();
  const [caret, setCaret] = createSignal<number>();
  const [scrollLeft, setScrollLeft] = createSignal(0);
  const offers = createMemo(() => (caret() === undefined ? [] : completionsAt(props.value, caret()!, fields())));
  const cursor = createListCursor(offers, { first: () => -1 });
  const checked = settled(() => props.value, PATIENCE_MS);
  const query = createLogQuery((log, _, options) => findMistake(checked(), log, options));
  const mistake = (): FormulaError | undefined =>
    checked() === props.value && !query.pending() && offers().length === 0 ? query.value() : undefined;

  function accept({ text, start, end }: Completion): void {
    props.onInput(props.value.slice(0, start) + text + props.value.slice(end));
    input.setSelectionRange(start + text.length, start + text.length);
    setCaret(text.endsWith('(') ? start + text.length : undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const completes = event.key === 'Tab' && !event.shiftKey && props.value !== '';
    const chosen = event.key === 'Enter' ? cursor.item() : completes ? (cursor.item() ?? offers()[0]) : undefined;
    if (chosen || (event.key === 'Escape' && offers().length > 0)) {
      // The dialog would take these keys to save and to close.
      event.preventDefault();
      event.stopPropagation();
    }
    if (chosen) accept(chosen);
    else if (['Escape', 'Enter', 'ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) setCaret();
    else if (event.key === 'ArrowDown' && caret() === undefined) setCaret(input.selectionStart ?? 0);
    else cursor.onKeyDown(event);
  }

  return (
    <div class="formula">
      <div class="formula-text mono">
        <input
          ref={input}
          class="input"
          autofocus={props.autofocus}
          aria-label={props.label}
          aria-expanded={offers().length > 0}
          aria-invalid={mistake() !== undefined}
          aria-describedby={id}
          placeholder={props.placeholder}
          value={props.value}
          onInput={({ currentTarget }) => {
            props.onInput(currentTarget.value);
            setCaret(currentTarget.selectionStart ?? 0);
          }}
          onClick={() => setCaret(props.value === '' ? 0 : undefined)}
          onBlur={() => setCaret()}
          onScroll={() => setScrollLeft(input.scrollLeft)}
          on:keydown={onKeyDown}
          {...cursor.inputProps}
        />
        <Show when={mistake()}>
          {(at) => (
            <div class="formula-underline" aria-hidden="true" style={{ translate: `${-scrollLeft()}px` }}>
              {props.value.slice(0, at().start)}
              <u>{props.value.slice(at().start, at().end) || '\u00a0'}</u>
            </div>
          )}
        </Show>
      </div>
      <p id={id} class="field-note" data-error="true" aria-live="polite">
        {mistake()?.reason}
      </p>
      <div class="menu formula-offers" hidden={offers().length === 0} aria-label="Suggestions" {...cursor.listProps}>
        <For each={offers()}>
          {(offer, position) => (
            <div class="menu-item" {...cursor.optionProps(position)} onClick={() => accept(offer)}>
              <span class="grow truncate mono">{offer.label}</span>
              <small class="truncate">{offer.note}</small>
            </div>
          )}
        </For>
      </div>
    </div>
  );
}

async function findMistake(text: string, log: Log, options: QueryOptions): Promise<FormulaError | undefined> {
  if (text.trim() === '') return undefined;
  try {
    for (const key of parseFormula(text).keys) {
      if (await anyMatch(log, { kind: 'exists', field: key.name }, options)) continue;
      return new FormulaError(await unknownField(log, key.name, options), text, key);
    }
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
  return undefined;
}
