// The part of a step's view that belongs to one tab: its chart, focus or source file.
import type { Charts } from '../charts/charts.ts';
import type { Source } from '../source/source.ts';
import type { Topology } from '../topology/topology.ts';
import type { Tab } from '../view.ts';
import type { StepView } from './walk.ts';

export interface Panes {
  charts: Charts;
  topology: Topology;
  source: Source;
}

export async function showInPane(
  { tab, graph, focus, source: file }: StepView,
  { charts, topology, source }: Panes,
): Promise<void> {
  if (tab === 'charts' && graph !== undefined) await charts.show(graph);
  if (tab === 'topology')
    await topology.show({ focus: focus ? [topology.focuses.require(focus)] : [] }, { replace: true });
  if (tab === 'source' && file !== undefined) {
    const read = await source.read({ file });
    await source.show(read.file, read.line);
  }
}

export async function shownInPane(tab: Tab, { charts, topology, source }: Panes): Promise<StepView> {
  if (tab === 'charts') return { graph: charts.current.get()?.name };
  if (tab === 'topology') {
    const focus = topology.scene.get().focus.at(-1)?.name;
    if (focus !== undefined && !topology.focuses.find(focus))
      throw new Error('A step can show only a saved focus. Save this one first.');
    return { focus: focus ?? null };
  }
  const shown = source.shown.get();
  if (tab !== 'source' || !shown) return {};
  const { file } = await source.read({});
  return { source: file.name + (shown.line === undefined ? '' : `:${shown.line}`) };
}
