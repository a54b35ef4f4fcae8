import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import CircleDot from 'lucide-solid/icons/circle-dot';
import Download from 'lucide-solid/icons/download';
import FilePlus from 'lucide-solid/icons/file-plus';
import FileText from 'lucide-solid/icons/file-text';
import Film from 'lucide-solid/icons/film';
import Footprints from 'lucide-solid/icons/footprints';
import Link from 'lucide-solid/icons/link';
import List from 'lucide-solid/icons/list';
import Pencil from 'lucide-solid/icons/pencil';
import Play from 'lucide-solid/icons/play';
import Trash from 'lucide-solid/icons/trash';
import { createSignal } from 'solid-js';
import type { Walk } from '../../workspace/pointing/walk.ts';
import type { ReportDocument } from '../../workspace/reports/document.ts';
import type { Report } from '../../workspace/reports/report.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { recordWalk, saveReel } from '../pointing/pointing-actions.ts';
import { waitingFor } from '../pointing/waiting-for.ts';
import { shelfCommands } from '../shelf/ShelfItems.tsx';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands, registerTabCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useChoice } from './chosen.ts';
import { canMove, type ItemList, move, remove, sectionsOf, stepsOf } from './item-lists.ts';
import { SECTION_KINDS } from './section-kinds.ts';

const GROUP = 'Reports';

export const ICONS = { report: FileText, walk: Footprints };

const actions = (): Promise<typeof import('./report-actions.tsx')> => import('./report-actions.tsx');

/** The report on show, once it has been worked out. */
const [shownDocument, setShownDocument] = createSignal<ReportDocument>();
export { setShownDocument };

const withDocument = waitingFor(shownDocument, 'The report could not be worked out. The Reports tab says why.');

export function registerReportCommands(): void {
  const workspace = useWorkspace();
  const { reports, walks } = workspace;
  const { view } = useLog();
  const { all, report, walk } = useChoice();

  registerCommands(() =>
    [
      { title: 'New report…', icon: FilePlus, run: async () => (await actions()).newReport(workspace) },
      {
        title: 'Export this record as a finding…',
        icon: FileText,
        disabled: view().selected === null,
        run: async () => (await actions()).exportFinding(workspace),
      },
      { title: 'Record a walk…', icon: CircleDot, run: () => recordWalk(workspace) },
      ...all().flatMap(({ kind, name }) => [
        ...(kind === 'walk' ? [{ title: `Play the walk ${name}`, icon: Play, run: () => walks.play(name) }] : []),
        { title: `Show the ${kind} ${name}`, icon: ICONS[kind], run: () => reports.show({ kind, name }) },
      ]),
    ].map((command) => ({ ...command, group: GROUP })),
  );
  registerTabCommands('reports', () => [
    ...(report() ? reportCommands(workspace, report()!) : []),
    ...(walk() ? walkCommands(workspace, walk()!) : []),
    ...shelfCommands(reports.shelf, { ...following(workspace, 'report'), group: GROUP, name: report()?.name }),
    ...shelfCommands(walks.shelf, { ...following(workspace, 'walk'), group: GROUP, name: walk()?.name }),
  ]);
}

/** Keeps the tab on a report or a walk that has been renamed or restored. */
export function following(
  { reports }: Workspace,
  kind: 'report' | 'walk',
): { onRenamed(this: void, name: string): unknown; onRestored(this: void, item: { name: string }): unknown } {
  return { onRenamed: (name) => reports.show({ kind, name }), onRestored: ({ name }) => reports.show({ kind, name }) };
}

function withItem(list: ItemList, act: (position: number) => unknown, by = 0): Command['run'] {
  const choices = list.titles.flatMap((title, position) =>
    canMove(list, position, by)
      ? {
          title: `${position + 1}. ${title}`,
          icon: list.noun === 'step' ? Footprints : FileText,
          run: () => act(position),
        }
      : [],
  );
  return () => askWhich(list.noun, choices);
}

function itemCommands(list: ItemList): Omit<Command, 'group'>[] {
  const { noun, titles } = list;
  const moving = (by: number): Command['run'] => withItem(list, (position) => move(list, position, by), by);
  return [
    { title: `Edit a ${noun}…`, icon: Pencil, disabled: titles.length === 0, run: withItem(list, list.edit) },
    { title: `Move a ${noun} up…`, icon: ArrowUp, disabled: titles.length < 2, run: moving(-1) },
    { title: `Move a ${noun} down…`, icon: ArrowDown, disabled: titles.length < 2, run: moving(1) },
    {
      title: `Remove a ${noun}…`,
      icon: Trash,
      disabled: titles.length === 0,
      run: withItem(list, (position) => remove(list, position)),
    },
  ];
}

function reportCommands(workspace: Workspace, report: Report): Command[] {
  return [
    {
      title: 'Export the report…',
      icon: Download,
      run: async () => (await import('./ExportDialog.tsx')).showExport(report),
    },
    {
      title: 'Edit the report’s title and notes…',
      icon: Pencil,
      run: async () => (await actions()).editDetails(workspace, report),
    },
    ...SECTION_KINDS.map(({ kind, icon }) => ({
      title: `Add a ${kind} section…`,
      icon,
      run: async () => (await import('./SectionDialog.tsx')).editSection(report, { kind }),
    })),
    ...itemCommands(sectionsOf(workspace, report)),
    {
      title: 'Go to a record of the report…',
      icon: List,
      run: withDocument(async (document) => (await actions()).goToQuoted(workspace, document)),
    },
    {
      title: 'Use this log for the report',
      icon: Link,
      disabled: shownDocument()?.fit === 'same',
      run: async () => (await actions()).bindToOpenLog(workspace, report),
    },
  ].map((command) => ({ ...command, group: GROUP, hint: report.name }));
}

function walkCommands(workspace: Workspace, walk: Walk): Command[] {
  const steps = stepsOf(workspace, walk);
  return [
    {
      title: 'Play the walk from a step…',
      icon: Play,
      run: withItem(steps, (position) => workspace.walks.play(walk.name, position)),
    },
    ...itemCommands(steps),
    { title: 'Save the walk as a reel', icon: Film, run: () => saveReel(workspace, walk.name) },
    { title: 'Add steps to the walk', icon: CircleDot, run: () => recordWalk(workspace, walk.name) },
    {
      title: 'Edit the walk’s title and conversation…',
      icon: Pencil,
      run: async () => (await import('./walk-dialogs.tsx')).editWalkDetails(workspace, walk),
    },
  ].map((command) => ({ ...command, group: GROUP, hint: walk.name }));
}
