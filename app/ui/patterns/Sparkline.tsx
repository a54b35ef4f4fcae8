import { type Accessor, Index, type JSX, untrack } from 'solid-js';
import { allOf, type Filter } from '../../log/filter/filter.ts';
import { LEVELS } from '../../log/record.ts';
import { bucketsOver } from '../../log/time/buckets.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import { useShownRange } from '../timeline/shown-range.ts';

const BARS = 48;
const FEWEST_SLOTS = 12;
/** Drawn over one another: all of a pattern's records, then those from each of these levels up. */
const LAYERS = ['info', 'warn', 'error'] as const;

type Layers = (Uint32Array | undefined)[];

/** Each pattern's records over the view's time. `isPartial` says that the view has patterns besides these. */
export function createSparks(
  ids: Accessor<string[]>,
  isPartial: Accessor<boolean>,
): Accessor<((id: string) => Layers) | undefined> {
  const { zone } = useLog();
  const range = useShownRange();
  return createLogQuery(async (log, filter, options) => {
    const during = untrack(range);
    if (ids().length === 0 || !during) return undefined;
    const listed: Filter = { kind: 'or', filters: ids().map((value) => ({ kind: 'equals', field: 'pattern', value })) };
    const within = allOf(filter(), isPartial() ? listed : undefined);
    const layers = await Promise.all(
      LAYERS.map(async (level, position) => {
        const grave: Filter | undefined =
          position === 0 ? undefined : { kind: 'level', levels: LEVELS.slice(LEVELS.indexOf(level)) };
        const { rows } = await log.histogram(
          { filter: allOf(grave, within), by: 'pattern', ...bucketsOver(during, BARS, zone) },
          options,
        );
        return new Map(rows.map(({ value, counts }) => [String(value), counts]));
      }),
    );
    return (id: string) => layers.map((layer) => layer.get(id));
  }).value;
}

export function Sparkline(props: { layers: Layers }): JSX.Element {
  function outline(counts: Iterable<number> = []): string {
    const peak = Math.max(...(props.layers[0] ?? []));
    return [...counts]
      .map((count, at) => (count === 0 ? '' : `M${at} 1v${-Math.max(0.1, count / peak)}h.75V1z`))
      .join('');
  }
  return (
    <svg
      class="pattern-spark"
      aria-hidden="true"
      viewBox={`0 0 ${Math.max(FEWEST_SLOTS, props.layers[0]?.length ?? 0)} 1`}
      preserveAspectRatio="none"
    >
      <Index each={props.layers}>
        {(counts, position) => <path d={outline(counts())} data-level={LAYERS[position]} />}
      </Index>
    </svg>
  );
}
