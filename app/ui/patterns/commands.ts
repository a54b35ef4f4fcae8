import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import Layers from 'lucide-solid/icons/layers';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { orderPane, ORDERS } from './orders.ts';

export function focusFinding(distance: number): void {
  const rows = [...document.querySelectorAll('.finding-list .side-item')];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[Math.max(0, at + distance)]?.querySelector('button')?.focus();
}

export function registerPatternCommands(): void {
  const { view } = useWorkspace();
  const pane = orderPane(view);
  // Where a list of findings shows, the keys that move from record to record move through it instead.
  registerCommands(() =>
    ['patterns', 'compare'].includes(view.current.get().tab)
      ? [
          {
            group: 'View',
            title: 'Next row',
            icon: ArrowDown,
            keys: 'j',
            isOnItsTab: true,
            run: () => focusFinding(1),
          },
          {
            group: 'View',
            title: 'Previous row',
            icon: ArrowUp,
            keys: 'k',
            isOnItsTab: true,
            run: () => focusFinding(-1),
          },
        ]
      : [],
  );
  registerCommands(() =>
    ORDERS.map(({ value }) => ({
      group: 'Patterns',
      title: `Show ${value} patterns first`,
      icon: Layers,
      run: () => pane.show(value, { tab: 'patterns' }),
    })),
  );
}
