import GitCompareArrows from 'lucide-solid/icons/git-compare-arrows';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { showComparison } from './against.ts';

export function registerCompareCommands(): void {
  const { view } = useWorkspace();
  const [group, icon] = ['Filter', GitCompareArrows];
  registerCommands(() => [
    { group, icon, title: 'Show what sets this view apart', keys: 'w', run: () => showComparison(view, 'rest') },
    { group, icon, title: 'Compare with another time', run: () => showComparison(view, 'range') },
  ]);
}
