import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import Layers from 'lucide-solid/icons/layers';
import List from 'lucide-solid/icons/list';
import Minus from 'lucide-solid/icons/minus';
import Plus from 'lucide-solid/icons/plus';
import Sparkles from 'lucide-solid/icons/sparkles';
import { termFor } from '../../log/filter/write.ts';
import type { Pattern } from '../../log/log.ts';
import { askAbout } from '../assistant/ask-about.ts';
import { askWhich } from '../shell/Palette.tsx';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';
import { counted } from '../widgets/figures.ts';
import { orderPane, ORDERS } from './orders.ts';
import { asText, showPatternRecords } from './pattern-actions.ts';

export function focusFinding(distance: number): void {
  const rows = [...document.querySelectorAll('.finding-list .side-item')];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[Math.max(0, at + distance)]?.querySelector('button')?.focus();
}

export function registerPatternCommands(): void {
  const { view } = useWorkspace();
  const { log, shown } = useLog();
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

  const withChosen = (act: (pattern: Pattern) => unknown) => (): Promise<void> =>
    askWhich('pattern', async (running) => {
      const patterns = await log.patterns(
        { filter: shown().filter },
        { ...running, mask: running.mask ?? shown().mask },
      );
      return patterns.toSorted(ORDERS.find(({ value }) => value === pane.state.get())!.compare).map((pattern) => ({
        title: asText(pattern.template),
        hint: [pattern.level, counted(pattern.count, 'record')].filter(Boolean).join(' · '),
        icon: Layers,
        run: () => act(pattern),
      }));
    });
  registerCommands(() =>
    [
      {
        title: 'Show the records of a pattern…',
        icon: List,
        run: withChosen(({ id }) => showPatternRecords(view, id)),
      },
      { title: 'Filter for a pattern…', icon: Plus, run: withChosen(({ id }) => view.addTerm(termFor('pattern', id))) },
      {
        title: 'Filter out a pattern…',
        icon: Minus,
        run: withChosen(({ id }) => view.addTerm(termFor('pattern', id, true))),
      },
      {
        title: 'Ask about a pattern…',
        icon: Sparkles,
        run: withChosen(({ id, template }) => askAbout({ kind: 'pattern', id, template })),
      },
    ].map((command) => ({ ...command, group: 'Patterns' })),
  );
}
