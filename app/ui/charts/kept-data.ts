import type { Filter } from '../../log/filter/filter.ts';
import type { Log, QueryOptions } from '../../log/log.ts';
import type { Chart } from '../../workspace/charts/chart.ts';
import type { Charts } from '../../workspace/charts/charts.ts';
import type { ChartData } from '../../workspace/charts/load.ts';

const kept = new WeakMap<Log, WeakMap<Chart, { question: string; data: ChartData }>>();

/** A chart's data, which outlasts the tab so that coming back from a point's record reads nothing again. */
export async function loadOrRecall(
  charts: Charts,
  log: Log,
  chart: Chart,
  filter: Filter,
  options: QueryOptions,
): Promise<ChartData> {
  const { generation, revision, phase } = log.state.get();
  const question = JSON.stringify([generation, revision, phase, charts.refreshes.get(), filter, options.mask]);
  const ofLog = kept.get(log) ?? new WeakMap();
  const known = ofLog.get(chart);
  if (known?.question === question) return known.data;
  ofLog.delete(chart);

  let isExact = true;
  const onCaveat = (caveat: string): void => {
    isExact = false;
    options.onCaveat?.(caveat);
  };
  const data = await charts.load(chart, filter, { ...options, onCaveat });
  // A failure may pass, and a caveat must be heard again.
  if (isExact && !data.problems.some(({ failed }) => failed)) kept.set(log, ofLog.set(chart, { question, data }));
  return data;
}
