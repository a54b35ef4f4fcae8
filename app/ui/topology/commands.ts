import Bookmark from 'lucide-solid/icons/bookmark';
import FolderOpen from 'lucide-solid/icons/folder-open';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';

/** The commands that lead to the Topology tab. Those that work on what it shows come with the tab. */
export function registerTopologyCommands(): void {
  const workspace = useWorkspace();
  const { topology } = workspace;
  const saved = useAtom(topology.focuses.all);
  registerCommands(() =>
    [
      {
        title: 'Open GraphML…',
        icon: FolderOpen,
        run: async () => (await import('./actions.ts')).pickGraphml(workspace),
      },
      ...saved().map((focus) => ({
        title: `Focus on ${focus.name}`,
        hint: focus.rationale,
        icon: Bookmark,
        run: () => topology.show({ focus: [focus] }),
      })),
    ].map((command) => ({ ...command, group: 'Topology' })),
  );
}
