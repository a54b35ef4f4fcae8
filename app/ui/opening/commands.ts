import ClipboardPaste from 'lucide-solid/icons/clipboard-paste';
import Database from 'lucide-solid/icons/database';
import Eraser from 'lucide-solid/icons/eraser';
import FileUp from 'lucide-solid/icons/file-up';
import FileText from 'lucide-solid/icons/file-text';
import FlaskConical from 'lucide-solid/icons/flask-conical';
import Folder from 'lucide-solid/icons/folder';
import FolderOpen from 'lucide-solid/icons/folder-open';
import FolderPlus from 'lucide-solid/icons/folder-plus';
import FolderX from 'lucide-solid/icons/folder-x';
import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import HardDrive from 'lucide-solid/icons/hard-drive';
import Plus from 'lucide-solid/icons/plus';
import X from 'lucide-solid/icons/x';
import type { Accessor } from 'solid-js';
import { bundleAmong } from '../../workspace/bundles/file-name.ts';
import type { LogSource } from '../../workspace/log-request.ts';
import { parentOf } from '../../workspace/paths.ts';
import { openBundle, useBundleCommands } from '../bundles/commands.ts';
import { useStarterCommands } from '../setup/commands.ts';
import { type App, useApp } from '../state/app.ts';
import { showConnect } from '../cluster/show-connect.tsx';
import { type Command, registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { confirmAction } from '../widgets/Dialog.tsx';
import { deleteCopiesBut } from './kept-copies.ts';
import { pickLocalFiles } from './local-files.ts';
import {
  addSources,
  browseForBaseline,
  browseForLogs,
  openBaseline,
  openSources,
  pastedSource,
  reopen,
} from './open-logs.ts';
import { changeProject, createProject, pickProject } from './projects.ts';

/** Opens what the user brought as a log, unless it is a bundle. */
export function openAnything(app: App, sources: LogSource[], asLog: typeof addSources = openSources): Promise<void> {
  const bundle = bundleAmong(sources);
  return bundle ? openBundle(app, bundle) : asLog(app.workspace, sources);
}

type Lists = Record<
  'open' | 'openLog' | 'recentLogs' | 'project' | 'bundles' | 'recentProjects' | 'forget',
  Accessor<Command[]>
>;

/** The ways to open something, for the menus, the welcome page and the palette alike. */
export function useOpeningCommands(): Lists {
  const app = useApp();
  const { workspace } = app;
  const { session } = workspace;
  const link = useAtom(app.link.state);
  const recent = useAtom(workspace.recent);
  const project = useAtom(workspace.projects.current);
  const opened = useAtom(workspace.logs.current);
  const starters = useStarterCommands();
  const isAway = (): boolean => link().status !== 'connected';

  async function paste(): Promise<void> {
    const { showPasteDialog } = await import('./PasteDialog.tsx');
    await showPasteDialog((text) => openSources(workspace, [pastedSource(text)]));
  }

  async function forgetRecent(): Promise<void> {
    const text = 'Your files stay as they are. The browser’s copies of pasted and dropped logs are deleted.';
    if (!(await confirmAction({ title: 'Clear the recent logs and projects?', text, action: 'Clear', danger: true })))
      return;
    await workspace.forgetRecent();
    await deleteCopiesBut(
      [opened(), workspace.baseline.current.get()].flatMap((log) => log?.request ?? []),
      0,
    );
  }

  return {
    open: () => [
      {
        group: 'Open',
        title: 'Open files…',
        icon: FileUp,
        keys: 'mod+o',
        run: async () => openAnything(app, await pickLocalFiles()),
      },
      {
        group: 'Open',
        title: 'Browse this machine…',
        icon: HardDrive,
        keys: 'o',
        shortcut: 'browse',
        disabled: isAway(),
        whyNot: 'Browsing this machine needs the helper. Run `inquest` in a terminal, or drop a file here.',
        run: async () => openAnything(app, await browseForLogs('Open logs')),
      },
      { group: 'Open', title: 'Paste a log…', icon: ClipboardPaste, shortcut: 'paste', run: paste },
      { group: 'Open', title: 'Connect to a cluster…', icon: Database, disabled: isAway(), run: () => showConnect() },
    ],
    openLog: () => [
      {
        group: 'Log',
        title: 'Add files to this log…',
        icon: Plus,
        disabled: !opened(),
        run: async () =>
          addSources(workspace, await (isAway() ? pickLocalFiles() : browseForLogs('Add files to this log', 'Add'))),
      },
      {
        group: 'Log',
        title: 'Compare with another log…',
        icon: GitCompareArrows,
        disabled: !opened(),
        run: async () => (isAway() ? openBaseline(workspace, await pickLocalFiles()) : browseForBaseline(workspace)),
      },
      { group: 'Log', title: 'Close the log', icon: X, disabled: !opened(), run: () => session.closeLog() },
    ],
    recentLogs: () =>
      recent()
        .logs.filter(({ id }) => id !== opened()?.id)
        .map(({ name, request }) => {
          const [first] = request.sources;
          const isOnDisk = first?.kind === 'path';
          return {
            group: 'Recent',
            title: name,
            icon: FileText,
            hint: (isOnDisk && parentOf(first.path)) || undefined,
            disabled: isOnDisk && isAway(),
            run: () => reopen(workspace, request),
          };
        }),
    project: () => [
      { group: 'Project', title: 'Open a project…', icon: FolderOpen, disabled: isAway(), run: () => pickProject(app) },
      {
        group: 'Project',
        title: 'Create a project…',
        icon: FolderPlus,
        disabled: isAway(),
        run: () => createProject(app),
      },
      ...starters(),
      {
        group: 'Project',
        title: 'Open the sample',
        icon: FlaskConical,
        disabled: isAway(),
        run: () => changeProject(app, () => session.openSample()),
      },
      {
        group: 'Project',
        title: 'Open the Fluxtion sample',
        icon: FlaskConical,
        disabled: isAway(),
        run: () => changeProject(app, () => session.openSample('greenhouse')),
      },
      {
        group: 'Project',
        title: 'Close the project',
        icon: FolderX,
        disabled: !project(),
        run: () => changeProject(app, () => session.closeProject()),
      },
    ],
    bundles: useBundleCommands(),
    forget: () => [
      {
        group: 'Recent',
        title: 'Clear the recent list…',
        icon: Eraser,
        disabled: recent().logs.length + recent().projects.length === 0,
        run: forgetRecent,
      },
    ],
    recentProjects: () =>
      recent()
        .projects.filter(({ folder }) => folder !== project()?.folder)
        .map(({ name, folder }) => ({
          group: 'Recent',
          title: name,
          icon: Folder,
          hint: folder,
          disabled: isAway(),
          run: () => changeProject(app, () => session.openProject(folder)),
        })),
  };
}

export function registerOpeningCommands(): void {
  for (const list of Object.values(useOpeningCommands())) registerCommands(list);
}
