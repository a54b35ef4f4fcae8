import ChartLine from 'lucide-solid/icons/chart-line';
import Plus from 'lucide-solid/icons/plus';
import { useWorkspace } from '../state/app.ts';
import { registerCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';

/** The commands that lead to the Charts tab. Those that work on what it shows come with the tab. */
export function registerChartCommands(): void {
  const { charts } = useWorkspace();
  const all = useAtom(charts.shelf.all);
  registerCommands(() =>
    [
      { title: 'New chart…', icon: Plus, run: async () => (await import('./editor/ChartEditor.tsx')).editChart() },
      ...all().map(({ name }) => ({ title: `Show the chart ${name}`, icon: ChartLine, run: () => charts.show(name) })),
    ].map((command) => ({ ...command, group: 'Charts' })),
  );
}
