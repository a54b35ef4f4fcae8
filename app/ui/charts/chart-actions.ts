// What a person can do to one chart, for its menu and for the palette alike.
import Copy from 'lucide-solid/icons/copy';
import Download from 'lucide-solid/icons/download';
import EyeOff from 'lucide-solid/icons/eye-off';
import Pin from 'lucide-solid/icons/pin';
import PinOff from 'lucide-solid/icons/pin-off';
import { recordAt } from '../../log/records-at.ts';
import type { TimeRange } from '../../log/time/buckets.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import type { Chart } from '../../workspace/charts/chart.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Command } from '../state/commands.ts';
import { askText } from '../widgets/ask-text.tsx';
import { download } from '../widgets/download.ts';
import type { Place } from './Plot.tsx';

export const GROUP = 'Charts';

export const isPinned = ({ from, to }: Chart): boolean => from !== undefined || to !== undefined;

export function chartActions(workspace: Workspace, chart: Chart, range: () => TimeRange): Command[] {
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
    { title: 'Download the chart as SVG', icon: Download, run: () => downloadSvg(workspace, chart, range()) },
    { title: 'Close the chart', icon: EyeOff, run: () => charts.close(chart.name) },
  ].map((action) => ({ ...action, group: GROUP, hint: chart.name }));
}

async function downloadSvg({ charts, view }: Workspace, chart: Chart, { fromMs, toMs }: TimeRange): Promise<void> {
  const { chartSvg } = await import('../../workspace/charts/svg.ts');
  const { anyTime, mask } = view.shown.get();
  const data = await charts.load({ ...chart, from: fromMs, to: toMs }, anyTime, { mask });
  download(`${chart.name}.svg`, new Blob([chartSvg(data, { width: 960, height: 320 })], { type: 'image/svg+xml' }));
}

/** A note's record counts only while it still has the note's time: the chart may have been made on another log. */
export async function openRecordAt({ logs, view }: Workspace, { at, recordIndex }: Place): Promise<void> {
  const { log } = logs.require();
  const isInLog = recordIndex !== undefined && recordIndex < log.state.get().records;
  const named = isInLog ? await recordAt(log, recordIndex, { partial: true, maxTextBytes: 1 }) : undefined;
  const selected =
    named?.timeMs === at ? named.index : await log.locate({ kind: 'time', timeMs: at }, { partial: true });
  await view.show({ selected, tab: 'records' });
}

export async function addNote({ charts, logs }: Workspace, name: string, place: Place): Promise<void> {
  const { day, time } = wallClock(place.at, logs.require().zone);
  const text = await askText({ title: `Note at ${day}, ${time}`, label: 'Note', action: 'Add' });
  if (text === undefined) return;
  const chart = charts.shelf.require(name);
  await charts.save({ ...chart, notes: [...chart.notes, { text, ...place }] });
}
