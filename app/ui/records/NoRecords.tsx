import SearchX from 'lucide-solid/icons/search-x';
import { type JSX, Show } from 'solid-js';
import { WHOLE_LOG } from '../../workspace/scope.ts';
import { isSame } from '../../workspace/view.ts';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { counted } from '../widgets/figures.ts';
import { EmptyState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';

/** Says which part of the scope leaves nothing, and offers to drop it. */
export function NoRecords(): JSX.Element {
  const { view, session } = useWorkspace();
  const open = useLog();
  const elsewhen = createLogQuery((log, _, options) =>
    open.isZoomed() ? log.count({ filter: open.shown().anyTime }, options) : undefined,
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
              : 'Follow it to see them as they are written.'
          }
        >
          <Show when={!open.state().following}>
            <Button onClick={() => void attempt(() => session.follow(true))}>Follow it</Button>
          </Show>
        </EmptyState>
      }
    >
      <EmptyState icon={SearchX} title="No record matches" text={text()}>
        <Show when={open.isZoomed()}>
          <Button onClick={() => void attempt(() => view.narrow({ from: null, to: null }))}>Show all time</Button>
        </Show>
        <Show when={open.shown().text !== ''}>
          <Button onClick={() => void attempt(() => view.setFilterText(''))}>Show all records</Button>
        </Show>
      </EmptyState>
    </Show>
  );
}
