import Copy from 'lucide-solid/icons/copy';
import FolderPlus from 'lucide-solid/icons/folder-plus';
import FolderX from 'lucide-solid/icons/folder-x';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import Search from 'lucide-solid/icons/search';
import { createSignal } from 'solid-js';
import type { Workspace } from '../../workspace/workspace.ts';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands, registerTabCommands } from '../state/commands.ts';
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

export function registerSourceCommands(): void {
  const workspace = useWorkspace();

  async function findFile(): Promise<void> {
    const [{ settle }] = await Promise.all([import('../pointing/waiting.ts'), workspace.view.show({ tab: 'source' })]);
    const finder = (): HTMLElement | null => document.getElementById(FINDER_ID);
    await settle({ quietMs: 900, limitMs: 5000, until: finder });
    finder()?.focus();
  }

  const addRoot = async (): Promise<void> => (await import('./pick-root.ts')).pickRoot(workspace);

  const { roots } = workspace.source;
  const removeRoot = async (): Promise<void> =>
    askWhich(
      'source root',
      (await roots.list()).map(({ written }) => ({ title: written, icon: FolderX, run: () => roots.remove(written) })),
    );

  const shown = useAtom(workspace.source.shown);
  const copyPath = (): Promise<void> => copyText([shown()?.path, shown()?.line].filter(Boolean).join(':'), 'the path');

  registerCommands(() => [{ group: 'Source', title: 'Find a source file', icon: Search, keys: 'p', run: findFile }]);
  registerTabCommands('source', () => [
    { group: 'Source', title: 'Add a source root…', icon: FolderPlus, run: addRoot },
    { group: 'Source', title: 'Remove a source root…', icon: FolderX, run: removeRoot },
    { group: 'Source', title: 'Copy the source file’s path', icon: Copy, disabled: !shown(), run: copyPath },
    { group: 'Source', title: 'Read the source again', icon: RefreshCw, run: () => reloadSource(workspace) },
  ]);
}
