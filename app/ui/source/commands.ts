import FolderPlus from 'lucide-solid/icons/folder-plus';
import Search from 'lucide-solid/icons/search';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';

export const FINDER_ID = 'source-finder';

/** The commands that lead to the Source tab. */
export function registerSourceCommands(): void {
  const workspace = useWorkspace();

  async function findFile(): Promise<void> {
    const [{ settle }] = await Promise.all([import('../pointing/waiting.ts'), workspace.view.show({ tab: 'source' })]);
    const finder = (): HTMLElement | null => document.getElementById(FINDER_ID);
    await settle({ quietMs: 900, limitMs: 5000, until: finder });
    finder()?.focus();
  }

  async function addRoot(): Promise<void> {
    await workspace.view.show({ tab: 'source' });
    await (await import('./pick-root.ts')).pickRoot(workspace);
  }

  registerCommands(() => [
    { group: 'Source', title: 'Find a source file', icon: Search, keys: 'p', run: findFile },
    { group: 'Source', title: 'Add a source root…', icon: FolderPlus, run: addRoot },
  ]);
}
