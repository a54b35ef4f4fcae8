import ChartLine from 'lucide-solid/icons/chart-line';
import Columns from 'lucide-solid/icons/columns-3';
import { useColumns } from '../records/columns.ts';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands } from '../state/commands.ts';
import { useLog } from '../state/open-log.ts';

export function registerFieldCommands(): void {
  const { charts } = useWorkspace();
  const { fields } = useLog();
  const columns = useColumns();
  const group = 'Fields';
  const column = (name: string): Command => ({
    group,
    title: columns.has(name) ? `Remove the column ${name}` : `Show ${name} as a column`,
    icon: Columns,
    run: () => columns.toggle(name),
  });
  const chart = (name: string): Command => ({
    group,
    title: `Chart ${name}`,
    icon: ChartLine,
    run: () => charts.chartField(name),
  });
  registerCommands(() =>
    fields()
      .filter(({ name }) => columns.canShow(name))
      .flatMap(({ name, type }) => (type === 'number' ? [column(name), chart(name)] : column(name))),
  );
}
