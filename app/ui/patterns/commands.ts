import Layers from 'lucide-solid/icons/layers';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { orderPane, ORDERS } from './orders.ts';

export function registerPatternCommands(): void {
  const pane = orderPane(useWorkspace().view);
  registerCommands(() =>
    ORDERS.map(({ value }) => ({
      group: 'Patterns',
      title: `Show ${value} patterns first`,
      icon: Layers,
      run: () => pane.show(value, { tab: 'patterns' }),
    })),
  );
}
