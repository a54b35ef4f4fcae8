import { lostParts } from '../../workspace/charts/chart.ts';
import type { ChartData } from '../../workspace/charts/load.ts';
import { whereToTurnOn } from '../../workspace/exchange.ts';
import { isSame } from '../../workspace/view.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { chartMeant, draftChart, placeInTime } from '../graph/draft.ts';
import { type GraphInput, graphInput } from '../graph/input.ts';
import { describeData } from '../graph/result.ts';
import { shownBy } from '../inputs.ts';
import { shelfCall, type ShelfCall } from '../shelf-calls.ts';
import { defineVerb, quoted } from '../verb.ts';

export const graph = defineVerb({
  name: 'graph',
  description:
    "Draw or show a saved time chart for the user, under the view's filter. Parts you omit are kept; a list you send replaces the old one. from and to pin its window. Cite it as [chart: name].",
  input: graphInput,
  effect(given, workspace) {
    const onShelf = shelfCallOf(given, workspace);
    if (onShelf) return onShelf.effect;
    if (given.close) return 'view';
    workspace.logs.require();
    if (given.external?.length && workspace.settings.value.get().exchangeFolder === null) {
      const where = whereToTurnOn(workspace.hasWindow, '--exchange DIR');
      throw new Error(`external reads a file, and file exchange is off. ${where}`);
    }
    const { old, chart } = draftChart(given, workspace.charts);
    return old && lostParts(old, chart).length > 0 ? 'stored' : 'view';
  },
  approval(given, workspace) {
    const onShelf = shelfCallOf(given, workspace);
    if (onShelf) return onShelf.approval;
    const { old, chart } = draftChart(given, workspace.charts);
    const lost = new Intl.ListFormat('en-GB').format(lostParts(old ?? chart, chart));
    return {
      action: `replace the ${lost} of the chart ${quoted(chart.name)}`,
      consequence: 'The chart as it is now moves to Recently deleted, and can be restored.',
    };
  },
  async run(given, context) {
    const { workspace, query } = context;
    const { charts, view, logs } = workspace;
    const onShelf = shelfCallOf(given, workspace);
    if (onShelf) return onShelf.run();
    if (given.close) return close(given, workspace);

    const { old, chart: drafted } = draftChart(given, charts);
    const chart = { ...drafted, ...(await placeInTime(given, context)) };
    const { scope } = view.current.get();
    const data = await charts.load(chart, await shownBy({ ...scope, from: null, to: null }, context), query);
    const fields = data.problems.some(({ failed }) => failed) ? await logs.require().log.fields(query) : [];
    const numeric = fields.filter(({ type }) => type === 'number').map(({ name }) => name);
    if (given.series || given.exprs || given.external) requireDrawable(data, numeric);
    query.signal.throwIfAborted();
    if (!isSame(charts.shelf.find(chart.name), old)) {
      throw new Error(`The chart "${chart.name}" was changed meanwhile, so this was not saved. Call again.`);
    }
    await charts.save(chart);
    if (given.refresh) charts.refresh();
    return describeData(data, numeric, scope);
  },
});

function shelfCallOf(given: GraphInput, { charts }: Workspace): ShelfCall | undefined {
  return shelfCall(given, charts.shelf, { swap: true });
}

async function close(given: GraphInput, { charts }: Workspace): Promise<{ closed: string }> {
  const others = Object.keys(given).filter((key) => key !== 'name' && key !== 'close');
  if (others.length > 0) throw new Error(`close goes alone. Call again without ${others.join(', ')}.`);
  const name = given.name ?? chartMeant(given, charts)?.name;
  if (name === undefined) throw new Error('No chart is open, so there is none to close.');
  await charts.close(name);
  return { closed: name };
}

/** A chart on which every line fails is not stored: correcting it would then take an approval. */
function requireDrawable({ lines, problems, chart }: ChartData, numeric: string[]): void {
  if (lines.length > 0 || chart.lines.length + chart.external.length === 0) return;
  const reasons = problems.map(({ part, message }) => `${part}: ${message}`).join(' ');
  const known =
    numeric.length > 0 && chart.lines.length > 0 ? ` Numeric fields: ${numeric.slice(0, 30).join(', ')}.` : '';
  throw new Error(`Nothing could be drawn, so nothing was saved. ${reasons}${known}`);
}
