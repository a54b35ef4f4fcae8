import { For, Index, type JSX, Show } from 'solid-js';
import { allOf, type Filter } from '../../log/filter/filter.ts';
import { addTerm, writeField } from '../../log/filter/write.ts';
import type { Log, QueryOptions, Stats } from '../../log/log.ts';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { counted, formatNumber } from '../widgets/figures.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { binEdges } from './bin-edges.ts';

const FIGURES = ['min', 'p50', 'p90', 'p99', 'max', 'mean'] as const;

interface Bin {
  from: number;
  to: number;
  count: number;
}

async function distributionOf(
  log: Log,
  filter: Filter,
  field: string,
  options: QueryOptions,
): Promise<{ stats: Stats; bins: Bin[] }> {
  const stats = await log.stats({ filter, field }, options);
  if (stats.count === 0) return { stats, bins: [] };
  const edges = binEdges(stats.min!, stats.p50!, stats.max!);
  const countBelow = (value: number): Promise<number> =>
    log.count({ filter: allOf(filter, { kind: 'compare', field, comparison: '<', value }) }, options);
  const below = [0, ...(await Promise.all(edges.slice(1, -1).map(countBelow))), stats.count];
  return {
    stats,
    bins: edges.slice(1).map((to, at) => ({ from: edges[at]!, to, count: below[at + 1]! - below[at]! })),
  };
}

/** A numeric field's shape and figures. Clicking either narrows the filter. */
export function Distribution(props: { field: string }): JSX.Element {
  const { view } = useWorkspace();
  const { shown } = useLog();
  const found = createLogQuery((log, filter, options) =>
    distributionOf(log, filter(), props.field, { ...options, partial: false }),
  );
  const tallest = (): number => Math.max(...found.value()!.bins.map(({ count }) => count));
  const describe = ({ from, to, count }: Bin): string =>
    `${formatNumber(from)} to ${formatNumber(to)}: ${counted(count, 'record')}`;
  const narrow = (...bounds: string[]): void =>
    void attempt(() =>
      view.setFilterText(bounds.reduce((text, bound) => addTerm(text, writeField(props.field) + bound), shown().text)),
    );

  return (
    <Show
      when={found.value()?.bins.length}
      fallback={
        <p class="side-note">
          {found.error() ?? (found.pending() ? 'Measuring…' : 'No matching record has a number here.')}
        </p>
      }
    >
      <div data-pending={found.pending()}>
        <div class="field-bins">
          <Index each={found.value()?.bins}>
            {(bin) => (
              <button
                type="button"
                tabindex="-1"
                aria-label={describe(bin())}
                data-tip={describe(bin())}
                disabled={bin().count === 0}
                style={{ '--share': `${(100 * bin().count) / tallest()}%` }}
                onClick={() => narrow(`>=${bin().from}`, `<${bin().to}`)}
              />
            )}
          </Index>
        </div>
        <div class="field-figures">
          <For each={FIGURES}>
            {(name) => (
              <button
                type="button"
                data-tip="Show records at or above this"
                onClick={() => narrow(`>=${found.value()!.stats[name]}`)}
              >
                <span class="side-figure">{name}</span>
                <span class="truncate figure">{formatNumber(found.value()?.stats[name] ?? 0)}</span>
              </button>
            )}
          </For>
        </div>
      </div>
    </Show>
  );
}
