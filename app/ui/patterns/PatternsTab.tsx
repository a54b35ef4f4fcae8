import Sparkles from 'lucide-solid/icons/sparkles';
import { createMemo, createSignal, For, type JSX, Match, Show, Switch } from 'solid-js';
import type { Pattern } from '../../log/log.ts';
import { FilterButtons } from '../filter/ValueActions.tsx';
import { NoRecords } from '../records/NoRecords.tsx';
import { LevelText } from '../records/RecordRow.tsx';
import { askAbout } from '../assistant/ask-about.ts';
import { StateButton } from '../shell/CommandButton.tsx';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import { Button, IconButton } from '../widgets/Button.tsx';
import { Segmented } from '../widgets/Field.tsx';
import { counted, formatCount, formatShare } from '../widgets/figures.ts';
import { ErrorState, LoadingState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { FindingList } from './FindingList.tsx';
import { orderPane, ORDERS } from './orders.ts';
import { showPatternRecords } from './pattern-actions.ts';
import { createSparks, Sparkline } from './Sparkline.tsx';
import { Template } from './Template.tsx';
import './patterns.css';

const SHOWN_AT_A_TIME = 100;

export function PatternsTab(): JSX.Element {
  const { view } = useWorkspace();
  const open = useLog();
  const pane = orderPane(view);
  const order = useAtom(pane.state);
  const [limit, setLimit] = createSignal(SHOWN_AT_A_TIME);
  const patterns = createLogQuery((log, filter, options) =>
    log.patterns({ filter: filter() }, { ...options, partial: false }),
  );
  const all = (): Pattern[] => patterns.value() ?? [];
  const total = createMemo(() => all().reduce((sum, { count }) => sum + count, 0));
  const byId = createMemo(
    () =>
      new Map(
        all()
          .toSorted(ORDERS.find(({ value }) => value === order())!.compare)
          .slice(0, limit())
          .map((pattern) => [pattern.id, pattern]),
      ),
  );
  const ids = createMemo(() => [...byId().keys()]);

  const sparks = createSparks(ids, () => ids().length < all().length);

  function firstSeen({ firstMs, firstIndex }: Pattern): string {
    if (firstMs === null) return `#${formatCount(firstIndex)}`;
    const { day, time } = wallClock(firstMs, open.zone);
    return `${day}, ${time.slice(0, 8)}`;
  }

  return (
    <Switch>
      <Match when={patterns.error()}>
        <ErrorState title="The patterns could not be found" text={patterns.error()}>
          <StateButton title="Try the patterns again" run={() => patterns.retry()}>
            Try again
          </StateButton>
        </ErrorState>
      </Match>
      <Match when={all().length === 0 && patterns.pending()}>
        <LoadingState text="Grouping messages into patterns" share={patterns.progress()}>
          <Button onClick={() => void view.show({ tab: 'records' })}>Cancel</Button>
        </LoadingState>
      </Match>
      <Match when={all().length === 0}>
        <NoRecords />
      </Match>
      <Match when>
        <div class="toolbar">
          <span class="grow truncate muted">
            {counted(all().length, 'pattern')} in {counted(total(), 'record')}
          </span>
          <Segmented
            label="Sort by"
            value={order()}
            options={ORDERS}
            onChange={(value) => void pane.show(value, {}, { replace: true })}
          />
        </div>
        <FindingList spot="patterns" pending={patterns.pending()}>
          <ul class="patterns" aria-label="Patterns">
            <For each={ids()}>
              {(id) => (
                <Show when={byId().get(id)}>
                  {(pattern) => (
                    <li class="side-item">
                      <button type="button" onClick={() => void attempt(() => showPatternRecords(view, id))}>
                        <span class="pattern-count figure">{formatCount(pattern().count)}</span>
                        <span class="side-figure pattern-share">
                          {order() === 'new' ? firstSeen(pattern()) : formatShare(pattern().count / total())}
                        </span>
                        <Sparkline layers={sparks()?.(id) ?? []} />
                        <LevelText level={pattern().level} />
                        <span class="finding-text mono">
                          <Template text={pattern().template} />
                        </span>
                      </button>
                      <FilterButtons field="pattern" value={id} name="this pattern">
                        <IconButton
                          small
                          icon={Sparkles}
                          label="Ask about this pattern"
                          onClick={() => askAbout({ kind: 'pattern', id, template: pattern().template })}
                        />
                      </FilterButtons>
                    </li>
                  )}
                </Show>
              )}
            </For>
          </ul>
          <Show when={all().length > limit()}>
            <Button variant="ghost" onClick={() => setLimit(limit() + SHOWN_AT_A_TIME)}>
              Show more ({formatCount(limit())} of {formatCount(all().length)} shown)
            </Button>
          </Show>
        </FindingList>
      </Match>
    </Switch>
  );
}
