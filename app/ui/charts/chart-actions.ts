// What a person can do to one chart or to a place on it.
import { recordAt } from '../../log/records-at.ts';
import type { TimeRange } from '../../log/time/buckets.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import type { Chart } from '../../workspace/charts/chart.ts';
import { chartSvg } from '../../workspace/charts/svg.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { askText } from '../widgets/ask-text.tsx';
import { download } from '../widgets/download.ts';
import type { Place } from './Plot.tsx';

export async function downloadSvg(
  { charts, view }: Workspace,
  chart: Chart,
  { fromMs, toMs }: TimeRange,
): Promise<void> {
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
