import PanelLeft from 'lucide-solid/icons/panel-left';
import Search from 'lucide-solid/icons/search';
import Settings from 'lucide-solid/icons/settings';
import type { JSX } from 'solid-js';
import { AssistantButton } from '../assistant/AssistantButton.tsx';
import { isCluster } from '../../workspace/clusters.ts';
import { showConnect } from '../cluster/show-connect.tsx';
import { OpenMenu, ProjectMenu } from '../opening/menus.tsx';
import { showReading } from '../reading/show-dialogs.tsx';
import { openSettings } from '../settings/open-settings.tsx';
import { isAssistantOpen, isSidebarOpen, setAssistantOpen, setSidebarOpen } from '../state/layout.ts';
import { useLog } from '../state/open-log.ts';
import { WithLog } from '../state/WithLog.tsx';
import { Button, IconButton } from '../widgets/Button.tsx';
import { formatBytes, formatCompact } from '../widgets/figures.ts';
import { Keys } from '../widgets/Keys.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { showPalette } from './Palette.tsx';

export function TopBar(): JSX.Element {
  return (
    <header class="top-bar">
      <h1>
        <img src="/icons/icon.svg" alt="Inquest" width="22" height="22" />
      </h1>
      <ProjectMenu />
      <span class="top-bar-slash" aria-hidden="true" />
      <OpenMenu />
      <WithLog>
        <LogFacts />
      </WithLog>
      <span class="grow" />
      <Button class="top-bar-search" icon={Search} aria-label="Commands" onClick={() => void attempt(showPalette)}>
        <span>Commands</span>
        <Keys keys="mod+k" />
      </Button>
      <WithLog>
        <IconButton
          icon={PanelLeft}
          label={isSidebarOpen() ? 'Hide the sidebar' : 'Show the sidebar'}
          keys="mod+b"
          onClick={() => setSidebarOpen(!isSidebarOpen())}
        />
      </WithLog>
      <IconButton icon={Settings} label="Settings" keys="mod+," onClick={() => void attempt(() => openSettings())} />
      <AssistantButton open={isAssistantOpen()} onToggle={() => setAssistantOpen(!isAssistantOpen())} />
    </header>
  );
}

function LogFacts(): JSX.Element {
  const { state, request } = useLog();
  const cluster = request.sources.length === 1 ? request.sources.find(isCluster) : undefined;
  return (
    <>
      <button
        type="button"
        class="badge top-bar-format"
        data-tip={cluster ? 'Change the index, time range or fields' : 'Change the format, encoding or time zone'}
        onClick={() => void (cluster ? showConnect(cluster.path) : showReading())}
      >
        {[state().format, request.encoding].filter(Boolean).join(' · ') ||
          (state().phase === 'loading' ? 'detecting' : 'empty')}
      </button>
      <span class="top-bar-size faint figure">
        {formatCompact(state().records)} {state().records === 1 ? 'record' : 'records'}
        {!cluster && ` · ${formatBytes(state().totalBytes)}`}
      </span>
    </>
  );
}
