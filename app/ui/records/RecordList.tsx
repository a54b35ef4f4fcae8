import X from 'lucide-solid/icons/x';
import {
  createEffect,
  createMemo,
  createSignal,
  For,
  type JSX,
  Match,
  on,
  onCleanup,
  Show,
  Switch,
  untrack,
} from 'solid-js';
import type { Log } from '../../log/log.ts';
import type { LogRecord } from '../../log/record.ts';
import type { Shown } from '../../workspace/viewer.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { useTouched } from '../state/touched.ts';
import { Button } from '../widgets/Button.tsx';
import { ErrorState, LoadingState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { useColumns } from './columns.ts';
import { isUnclaimed, RECORD_LIST_ID } from './focus.ts';
import { NoRecords } from './NoRecords.tsx';
import { RecordCells } from './RecordRow.tsx';
import { createRowLayout, type RowLayout } from './row-layout.ts';
import { createRowScroll, ROW_PX } from './row-scroll.ts';
import { setListed, useStep } from './selection.ts';
import { createShownRows } from './shown-rows.ts';

const HEADER_PX = 26;

/** Where each log's list was when another tab was chosen. */
const places = new WeakMap<Log, { shown: Shown; top: number }>();

export function RecordList(): JSX.Element {
  let scroller!: HTMLDivElement;
  const workspace = useWorkspace();
  const { log, view, shown, state } = useLog();
  const [total, setTotal] = createSignal(0);
  const place = places.get(log);
  const scroll = createRowScroll(() => scroller, total, HEADER_PX, place?.shown === shown() ? place.top : 0);
  onCleanup(() => places.set(log, { shown: shown(), top: scroll.top() }));
  const rows = createShownRows(scroll.top, scroll.visible);
  const layout = createRowLayout(() => rows.value()?.records ?? []);
  const step = useStep();
  const isTouched = useTouched('selection');
  const selected = createMemo(() => view().selected);
  const isFollowing = createMemo(() => state().following);
  const recordIn = (row: number): LogRecord | undefined => rows.value()?.records[row - rows.value()!.offset];
  const first = createMemo(() => Math.floor(scroll.top()));
  const rowNumbers = createMemo(() =>
    Array.from(
      { length: Math.max(0, Math.min(Math.ceil(scroll.visible()) + 1, total() - first())) },
      (_, at) => first() + at,
    ),
  );

  const topIndex = createMemo(() => recordIn(Math.ceil(scroll.top()))?.index);
  createEffect(() => setListed({ rows: rows.value(), topIndex: topIndex() }));
  onCleanup(() => setListed({}));

  createEffect(on(shown, () => scroll.scrollTo(0), { defer: true }));
  createEffect(on(isFollowing, (follows) => follows && scroll.scrollTo(Infinity)));
  createEffect(
    on(rows.value, (now, before) => {
      const sticksToEnd = isFollowing() && (now?.filter === before?.filter ? scroll.isAtEnd() : selected() === null);
      setTotal(now?.total ?? 0);
      if (sticksToEnd) queueMicrotask(() => scroll.scrollTo(Infinity));
    }),
  );

  // The selected record stays in sight when it or the filter changes, and when its detail takes room from the list.
  const selectedRow = createQuery(async ({ signal }) => {
    const [index, { filter, mask }] = [selected(), shown()];
    if (index === null) return undefined;
    const partial = index < untrack(state).records;
    return { filter, row: await log.rank({ filter, index }, { signal, mask, partial }) };
  });
  const canReveal = createMemo(() => {
    const at = selectedRow.value();
    return at && !selectedRow.pending() && at.filter === rows.value()?.filter && at.row <= total() ? at : undefined;
  });
  createEffect(on([canReveal, scroll.visible], ([at]) => at && queueMicrotask(() => scroll.reveal(at.row))));

  function onKeyDown(event: KeyboardEvent): void {
    const page = Math.max(1, Math.floor(scroll.visible()) - 1);
    const distances = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const distance = { ...distances, ' ': event.shiftKey ? -page : page }[event.key];
    const isOurs = (event.target === scroller && !event.altKey && !event.defaultPrevented) || isUnclaimed(event);
    if (isOurs && event.key === 'Enter') document.querySelector<HTMLElement>('.detail-body')?.focus();
    if (distance === undefined || !isOurs) return;
    event.preventDefault();
    void attempt(() => step(distance));
  }

  // These keys work while nothing has the focus too, as when the window has just opened.
  addEventListener('keydown', onKeyDown);
  onCleanup(() => removeEventListener('keydown', onKeyDown));

  function select(record: LogRecord | undefined): void {
    if (record && getSelection()?.isCollapsed !== false)
      void workspace.view.show({ selected: record.index }, { replace: selected() !== null });
  }

  const isSelectedShown = (): boolean => rowNumbers().some((row) => recordIn(row)?.index === selected());
  return (
    <div class="record-list" data-spot="records">
      <div
        ref={scroller}
        id={RECORD_LIST_ID}
        class="record-scroller record-grid"
        role="grid"
        tabindex="0"
        aria-label="Records"
        aria-rowcount={total() + 1}
        aria-busy={rows.pending()}
        aria-activedescendant={isSelectedShown() ? `record-${selected()}` : undefined}
        data-top-index={topIndex()}
        data-stale={rows.value()?.filter !== shown().filter}
        style={{ '--template': layout.template() }}
      >
        <div class="record-content" style={{ height: `${scroll.contentPx()}px` }}>
          <div
            class="record-viewport"
            style={{ height: `${Math.min(scroll.contentPx(), HEADER_PX + scroll.visible() * ROW_PX)}px` }}
          >
            <Header layout={layout} />
            <div style={{ translate: `0 ${Math.round((first() - scroll.top()) * ROW_PX)}px` }}>
              <For each={rowNumbers()}>
                {(row) => (
                  <Show when={recordIn(row)} fallback={<div class="record-row record-awaited" />}>
                    {(record) => (
                      <div
                        id={`record-${record().index}`}
                        class="record-row"
                        role="row"
                        aria-rowindex={row + 2}
                        aria-selected={record().index === selected()}
                        data-level={record().level ?? 'none'}
                        data-spot={`records:row:${record().index}`}
                        data-touched={record().index === selected() ? isTouched() : undefined}
                        onClick={() => select(record())}
                      >
                        <RecordCells
                          record={record()}
                          before={layout.hasGaps() ? recordIn(row - 1) : undefined}
                          layout={layout}
                        />
                      </div>
                    )}
                  </Show>
                )}
              </For>
            </div>
          </div>
        </div>
      </div>
      <Switch>
        <Match when={rows.error()}>
          <ErrorState title="The records could not be read" text={rows.error()}>
            <Button onClick={() => void attempt(() => workspace.session.reread({}))}>Read the log again</Button>
          </ErrorState>
        </Match>
        <Match when={total() === 0 && (rows.pending() || state().phase === 'loading')}>
          <LoadingState text="Searching" share={rows.progress()} />
        </Match>
        <Match when={total() === 0}>
          <NoRecords />
        </Match>
      </Switch>
    </div>
  );
}

function Header(props: { layout: RowLayout }): JSX.Element {
  const columns = useColumns();
  const fixed = (): string[] =>
    [props.layout.hasTimes() && 'time', props.layout.hasGaps() && 'gap', props.layout.hasLevels() && 'level'].flatMap(
      (name) => name || [],
    );
  return (
    <div class="record-row record-header" role="row" aria-rowindex={1}>
      <span role="columnheader">
        <span class="visually-hidden">flag</span>
      </span>
      <For each={[...fixed(), ...props.layout.columns(), 'message']}>
        {(name) => (
          <span role="columnheader" data-column={name}>
            <span class="truncate">{name}</span>
            <Show when={columns.has(name) && columns.canShow(name)}>
              <button
                type="button"
                tabindex="-1"
                aria-label={`Remove the column ${name}`}
                onClick={() => void columns.toggle(name)}
              >
                <X />
              </button>
            </Show>
          </span>
        )}
      </For>
    </div>
  );
}
