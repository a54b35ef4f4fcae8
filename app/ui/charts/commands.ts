import ChartLine from 'lucide-solid/icons/chart-line';
import Copy from 'lucide-solid/icons/copy';
import Download from 'lucide-solid/icons/download';
import EyeOff from 'lucide-solid/icons/eye-off';
import Pencil from 'lucide-solid/icons/pencil';
import Pin from 'lucide-solid/icons/pin';
import PinOff from 'lucide-solid/icons/pin-off';
import Plus from 'lucide-solid/icons/plus';
import RefreshCw from 'lucide-solid/icons/refresh-cw';
import { createMemo } from 'solid-js';
import type { TimeRange } from '../../log/time/buckets.ts';
import { type Chart, labelsOf, STYLES, windowOf } from '../../workspace/charts/chart.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { shelfCommands } from '../shelf/ShelfItems.tsx';
import { useWorkspace } from '../state/app.ts';
import { type Command, registerCommands, registerTabCommands } from '../state/commands.ts';
import { useAtom } from '../state/use-atom.ts';
import { useShownRange } from '../timeline/shown-range.ts';
import { counted } from '../widgets/figures.ts';
import { drawnChart, drawnCommands } from './drawn-commands.ts';
import { createViewport } from './viewport.ts';
import { zoomCommands } from './zoom-commands.ts';

export const GROUP = 'Charts';

export const BIN = {
  swap: true,
  describe: (chart: Chart): string =>
    [...labelsOf(chart), ...(chart.notes.length > 0 ? [counted(chart.notes.length, 'note')] : [])].join(', '),
};

export const isPinned = ({ from, to }: Chart): boolean => from !== undefined || to !== undefined;

const edit = async (chart?: Chart): Promise<void> => (await import('./editor/ChartEditor.tsx')).editChart(chart);

/** What one chart's menu offers, and the palette too. `range` is the time that it shows. */
export function chartCommands(workspace: Workspace, chart: Chart, range: () => TimeRange): Omit<Command, 'group'>[] {
  const { charts } = workspace;
  const pin = (window?: TimeRange): Promise<Chart> =>
    charts.save({ ...chart, from: window && Math.floor(window.fromMs), to: window && Math.ceil(window.toMs) });
  return [
    isPinned(chart)
      ? { title: 'Unpin the chart’s time', icon: PinOff, run: () => pin() }
      : { title: 'Pin the chart to this time', icon: Pin, run: () => pin(range()) },
    {
      title: 'Duplicate the chart',
      icon: Copy,
      run: () => charts.save({ ...chart, name: charts.freeName(chart.name) }),
    },
    {
      title: 'Download the chart as SVG',
      icon: Download,
      run: async () => (await import('./chart-actions.ts')).downloadSvg(workspace, chart, range()),
    },
    {
      title: 'Close the chart',
      icon: EyeOff,
      disabled: charts.open.get().length < 2,
      run: () => charts.close(chart.name),
    },
  ];
}

export function registerChartCommands(): void {
  const workspace = useWorkspace();
  const { charts, view } = workspace;
  const all = useAtom(charts.shelf.all);
  const current = useAtom(charts.current);
  const shownRange = useShownRange();
  const zoom = useAtom(charts.zoom);
  const viewport = createMemo(() => {
    const shown = shownRange();
    return (
      shown &&
      createViewport(
        () => windowOf({}, shown),
        zoom,
        (range) => void charts.zoomTo(range),
      )
    );
  });

  /** While the tab shows, its toolbar offers these for its own viewport, which is ahead of the view during a gesture. */
  const zooming = (): Omit<Command, 'group'>[] =>
    viewport() && current() && view.current.get().tab !== 'charts' ? zoomCommands(view, viewport()!) : [];

  function ofCurrent(): Omit<Command, 'group'>[] {
    const [chart, whole] = [current(), shownRange()];
    if (!chart || !whole) return [];
    return [
      { title: 'Edit the chart…', icon: Pencil, run: () => edit(chart) },
      ...chartCommands(
        workspace,
        chart,
        () => drawnChart()?.viewport.range() ?? windowOf(chart, charts.zoom.get() ?? whole),
      ),
      ...drawnCommands(workspace),
      ...STYLES.filter((style) => style !== chart.style).map((style) => ({
        title: `Use the ${style} style for the chart`,
        icon: ChartLine,
        run: () => charts.save({ ...chart, style }),
      })),
    ].map((command) => ({ ...command, hint: chart.name }));
  }

  registerCommands(() =>
    [
      { title: 'New chart…', icon: Plus, run: () => edit() },
      ...all().map(({ name }) => ({ title: `Show the chart ${name}`, icon: ChartLine, run: () => charts.show(name) })),
    ].map((command) => ({ ...command, group: GROUP })),
  );
  registerTabCommands('charts', () =>
    [
      ...ofCurrent(),
      ...zooming(),
      { title: 'Refresh the charts', icon: RefreshCw, disabled: !current(), run: () => charts.refresh() },
      ...shelfCommands(charts.shelf, { ...BIN, group: GROUP, name: current()?.name }),
    ].map((command) => ({ ...command, group: GROUP })),
  );
}
