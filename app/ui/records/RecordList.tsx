import SearchX from 'lucide-solid/icons/search-x';
import X from 'lucide-solid/icons/x';
import { createEffect, createMemo, createSignal, For, type JSX, Match, on, Show, Switch, untrack } from 'solid-js';
import type { LogRecord } from '../../log/record.ts';
import { WHOLE_LOG } from '../../workspace/scope.ts';
import { isSame } from '../../workspace/view.ts';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { useTouched } from '../state/touched.ts';
import { Button } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { EmptyState, ErrorState, LoadingState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { useColumns } from './columns.ts';
import { RECORD_LIST_ID } from './focus.ts';
import { RecordCells } from './RecordRow.tsx';
import { createRowLayout, type RowLayout } from './row-layout.ts';
import { createRowScroll, ROW_PX } from './row-scroll.ts';
import { createShownRows } from './shown-rows.ts';
import { createStepper } from './stepper.ts';

const HEADER_PX = 26;

export function RecordList(): JSX.Element {
  let scroller!: HTMLDivElement;
  const workspace = useWorkspace();
  const { log, view, shown, state } = useLog();
  const [total, setTotal] = createSignal(0);
  const scroll = createRowScroll(() => scroller, total, HEADER_PX);
  const rows = createShownRows(scroll.top, scroll.visible);
  const layout = createRowLayout(() => rows.value()?.records ?? []);
  const step = createStepper();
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
    const distance = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[
      event.key
    ];
    if (distance === undefined || event.altKey) return;
    event.preventDefault();
    void attempt(() => step(distance));
  }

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
        data-top-index={recordIn(Math.ceil(scroll.top()))?.index}
        data-stale={rows.value()?.filter !== shown().filter}
        style={{ '--template': layout.template() }}
        onKeyDown={onKeyDown}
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

/** Says which part of the scope leaves nothing, and offers to drop it. */
export function NoRecords(): JSX.Element {
  const { view } = useWorkspace();
  const open = useLog();
  const isZoomed = (): boolean => open.view().scope.from !== null || open.view().scope.to !== null;
  const elsewhen = createLogQuery((log, _, options) =>
    isZoomed() ? log.count({ filter: open.shown().anyTime }, options) : undefined,
  );
  function text(): string {
    if (elsewhen.value())
      return `There ${elsewhen.value() === 1 ? 'is' : 'are'} ${counted(elsewhen.value()!, 'matching record')} outside this time range.`;
    return open.state().following
      ? 'New records that match will appear here.'
      : 'Try fewer words, or a wildcard as in path:/api/*.';
  }
  return (
    <Show
      when={!isSame(open.view().scope, WHOLE_LOG)}
      fallback={
        <EmptyState
          icon={SearchX}
          title="This log has no records yet"
          text={
            open.state().following
              ? 'They will appear here as they are written.'
              : 'Turn on Follow to see them as they are written.'
          }
        />
      }
    >
      <EmptyState icon={SearchX} title="No record matches" text={text()}>
        <Show when={isZoomed()}>
          <Button onClick={() => void attempt(() => view.narrow({ from: null, to: null }))}>Show all time</Button>
        </Show>
        <Show when={open.shown().text !== ''}>
          <Button onClick={() => void attempt(() => view.setFilterText(''))}>Show all records</Button>
        </Show>
      </EmptyState>
    </Show>
  );
}
