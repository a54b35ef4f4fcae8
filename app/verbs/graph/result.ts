import { isoTime } from '../../log/time/time-text.ts';
import type { ChartData, LineData } from '../../workspace/charts/load.ts';
import { countBefore, extremes } from '../../workspace/charts/points.ts';
import type { Scope } from '../../workspace/scope.ts';
import { describeScope } from '../outputs.ts';
import type { Result, VerbContext } from '../verb.ts';

const LISTED = 30;

/** What a chart shows, for a caller who cannot see it. */
export function describeData(data: ChartData, numericFields: string[], scope: Scope): Result {
  const { chart, lines, bands, markers, problems } = data;
  const unresolved = problems.filter(({ failed }) => failed).map(({ part }) => part);
  const filter = describeScope(scope);
  const some = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);
  return {
    name: chart.name,
    resolved: lines.map(({ label }) => label),
    unresolved,
    exprs: lines.map((line) =>
      describeLine(line, chart.from ?? scope.from ?? -Infinity, chart.to ?? scope.to ?? Infinity),
    ),
    bands: some(bands.map(({ label, startsMs }) => ({ label, spans: startsMs.length }))),
    markers: some(markers.map(({ label, points }) => ({ label, marks: points.values.length }))),
    notes: some(chart.notes.map(({ text, at }, position) => ({ n: position + 1, text, at: isoTime(at) }))),
    viewFilter: Object.values(filter).some((part) => part !== undefined) ? filter : undefined,
    availableKeysSample: some(numericFields.slice(0, LISTED)),
    warnings: some(problems.map(({ part, message }) => `${part}: ${message}`)),
  };
}

function describeLine({ label, points }: LineData, fromMs: number, toMs: number): Result {
  const { timesMs, values, indexes } = points;
  const [from, to] = [countBefore(timesMs, fromMs), countBefore(timesMs, toMs, true)];
  if (from >= to) return { label, points: 0 };
  const [low, high] = extremes(points, from, to);
  const peak = { max: values[high], maxAt: isoTime(timesMs[high]!), maxRecordIndex: indexes?.[high] };
  return { label, points: to - from, min: values[low], ...peak };
}

/** The `charts` section of `context`. */
export async function charts({ workspace }: VerbContext): Promise<Result | undefined> {
  const names = workspace.charts.shelf.all.get().map(({ name }) => name);
  if (names.length === 0) return undefined;
  const more = names.length > LISTED ? names.length - LISTED : undefined;
  return { charts: names.slice(0, LISTED), more, current: workspace.charts.current.get()?.name };
}
