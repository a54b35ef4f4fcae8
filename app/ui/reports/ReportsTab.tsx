import ChevronDown from 'lucide-solid/icons/chevron-down';
import CircleDot from 'lucide-solid/icons/circle-dot';
import FilePlus from 'lucide-solid/icons/file-plus';
import FileText from 'lucide-solid/icons/file-text';
import History from 'lucide-solid/icons/rotate-ccw-clock';
import { For, type JSX, Match, Show, Switch } from 'solid-js';
import { recordWalk } from '../pointing/pointing-actions.ts';
import { showRecentlyDeleted } from '../shelf/RecentlyDeleted.tsx';
import { useWorkspace } from '../state/app.ts';
import { Button } from '../widgets/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { EmptyState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { useChoice } from './chosen.ts';
import { following, ICONS } from './commands.ts';
import { newReport } from './report-actions.tsx';
import { ReportView } from './ReportView.tsx';
import { WalkView } from './WalkView.tsx';
import './reports.css';

/** The project's reports and walks, one at a time. */
export function ReportsTab(): JSX.Element {
  const workspace = useWorkspace();
  const { reports, walks } = workspace;
  const { all: choices, chosen, report, walk } = useChoice();

  const chooser = (): JSX.Element => (
    <Menu
      label="Reports and walks"
      class="report-chooser"
      icon={ICONS[chosen()?.kind ?? 'report']}
      trigger={
        <>
          <span class="truncate">{chosen()?.name ?? 'Reports and walks'}</span>
          <ChevronDown />
        </>
      }
    >
      <For each={choices()}>
        {(choice) => (
          <MenuItem icon={ICONS[choice.kind]} onSelect={() => reports.show(choice)}>
            {choice.name}
          </MenuItem>
        )}
      </For>
      {choices().length > 0 && <MenuSeparator />}
      <MenuItem icon={FilePlus} onSelect={() => newReport(workspace)}>
        New report…
      </MenuItem>
      <MenuItem icon={CircleDot} onSelect={() => recordWalk(workspace)}>
        Record a walk…
      </MenuItem>
      <MenuItem icon={History} onSelect={() => showRecentlyDeleted(reports.shelf, following(workspace, 'report'))}>
        Recently deleted reports
      </MenuItem>
      <MenuItem icon={History} onSelect={() => showRecentlyDeleted(walks.shelf, following(workspace, 'walk'))}>
        Recently deleted walks
      </MenuItem>
    </Menu>
  );

  const empty = (): JSX.Element => (
    <>
      <div class="toolbar report-toolbar">{chooser()}</div>
      <EmptyState
        icon={FileText}
        title="Write up what you found"
        text="A report gathers flags, charts and tables, and exports as PDF, HTML or Markdown. A walk takes someone through the log step by step."
      >
        <Button variant="primary" icon={FilePlus} onClick={() => void attempt(() => newReport(workspace))}>
          New report
        </Button>
        <Button icon={CircleDot} onClick={() => void attempt(() => recordWalk(workspace))}>
          Record a walk
        </Button>
      </EmptyState>
    </>
  );

  return (
    <Switch fallback={empty()}>
      {/* Keyed, so that one report's sections never stand under another's controls while it is worked out. */}
      <Match when={report()?.name} keyed>
        {(_name) => <Show when={report()}>{(shown) => <ReportView report={shown()} chooser={chooser()} />}</Show>}
      </Match>
      <Match when={walk()}>{(shown) => <WalkView walk={shown()} chooser={chooser()} />}</Match>
    </Switch>
  );
}
