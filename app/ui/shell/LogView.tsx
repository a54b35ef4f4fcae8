import { createMemo, ErrorBoundary, For, type JSX, Show, Suspense } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { describeFailure } from '../../../protocol/failure.ts';
import type { Tab } from '../../workspace/view.ts';
import { registerChartCommands } from '../charts/commands.ts';
import { CaveatList } from '../cluster/CaveatList.tsx';
import { registerCompareCommands } from '../compare/commands.ts';
import { registerFieldCommands } from '../fields/commands.ts';
import { FilterBar } from '../filter/FilterBar.tsx';
import { registerValueCommands } from '../filter/value-commands.ts';
import { registerPatternCommands } from '../patterns/commands.ts';
import { FollowButton, LogMenu } from '../reading/LogMenu.tsx';
import { registerRecordCommands } from '../records/commands.ts';
import { registerReportCommands } from '../reports/commands.ts';
import { registerSourceCommands } from '../source/commands.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useTouched } from '../state/touched.ts';
import { Timeline } from '../timeline/Timeline.tsx';
import { registerTopologyCommands } from '../topology/commands.ts';
import { ErrorState, LoadingState } from '../widgets/States.tsx';
import { StateButton } from './CommandButton.tsx';
import { TAB_LIST } from './tabs.ts';

/** The middle of the window while a log is open: the filter, the histogram and the tabs that they both narrow. */
export function LogView(): JSX.Element {
  const workspace = useWorkspace();
  const { view } = useLog();
  const current = createMemo(() => TAB_LIST.find(({ name }) => name === view().tab) ?? TAB_LIST[0]!);
  const isTouched = useTouched('tab');
  const show = (tab: Tab): Promise<void> => workspace.view.show({ tab });
  registerRecordCommands();
  registerFieldCommands();
  registerValueCommands();
  registerPatternCommands();
  registerCompareCommands();
  registerChartCommands();
  registerTopologyCommands();
  registerSourceCommands();
  registerReportCommands();
  registerCommands(() =>
    TAB_LIST.map(({ name, title, icon }, position) => ({
      group: 'View',
      title: `Show ${title}`,
      icon,
      keys: String(position + 1),
      run: () => show(name),
    })),
  );

  function moveByArrow({ key }: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step) return;
    const { name } = TAB_LIST.at((TAB_LIST.indexOf(current()) + step) % TAB_LIST.length)!;
    document.getElementById(`tab-${name}`)?.focus();
    void show(name);
  }

  const failed = (error: unknown, retry: () => void): JSX.Element => (
    <ErrorState title="This tab could not be shown" text={describeFailure(error).message}>
      <StateButton title="Try this tab again" run={retry}>
        Try again
      </StateButton>
    </ErrorState>
  );

  return (
    <>
      <FilterBar />
      <Timeline />
      <div class="toolbar tabs-bar">
        <div class="tabs-list" role="tablist" aria-label="Views of the log" onKeyDown={moveByArrow}>
          <For each={TAB_LIST}>
            {(tab) => (
              <button
                type="button"
                role="tab"
                id={`tab-${tab.name}`}
                aria-selected={tab === current()}
                aria-controls="tab-panel"
                tabindex={tab === current() ? 0 : -1}
                data-spot={`tab:${tab.name}`}
                data-touched={tab === current() ? isTouched() : undefined}
                onClick={() => void show(tab.name)}
              >
                <Dynamic component={tab.icon} />
                {tab.title}
              </button>
            )}
          </For>
        </div>
        <FollowButton />
        <LogMenu />
      </div>
      <Show when={current()} keyed>
        {({ name, component }) => (
          <div id="tab-panel" class="tabs-content" role="tabpanel" aria-labelledby={`tab-${name}`}>
            <ErrorBoundary fallback={failed}>
              <Suspense fallback={<LoadingState text="Loading" />}>
                <Dynamic component={component} />
              </Suspense>
            </ErrorBoundary>
          </div>
        )}
      </Show>
      <CaveatList />
    </>
  );
}
