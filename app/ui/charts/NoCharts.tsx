import ChartLine from 'lucide-solid/icons/chart-line';
import { For, type JSX } from 'solid-js';
import { TIME_OR_LEVEL } from '../records/summary.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { Button } from '../widgets/Button.tsx';
import { EmptyState } from '../widgets/States.tsx';
import { attempt } from '../widgets/Toasts.tsx';
import { editChart } from './editor/ChartEditor.tsx';

const OFFERED = 8;

/** Offers the log's commonest numeric fields, each one click from a chart. */
export function NoCharts(): JSX.Element {
  const { charts } = useWorkspace();
  const { fields } = useLog();
  const numeric = (): string[] =>
    fields()
      .filter(({ name, type }) => type === 'number' && !TIME_OR_LEVEL.test(name))
      .toSorted((a, b) => Number(b.distinct > 1) - Number(a.distinct > 1) || b.share - a.share)
      .slice(0, OFFERED)
      .map(({ name }) => name);
  return (
    <EmptyState
      icon={ChartLine}
      title="See a number over time"
      text={
        numeric().length > 0
          ? 'Pick a field, or write a formula such as a rolling mean.'
          : 'This log has no numeric field, but a formula can use a number in the message: for “took 34ms”, write took.'
      }
    >
      <div class="chart-offers">
        <For each={numeric()}>
          {(name) => (
            <Button class="mono" icon={ChartLine} onClick={() => void attempt(() => charts.chartField(name))}>
              {name}
            </Button>
          )}
        </For>
        <Button variant="primary" onClick={() => void editChart()}>
          Write a formula
        </Button>
      </div>
    </EmptyState>
  );
}
