import { createSignal, Index, type JSX, Show } from 'solid-js';
import { termFor } from '../../log/filter/write.ts';
import type { Groups } from '../../log/log.ts';
import type { FieldValue } from '../../log/record.ts';
import { FilterButtons } from '../filter/ValueActions.tsx';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { counted, formatCompact, formatCount, formatShare } from '../widgets/figures.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { written } from './value-text.ts';

const SHOWN_AT_FIRST = 6;
const SHOWN_AT_A_TIME = 20;

export function TopValues(props: { field: string }): JSX.Element {
  const { view } = useWorkspace();
  const [limit, setLimit] = createSignal(SHOWN_AT_FIRST);
  const top = createLogQuery((log, filter, options) =>
    log.group({ filter: filter(), by: [props.field], limit: limit() + 1 }, { ...options, partial: false }),
  );
  // A button for one more would take the room of that value.
  const listed = ({ groups, groupCount }: Groups): Groups['groups'] =>
    groupCount > groups.length ? groups.slice(0, -1) : groups;
  return (
    <Show when={top.value()} fallback={<p class="side-note">{top.error() ?? 'Counting…'}</p>}>
      {(found) => (
        <div data-pending={top.pending()}>
          <Index each={listed(found())} fallback={<p class="side-note">No record matches.</p>}>
            {(group) => {
              const value = (): FieldValue => group().values[0] ?? null;
              const share = (): number => group().count / found().total;
              return (
                <div class="side-item field-value" style={{ '--share': `${100 * share()}%` }}>
                  <button
                    type="button"
                    data-tip={`${written(value())}\n${counted(group().count, 'record')}`}
                    onClick={(event) => void attempt(() => view.addTerm(termFor(props.field, value(), event.altKey)))}
                  >
                    <span class="grow truncate" classList={{ faint: value() === null }}>
                      {written(value())}
                    </span>
                    <span class="side-figure">{formatCompact(group().count)}</span>
                    <span class="side-figure field-share">{formatShare(share())}</span>
                  </button>
                  <FilterButtons field={props.field} value={value()} />
                </div>
              );
            }}
          </Index>
          <Show when={found().groupCount > found().groups.length}>
            <Button small variant="ghost" onClick={() => setLimit(limit() + SHOWN_AT_A_TIME)}>
              {formatCount(found().groupCount - listed(found()).length)} more
            </Button>
          </Show>
        </div>
      )}
    </Show>
  );
}
