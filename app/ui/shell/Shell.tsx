import { createEffect, createMemo, createSignal, type JSX, on, Show, Suspense } from 'solid-js';
import { markedTitle } from '../assistant/attention.ts';
import { DropZone } from '../opening/DropZone.tsx';
import { registerOpeningCommands } from '../opening/commands.ts';
import { Opening, Welcome } from '../opening/Welcome.tsx';
import { useApp } from '../state/app.ts';
import { runShortcut } from '../state/commands.ts';
import { isAssistantOpen, isSidebarOpen } from '../state/layout.ts';
import { createOpenLog, CurrentLogContext } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { WithLog } from '../state/WithLog.tsx';
import { ShownDialogs } from '../widgets/Dialog.tsx';
import { lazyNamed } from '../widgets/lazy-named.ts';
import { Pane } from '../widgets/Pane.tsx';
import { LoadingState } from '../widgets/States.tsx';
import { Toasts } from '../widgets/Toasts.tsx';
import { Tooltips } from '../widgets/Tooltips.tsx';
import { Banners } from './Banners.tsx';
import { LogView } from './LogView.tsx';
import { obeyAddress } from './obey-address.ts';
import { Sidebar } from './Sidebar.tsx';
import { StatusBar } from './StatusBar.tsx';
import { TopBar } from './TopBar.tsx';
import { registerWindowCommands } from './window-commands.ts';
import './shell.css';

const PointingLayer = lazyNamed(() => import('../pointing/PointingLayer.tsx'), 'PointingLayer');
const AssistantPanel = lazyNamed(() => import('../assistant/AssistantPanel.tsx'), 'AssistantPanel');
const AssistantDialogs = lazyNamed(() => import('../assistant/AssistantDialogs.tsx'), 'AssistantDialogs');

export function Shell(): JSX.Element {
  const app = useApp();
  const opened = useAtom(app.workspace.logs.current);
  const opening = useAtom(app.workspace.logs.opening);
  const current = createMemo(on(opened, (log) => log && createOpenLog(log, app.workspace)));
  registerOpeningCommands();
  registerWindowCommands();
  const [isStarting, setStarting] = createSignal(true);
  void app.started.then(() => setStarting(false));
  obeyAddress(app);
  addEventListener('keydown', runShortcut);
  createEffect(() => (document.title = markedTitle(opened() ? `${opened()?.name} · Inquest` : 'Inquest')));

  const withoutLog = (): JSX.Element => (
    <Show when={!opening()} fallback={<Opening />}>
      <Show when={!isStarting()} fallback={<LoadingState text="Opening" />}>
        <Welcome />
      </Show>
    </Show>
  );

  return (
    <CurrentLogContext.Provider value={current}>
      <div class="shell">
        <TopBar />
        <div class="shell-body">
          <WithLog>
            <Pane
              name="sidebar"
              label="Sidebar"
              class="sidebar"
              edge="right"
              size={232}
              min={180}
              max={480}
              hidden={!isSidebarOpen()}
            >
              <Sidebar />
            </Pane>
          </WithLog>
          <main class="shell-main">
            <Banners />
            <WithLog fallback={withoutLog()}>
              <LogView />
            </WithLog>
          </main>
          <Pane
            name="assistant"
            label="Assistant panel"
            class="assistant-pane"
            spot="tab:assistant"
            edge="left"
            size={380}
            min={300}
            max={900}
            hidden={!isAssistantOpen()}
          >
            <Suspense>
              <AssistantPanel />
            </Suspense>
          </Pane>
        </div>
        <Suspense>
          <PointingLayer />
        </Suspense>
        <StatusBar />
      </div>
      <DropZone />
      <Suspense>
        <AssistantDialogs />
      </Suspense>
      <ShownDialogs />
      <Toasts />
      <Tooltips />
    </CurrentLogContext.Provider>
  );
}
