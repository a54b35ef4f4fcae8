import Sprout from 'lucide-solid/icons/sprout';
import type { Accessor } from 'solid-js';
import { unpackStarter } from '../../workspace/setup/starters.ts';
import { useApp } from '../state/app.ts';
import type { Command } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';

export function useStarterCommands(): Accessor<Command[]> {
  const app = useApp();
  const link = useAtom(app.link.state);
  return () => [
    {
      group: 'Project',
      title: 'New project from a starter…',
      icon: Sprout,
      disabled: link().status !== 'connected',
      async run() {
        const { showStarterDialog } = await import('./StarterDialog.tsx');
        await showStarterDialog({ unpack: (id, folder) => unpackStarter(app.workspace, id, folder) });
      },
    },
  ];
}
