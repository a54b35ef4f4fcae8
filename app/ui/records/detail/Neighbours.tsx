import { createEffect, createSignal, For, type JSX, on, Show } from 'solid-js';
import { EVERYTHING } from '../../../log/filter/filter.ts';
import type { LogRecord } from '../../../log/record.ts';
import { useWorkspace } from '../../state/app.ts';
import { createLogQuery } from '../../state/open-log.ts';
import { Button } from '../../widgets/Button.tsx';
import { ErrorNotice } from '../../widgets/States.tsx';
import { RecordCells } from '../RecordRow.tsx';
import { createRowLayout } from '../row-layout.ts';
import { ROW_TEXT_BYTES } from '../shown-rows.ts';

const AT_A_TIME = 15;

/** The records before and after one, whatever the filter. */
export function Neighbours(props: { record: LogRecord }): JSX.Element {
  let grid!: HTMLDivElement;
  const { view } = useWorkspace();
  const [before, setBefore] = createSignal(AT_A_TIME);
  const [after, setAfter] = createSignal(AT_A_TIME);
  const page = createLogQuery((log, _, { signal }) => {
    const offset = Math.max(0, props.record.index - before());
    return log.page(
      { filter: EVERYTHING, offset, limit: props.record.index - offset + after() + 1, maxTextBytes: ROW_TEXT_BYTES },
      { signal, partial: true },
    );
  });
  const records = (): LogRecord[] => page.value()?.records ?? [];
  const layout = createRowLayout(records);
  let centred: number | undefined;

  createEffect(
    on(page.value, (shown) => {
      if (!shown || centred === props.record.index) return;
      centred = props.record.index;
      const [row, scroller] = [grid.querySelector<HTMLElement>('[aria-selected=true]'), grid.parentElement!];
      scroller.scrollTop = (row?.offsetTop ?? 0) - scroller.clientHeight / 2;
    }),
  );

  return (
    <>
      <ErrorNotice text={page.error()} />
      <Show when={records()[0]?.index}>
        <Button small variant="ghost" onClick={() => setBefore(before() + AT_A_TIME)}>
          Show earlier records
        </Button>
      </Show>
      <div
        ref={grid}
        class="record-grid detail-neighbours"
        role="grid"
        aria-label="Records around it"
        style={{ '--template': layout.template() }}
      >
        <For each={records()}>
          {(record, position) => (
            <div
              class="record-row"
              role="row"
              aria-selected={record.index === props.record.index}
              data-level={record.level ?? 'none'}
              onClick={() => getSelection()?.isCollapsed !== false && void view.show({ selected: record.index })}
            >
              <RecordCells record={record} before={records()[position() - 1]} layout={layout} />
            </div>
          )}
        </For>
      </div>
      <Show when={(records().at(-1)?.index ?? Infinity) < (page.value()?.total ?? 0) - 1}>
        <Button small variant="ghost" onClick={() => setAfter(after() + AT_A_TIME)}>
          Show later records
        </Button>
      </Show>
    </>
  );
}
