import Globe from 'lucide-solid/icons/globe';
import { type JSX, Show } from 'solid-js';
import type { LinkState } from '../../link/link.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import { InstallButton } from '../pwa/InstallButton.tsx';
import { showReading } from '../reading/show-dialogs.tsx';
import { useApp, useWorkspace } from '../state/app.ts';
import { createLogQuery, useCurrentLog, useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { WithLog } from '../state/WithLog.tsx';
import { Button } from '../widgets/Button.tsx';
import { counted, formatBytes, formatCount, formatDuration } from '../widgets/figures.ts';
import { Progress } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { CommandButton } from './CommandButton.tsx';
import { showKeyList } from './KeyList.tsx';
import { RemarksButton } from './Remarks.tsx';

const HELPER_WORDS: Record<LinkState['status'], [text: string, tone?: string]> = {
  connecting: ['Connecting'],
  connected: ['Helper connected', 'success'],
  away: ['Helper away', 'warning'],
  refused: ['Not paired', 'danger'],
};

export function StatusBar(): JSX.Element {
  const { link, workspace } = useApp();
  const helper = useAtom(link.state);
  const opening = useAtom(workspace.logs.opening);
  const current = useCurrentLog();
  function helperTip(): string | undefined {
    const state = helper();
    if (state.status !== 'connected') return undefined;
    return `Inquest ${state.helper.appVersion}, ${state.signer ? `signed by ${state.signer.slice(0, 16)}` : 'local build'}`;
  }
  return (
    <footer class="status-bar" data-spot="status">
      <WithLog>
        <LogStatus />
      </WithLog>
      <Show when={current() && opening()} keyed>
        {(opened) => <Reading opened={opened} onCancel={() => workspace.logs.cancel()} />}
      </Show>
      <span class="grow" />
      <WithLog>
        <RemarksButton />
        <Zone />
      </WithLog>
      <span class="status-light" data-tone={HELPER_WORDS[helper().status][1]} data-tip={helperTip()}>
        {HELPER_WORDS[helper().status][0]}
      </span>
      <InstallButton />
      <Button small variant="ghost" onClick={() => void showKeyList()}>
        Shortcuts
      </Button>
    </footer>
  );
}

function LogStatus(): JSX.Element {
  const { session } = useWorkspace();
  const open = useLog();
  const matches = createLogQuery(async (log, filter, options) => ({
    isPartial: log.state.get().phase === 'loading',
    count: await log.count({ filter: filter() }, options),
  }));
  const isNarrowed = (): boolean => open.shown().text !== '' || open.isZoomed();
  const isCounting = (): boolean => matches.pending() || open.headStart.trailing() !== open.shown();
  const isSearching = (): boolean => matches.pending() && matches.progress() > 0;
  function count(): string {
    const [matching, total] = [matches.value(), counted(open.state().records, 'record')];
    if (!isNarrowed() || matching === undefined) return total;
    if (isSearching()) return `… of ${total}`;
    // A count from while the log was read has seen more or less of it than the total has.
    return `${formatCount(matching.count)} ${matching.isPartial ? 'matching so far' : `of ${total}`}`;
  }
  return (
    <>
      <span
        class="figure status-count"
        role="status"
        aria-busy={isCounting() || open.state().phase === 'loading' || open.state().following}
      >
        {count()}
      </span>
      <Show when={isNarrowed() && !matches.error()}>
        <Show
          when={isSearching()}
          fallback={<span class="figure">{formatDuration(Math.ceil(matches.elapsedMs()))}</span>}
        >
          <Progress label="Searching" share={matches.progress()} />
        </Show>
      </Show>
      <Show when={open.state().phase === 'loading'}>
        <Reading opened={open} onCancel={() => void attempt(() => session.closeLog())} />
      </Show>
      <Show when={open.state().following}>
        <span class="status-light" data-tone="accent">
          Following
        </span>
      </Show>
    </>
  );
}

function Reading(props: { opened: OpenedLog; onCancel: () => void }): JSX.Element {
  const state = useAtom(props.opened.log.state);
  return (
    <span class="row status-reading">
      <Progress label={`Reading ${props.opened.name}`} share={state().readBytes / Math.max(1, state().totalBytes)} />
      <span class="figure">
        {formatBytes(state().readBytes)} of {formatBytes(state().totalBytes)}
      </span>
      <CommandButton
        variant="ghost"
        group="Log"
        title="Cancel reading the log"
        hint={props.opened.name}
        run={props.onCancel}
      >
        Cancel
      </CommandButton>
    </span>
  );
}

function Zone(): JSX.Element {
  const { zone, state } = useLog();
  const assumed = (): string[] => [...new Set(state().files.flatMap(({ assumedZone }) => assumedZone ?? []))];
  function text(): string {
    if (assumed().length === 0) return zone;
    return assumed().join() === zone ? `${zone} (assumed)` : `${zone} (logged in ${assumed().join(', ')})`;
  }
  return (
    <Button
      small
      variant="ghost"
      icon={Globe}
      data-tip={
        assumed().length > 0
          ? 'This log’s times state no zone. Click to change the one assumed.'
          : 'Times are shown in this zone. Click to change it.'
      }
      onClick={() => void showReading()}
    >
      {text()}
    </Button>
  );
}
