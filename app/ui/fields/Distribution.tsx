import { For, Index, type JSX, Show } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { createLogQuery } from '../state/open-log.ts';
import { formatNumber } from '../widgets/figures.ts';
import { attempt } from '../widgets/Toasts.tsx';
import { boundsOf, describeBin, distributionOf, FIGURES, narrowTo } from './spread.ts';

/** A numeric field's shape and figures. Clicking either narrows the filter. */
export function Distribution(props: { field: string }): JSX.Element {
  const { view } = useWorkspace();
  const found = createLogQuery((log, filter, options) =>
    distributionOf(log, filter(), props.field, { ...options, partial: false }),
  );
  const tallest = (): number => Math.max(...found.value()!.bins.map(({ count }) => count));
  const narrow = (...bounds: string[]): void => void attempt(() => narrowTo(view, props.field, bounds));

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
                aria-label={describeBin(bin())}
                data-tip={describeBin(bin())}
                disabled={bin().count === 0}
                style={{ '--share': `${(100 * bin().count) / tallest()}%` }}
                onClick={() => narrow(...boundsOf(bin()))}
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
