import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import X from 'lucide-solid/icons/x';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { showComparison } from './against.ts';

export function registerCompareCommands(): void {
  const { view, baseline } = useWorkspace();
  const other = useAtom(baseline.current);
  const [group, icon] = ['Filter', GitCompareArrows];
  registerCommands(() => [
    { group, icon, title: 'Show what sets this view apart', keys: 'w', run: () => showComparison(view, 'rest') },
    { group, icon, title: 'Compare with another time', run: () => showComparison(view, 'range') },
    {
      group,
      icon,
      title: 'Compare with the other log',
      hint: other()?.name,
      disabled: !other(),
      run: () => showComparison(view, 'baseline'),
    },
    {
      group: 'Log',
      icon: X,
      title: 'Close the other log',
      hint: other()?.name,
      disabled: !other(),
      run: () => baseline.close(),
    },
  ]);
}
