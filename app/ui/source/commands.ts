import FolderPlus from 'lucide-solid/icons/folder-plus';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import Search from 'lucide-solid/icons/search';
import { createSignal } from 'solid-js';
import type { Workspace } from '../../workspace/workspace.ts';
import { useWorkspace } from '../state/app.ts';
import { registerCommands, registerTabCommands } from '../state/commands.ts';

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

  registerCommands(() => [{ group: 'Source', title: 'Find a source file', icon: Search, keys: 'p', run: findFile }]);
  registerTabCommands('source', () => [
    { group: 'Source', title: 'Add a source root…', icon: FolderPlus, run: addRoot },
    { group: 'Source', title: 'Read the source again', icon: RefreshCw, run: () => reloadSource(workspace) },
  ]);
}
