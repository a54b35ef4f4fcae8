import type { Filter } from '../../log/filter/filter.ts';
import { type Chart, labelsOf, toChart } from '../../workspace/charts/chart.ts';
import { chartSvg } from '../../workspace/charts/svg.ts';
import type { Block } from '../../workspace/reports/document.ts';
import { parsePlainly, type SectionOf } from '../../workspace/reports/report.ts';
import { resolveScope, type Scope } from '../../workspace/scope.ts';
import { series } from '../each/series.ts';
import { selectedBy, toScope } from '../inputs.ts';
import { verbNameOf } from '../tools.ts';
import type { VerbContext } from '../verb.ts';
import { masked } from '../masking.ts';
import { tableBlocks } from './table.ts';

/** A saved chart, as the view showed it under the report's filter. */
export async function chartBlocks(name: string, scope: Scope, context: VerbContext): Promise<Block[]> {
  const { charts, logs } = context.workspace;
  const chart = charts.shelf.require(name);
  const { anyTime, text } = await resolveScope(scope, logs.require(), context.query);
  const blocks = await drawn(chart, anyTime, scope, context);
  if (text !== '') blocks.push({ kind: 'caption', text: `Only records that match: ${text}` });
  if (chart.explanation) blocks.push({ kind: 'words', label: 'The chart’s author', text: chart.explanation });
  return blocks;
}

export async function seriesBlocks({ call }: SectionOf<'series'>, context: VerbContext): Promise<Block[]> {
  const { verb = series.name, ...input } = call;
  if (verbNameOf(verb) !== series.name) throw new Error(`A series section can only call series, not "${verb}".`);
  const given = parsePlainly(series.input, input);
  const figures = await tableBlocks({ call: { ...input, verb: series.name } }, context);
  const chart = toChart({
    name: 'Series',
    lines: [{ expr: given.expr, resolve: given.resolve ?? 'STRICT' }],
    guides: Object.entries(given.crossings ?? {}).map(([label, value]) => ({ label: `${label} ${value}`, value })),
  });
  const bounds = await toScope(given.filter ?? {}, context.workspace.logs.require());
  return [...(await drawn(chart, await selectedBy(given, context), bounds, context)), ...figures];
}

export async function topologyBlocks(
  { focus, recordIndex }: SectionOf<'topology'>,
  { workspace, query }: VerbContext,
): Promise<Block[]> {
  const svg = await workspace.topology.svg({ focus, recordIndex }, query);
  const graphml = await workspace.topology.graphml.load();
  const notes = [
    graphml ? 'As the GraphML declares it.' : 'Inferred from records that share an id.',
    focus !== undefined && `Only the focus ${focus}.`,
    recordIndex !== undefined && `The numbers follow the path of record ${recordIndex}.`,
  ];
  return [
    { kind: 'picture', svg, description: 'The topology' },
    { kind: 'caption', text: notes.filter(Boolean).join(' ') },
  ];
}

async function drawn(chart: Chart, filter: Filter, { from, to }: Scope, context: VerbContext): Promise<Block[]> {
  const { workspace, query } = context;
  const data = await workspace.charts.load(masked(chart, query.mask), filter, query);
  const range = { fromMs: from ?? data.extent.fromMs, toMs: to ?? data.extent.toMs };
  const description = `A chart of ${labelsOf(chart).join(', ')}`;
  return [
    { kind: 'picture', svg: chartSvg({ ...data, problems: [] }, { range }), description },
    ...data.problems.map(({ part, message }): Block => ({ kind: 'warning', text: `${part}: ${message}` })),
  ];
}
