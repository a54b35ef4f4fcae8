import CircleAlert from 'lucide-solid/icons/circle-exclamation-point';
import Search from 'lucide-solid/icons/search';
import X from 'lucide-solid/icons/x';
import { createEffect, createMemo, createSignal, For, type JSX, on, Show } from 'solid-js';
import { describeFailure } from '../../../protocol/failure.ts';
import { completionAt } from '../../log/filter/complete.ts';
import { FilterError } from '../../log/filter/mistake.ts';
import { focusRecords } from '../records/focus.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useTouched } from '../state/touched.ts';
import { IconButton } from '../widgets/Button.tsx';
import { Keys } from '../widgets/Keys.tsx';
import { createListCursor } from '../widgets/list-cursor.ts';
import { PatternHint } from './PatternHint.tsx';
import { createSuggestions, type Suggestion } from './suggestions.ts';

/** Half a term is not yet a mistake. */
const PATIENCE_MS = 700;

type Problem = Pick<FilterError, 'reason' | 'start' | 'end'>;

/** Filters as the user types. While the text has a mistake, the last good filter stays in force. */
export function FilterInput(): JSX.Element {
  let input!: HTMLInputElement;
  const workspace = useWorkspace();
  const { shown, view } = useLog();
  const isTouched = useTouched('filter');
  const [text, setText] = createSignal(shown().text);
  const [problem, setProblem] = createSignal<Problem>();
  const [caret, setCaret] = createSignal<number>();
  const [scrollLeft, setScrollLeft] = createSignal(0);
  const completion = createMemo(() => (caret() === undefined ? null : completionAt(text(), caret()!)));
  const offered = createSuggestions(completion);
  const suggestions = createMemo(() =>
    completion()?.kind === 'field' && completion()?.prefix === '' && text() !== '' ? [] : offered(),
  );
  const cursor = createListCursor(suggestions, { first: () => -1 });
  /** One run of typing is one step of back and forward. */
  let hasStep = false;
  /** Keys pressed after Enter, while a large log is still checking the filter. They are meant for the records. */
  let keysAhead: KeyboardEvent[] | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  createEffect(
    on(shown, ({ text: inForce }) => {
      const { where, text: searched, dimensions } = view().scope;
      hasStep = where === text() && searched === '' && dimensions.length === 0 && document.activeElement === input;
      if (hasStep) return;
      setText(inForce);
      setProblem();
    }),
  );

  async function apply(typed: string, patienceMs: number): Promise<boolean> {
    setText(typed);
    setProblem();
    clearTimeout(timer);
    try {
      await workspace.view.setFilterText(typed, { replace: hasStep });
      return true;
    } catch (error) {
      const found = error instanceof FilterError ? error : { reason: describeFailure(error).message, start: 0, end: 0 };
      timer = setTimeout(() => typed === text() && setProblem(found), patienceMs);
      return false;
    }
  }

  function accept(suggestion: Suggestion): void {
    const { start, end } = completion()!;
    const before = text().slice(0, start) + suggestion.text;
    void apply(
      before +
        text()
          .slice(end)
          .replace(/^[: ]/, (mark) => (before.endsWith(mark) ? '' : mark)),
      PATIENCE_MS,
    );
    input.setSelectionRange(before.length, before.length);
    setCaret(before.length);
  }

  async function submit(): Promise<void> {
    setCaret();
    const held: KeyboardEvent[] = (keysAhead = []);
    const isGood = await apply(text(), 0);
    if (keysAhead !== held) return;
    keysAhead = undefined;
    if (!isGood) return;
    focusRecords();
    for (const event of held) document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', event));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (keysAhead && !['Escape', 'Tab'].includes(event.key) && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      return void keysAhead.push(event);
    }
    const completes = event.key === 'Tab' && !event.shiftKey && text() !== '';
    const chosen = event.key === 'Enter' ? cursor.item() : completes ? (cursor.item() ?? suggestions()[0]) : undefined;
    if (chosen) {
      event.preventDefault();
      accept(chosen);
    } else if (event.key === 'Enter') void submit();
    else if (event.key === 'Escape' && suggestions().length === 0) focusRecords();
    else if (['Escape', 'ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key)) setCaret();
    else if (event.key === 'ArrowDown' && caret() === undefined) setCaret(input.selectionStart ?? 0);
    else cursor.onKeyDown(event);
  }

  function clear(): Promise<boolean> {
    hasStep = false;
    return apply('', 0);
  }

  /** Ready for another term. */
  function focus(): void {
    setText(text().replace(/\S$/, '$& '));
    input.focus();
    input.setSelectionRange(text().length, text().length);
  }

  registerCommands(() => [
    { group: 'Filter', title: 'Filter the records', icon: Search, keys: '/', run: focus },
    { group: 'Filter', title: 'Clear the filter', icon: X, keys: 'c', disabled: text() === '', run: clear },
  ]);

  const shownProblem = (): Problem | undefined => (suggestions().length === 0 ? problem() : undefined);
  return (
    <div class="filter-input" data-spot="filter" data-invalid={Boolean(shownProblem())} data-touched={isTouched()}>
      <Search />
      <div class="filter-text mono">
        <input
          ref={input}
          aria-label="Filter"
          aria-expanded={suggestions().length > 0}
          aria-invalid={Boolean(shownProblem())}
          placeholder='Search, or filter: level>=warn "timed out"'
          value={text()}
          onInput={({ currentTarget }) => {
            void apply(currentTarget.value, PATIENCE_MS);
            setCaret(currentTarget.selectionStart ?? 0);
          }}
          onClick={() => setCaret(text() === '' ? 0 : undefined)}
          onBlur={() => {
            hasStep = false;
            keysAhead = undefined;
            setCaret();
          }}
          onScroll={() => setScrollLeft(input.scrollLeft)}
          onKeyDown={onKeyDown}
          {...cursor.inputProps}
        />
        <Show when={shownProblem()}>
          {(at) => (
            <div class="filter-underline" aria-hidden="true" style={{ translate: `${-scrollLeft()}px` }}>
              {text().slice(0, at().start)}
              <u>{text().slice(at().start, at().end) || ' '}</u>
            </div>
          )}
        </Show>
      </div>
      <PatternHint />
      <Show when={shown().searchedAsText}>
        <span class="badge" data-tip="This is not filter syntax, so it was searched for as it stands.">
          searched as text
        </span>
      </Show>
      <Show when={text() !== ''} fallback={<Keys keys="/" />}>
        <IconButton small icon={X} label="Clear the filter" keys="c" onClick={() => void clear()} />
      </Show>
      <Show when={shownProblem()}>
        {(at) => (
          <p class="filter-problem" role="alert">
            <CircleAlert />
            {at().reason}
          </p>
        )}
      </Show>
      <div class="menu filter-suggestions" hidden={suggestions().length === 0}>
        <div aria-label="Suggestions" {...cursor.listProps}>
          <For each={suggestions()}>
            {(suggestion, position) => (
              <div class="menu-item" {...cursor.optionProps(position)} onClick={() => accept(suggestion)}>
                <span class="grow truncate mono">{suggestion.label}</span>
                <small>{suggestion.note}</small>
              </div>
            )}
          </For>
        </div>
        <p class="filter-help">
          <Show
            when={text() !== ''}
            fallback={<code>field:value &nbsp;n&gt;200 &nbsp;-word &nbsp;a OR b &nbsp;/regex/</code>}
          >
            <Keys keys="tab" /> completes <Keys keys="enter" /> searches
          </Show>
        </p>
      </div>
    </div>
  );
}
