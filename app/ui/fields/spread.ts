// How a numeric field's values are spread, and filtering by a part of that.
import { allOf, type Filter } from '../../log/filter/filter.ts';
import { addTerm, writeField } from '../../log/filter/write.ts';
import type { Log, QueryOptions, Stats } from '../../log/log.ts';
import type { Viewer } from '../../workspace/viewer.ts';
import { counted, formatNumber } from '../widgets/figures.ts';
import { binEdges } from './bin-edges.ts';

export const FIGURES = ['min', 'p50', 'p90', 'p99', 'max', 'mean'] as const;

interface Bin {
  from: number;
  to: number;
  count: number;
}

export async function distributionOf(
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

export const describeBin = ({ from, to, count }: Bin): string =>
  `${formatNumber(from)} to ${formatNumber(to)}: ${counted(count, 'record')}`;

export const boundsOf = ({ from, to }: Bin): string[] => [`>=${from}`, `<${to}`];

/** Each bound is a comparison, such as `>=200`. */
export const narrowTo = (view: Viewer, field: string, bounds: string[]): Promise<void> =>
  view.setFilterText(bounds.reduce((text, bound) => addTerm(text, writeField(field) + bound), view.shown.get().text));
