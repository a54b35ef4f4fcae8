import * as Tabs from '@kobalte/core/tabs';
import { ErrorBoundary, For, type JSX, Suspense } from 'solid-js';
import { Dynamic } from 'solid-js/web';
import { describeFailure } from '../../../protocol/failure.ts';
import type { Tab } from '../../workspace/view.ts';
import { FilterBar } from '../filter/FilterBar.tsx';
import { FollowButton, LogMenu } from '../reading/LogMenu.tsx';
import { registerRecordCommands } from '../records/commands.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useTouched } from '../state/touched.ts';
import { Timeline } from '../timeline/Timeline.tsx';
import { Button } from '../widgets/Button.tsx';
import { ErrorState, LoadingState } from '../widgets/States.tsx';
import { TAB_LIST } from './tabs.ts';

/** The middle of the window while a log is open: the filter, the histogram and the tabs that they both narrow. */
export function LogView(): JSX.Element {
  const workspace = useWorkspace();
  const { view } = useLog();
  const isTouched = useTouched('tab');
  const show = (tab: Tab): Promise<void> => workspace.view.show({ tab });
  registerRecordCommands();
  registerCommands(() =>
    TAB_LIST.map(({ name, title, icon }, position) => ({
      group: 'View',
      title: `Show ${title}`,
      icon,
      keys: String(position + 1),
      run: () => show(name),
    })),
  );

  const failed = (error: unknown, retry: () => void): JSX.Element => (
    <ErrorState title="This tab could not be shown" text={describeFailure(error).message}>
      <Button onClick={retry}>Try again</Button>
    </ErrorState>
  );

  return (
    <>
      <FilterBar />
      <Timeline />
      <Tabs.Root class="tabs" value={view().tab} onChange={(tab) => void show(tab as Tab)}>
        <div class="toolbar tabs-bar">
          <Tabs.List class="tabs-list" aria-label="Views of the log">
            <For each={TAB_LIST}>
              {({ name, title, icon }) => (
                <Tabs.Trigger
                  value={name}
                  data-spot={`tab:${name}`}
                  data-touched={view().tab === name ? isTouched() : undefined}
                >
                  <Dynamic component={icon} />
                  {title}
                </Tabs.Trigger>
              )}
            </For>
          </Tabs.List>
          <FollowButton />
          <LogMenu />
        </div>
        <For each={TAB_LIST}>
          {({ name, component }) => (
            <Tabs.Content value={name} class="tabs-content">
              <ErrorBoundary fallback={failed}>
                <Suspense fallback={<LoadingState text="Loading" />}>
                  <Dynamic component={component} />
                </Suspense>
              </ErrorBoundary>
            </Tabs.Content>
          )}
        </For>
      </Tabs.Root>
    </>
  );
}
