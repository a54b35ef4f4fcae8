import Copy from 'lucide-solid/icons/copy';
import FileCode from 'lucide-solid/icons/file-code';
import FolderCheck from 'lucide-solid/icons/folder-check';
import FolderPlus from 'lucide-solid/icons/folder-plus';
import FolderX from 'lucide-solid/icons/folder-x';
import Hash from 'lucide-solid/icons/hash';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import Search from 'lucide-solid/icons/search';
import { createSignal } from 'solid-js';
import type { Workspace } from '../../workspace/workspace.ts';
import { waitingFor } from '../pointing/waiting-for.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands, registerTabCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { useAtom } from '../state/use-atom.ts';
import { copyText } from '../widgets/Toasts.tsx';

export const FINDER_ID = 'source-finder';

/** Grows when the files should be read again. */
const [reloads, setReloads] = createSignal(0);
export { reloads };

export function reloadSource({ source }: Workspace): void {
  source.finder.forget();
  setReloads(reloads() + 1);
}

const actions = (): Promise<typeof import('./actions.ts')> => import('./actions.ts');
const withFinder = waitingFor(
  () => document.getElementById(FINDER_ID),
  'There is no source yet. Add a source root first.',
);

export function registerSourceCommands(): void {
  const workspace = useWorkspace();
  const { selected } = useLog();
  const shown = useAtom(workspace.source.shown);
  const group = 'Source';

  const findFile = (): Promise<unknown> =>
    workspace.view.show({ tab: 'source' }).then(withFinder((finder) => finder.focus()));
  const copyPath = (): Promise<void> => copyText([shown()?.path, shown()?.line].filter(Boolean).join(':'), 'the path');

  registerCommands(() => [
    { group, title: 'Find a source file', icon: Search, keys: 'p', run: findFile },
    {
      group,
      title: 'Show a stack frame of this record in the source…',
      icon: FileCode,
      disabled: !selected.value(),
      run: async () => (await actions()).followFrame(workspace, selected.value()!),
    },
  ]);
  registerTabCommands('source', () => [
    { group, title: 'Add a source root…', icon: FolderPlus, run: async () => (await actions()).pickRoot(workspace) },
    {
      group,
      title: 'Allow a source root…',
      icon: FolderCheck,
      run: async () => (await actions()).allowRoot(workspace),
    },
    { group, title: 'Remove a source root…', icon: FolderX, run: async () => (await actions()).removeRoot(workspace) },
    {
      group,
      title: 'Go to a line of the source…',
      icon: Hash,
      disabled: !shown(),
      run: async () => (await actions()).goToLine(workspace),
    },
    { group, title: 'Copy the source file’s path', icon: Copy, disabled: !shown(), run: copyPath },
    { group, title: 'Read the source again', icon: RefreshCw, run: () => reloadSource(workspace) },
  ]);
}
