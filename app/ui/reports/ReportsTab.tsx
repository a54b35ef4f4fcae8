import ChevronDown from 'lucide-solid/icons/chevron-down';
import CircleDot from 'lucide-solid/icons/circle-dot';
import FilePlus from 'lucide-solid/icons/file-plus';
import FileText from 'lucide-solid/icons/file-text';
import Footprints from 'lucide-solid/icons/footprints';
import History from 'lucide-solid/icons/rotate-ccw-clock';
import { createMemo, For, type JSX, Match, Switch } from 'solid-js';
import type { Chosen } from '../../workspace/reports/reports.ts';
import { recordWalk } from '../pointing/pointing-actions.ts';
import { showRecentlyDeleted } from '../shelf/RecentlyDeleted.tsx';
import { shelfCommands } from '../shelf/ShelfItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { Button } from '../widgets/Button.tsx';
import { Menu, MenuItem, MenuSeparator } from '../widgets/Menu.tsx';
import { EmptyState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { newReport } from './report-actions.tsx';
import { ReportView } from './ReportView.tsx';
import { WalkView } from './WalkView.tsx';
import './reports.css';

const ICONS = { report: FileText, walk: Footprints };

/** The project's reports and walks, one at a time. */
export function ReportsTab(): JSX.Element {
  const workspace = useWorkspace();
  const { reports, walks } = workspace;
  const allReports = useAtom(reports.shelf.all);
  const allWalks = useAtom(walks.shelf.all);
  const wanted = useAtom(reports.chosen);
  const choices = createMemo((): Chosen[] => [
    ...allReports().map(({ name }) => ({ kind: 'report' as const, name })),
    ...allWalks().map(({ name }) => ({ kind: 'walk' as const, name })),
  ]);
  const chosen = createMemo(
    () => choices().find(({ kind, name }) => kind === wanted()?.kind && name === wanted()?.name) ?? choices()[0],
  );
  const nameOf = (kind: Chosen['kind']): string | undefined => (chosen()?.kind === kind ? chosen()?.name : undefined);
  const following = (kind: Chosen['kind']) => ({
    group: 'Reports',
    name: nameOf(kind),
    onRenamed: (name: string) => reports.show({ kind, name }),
    onRestored: ({ name }: { name: string }) => reports.show({ kind, name }),
  });
  registerCommands(() => [
    ...shelfCommands(reports.shelf, following('report')),
    ...shelfCommands(walks.shelf, following('walk')),
  ]);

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
      <MenuItem icon={History} onSelect={() => showRecentlyDeleted(reports.shelf, following('report'))}>
        Recently deleted reports
      </MenuItem>
      <MenuItem icon={History} onSelect={() => showRecentlyDeleted(walks.shelf, following('walk'))}>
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
      <Match when={allReports().find(({ name }) => name === nameOf('report'))}>
        {(report) => <ReportView report={report()} chooser={chooser()} />}
      </Match>
      <Match when={allWalks().find(({ name }) => name === nameOf('walk'))}>
        {(walk) => <WalkView walk={walk()} chooser={chooser()} />}
      </Match>
    </Switch>
  );
}
