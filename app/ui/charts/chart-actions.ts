// What a person can do to one chart or to a place on it.
import { recordAt } from '../../log/records-at.ts';
import type { TimeRange } from '../../log/time/buckets.ts';
import { wallClock } from '../../log/time/clock-text.ts';
import { masked, textMask } from '../../verbs/masking.ts';
import type { Chart } from '../../workspace/charts/chart.ts';
import { countBefore, extremes } from '../../workspace/charts/points.ts';
import { chartSvg } from '../../workspace/charts/svg.ts';
import { maskedScope } from '../../workspace/reports/masked-scope.ts';
import { resolveScope } from '../../workspace/scope.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { askAbout } from '../assistant/ask-about.ts';
import { askText } from '../widgets/ask-text.tsx';
import { download } from '../widgets/download.ts';
import { toast } from '../widgets/Toasts.tsx';
import { type Cursor, cursorOn } from './cursor.ts';
import { describePoint } from './CursorMarks.tsx';
import type { DrawnChart } from './drawn-commands.ts';
import type { Place } from './Plot.tsx';

/** It is masked whatever Settings says, as the same chart is in a report. */
export async function downloadSvg(workspace: Workspace, chart: Chart, { fromMs, toMs }: TimeRange): Promise<void> {
  const { charts, view, logs } = workspace;
  const mask = workspace.forcedMaskSettings();
  const scope = maskedScope(view.current.get().scope, textMask(mask));
  const { anyTime } = await resolveScope(scope, logs.require(), { mask });
  const data = await charts.load(masked({ ...chart, from: fromMs, to: toMs }, mask), anyTime, { mask });
  const svg = chartSvg({ ...data, problems: masked(data.problems, mask) }, { width: 960, height: 320 });
  download(`${data.chart.name}.svg`, new Blob([svg], { type: 'image/svg+xml' }));
  toast('Saved the chart, with secrets masked.');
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

export function askAboutPlace({ recordIndex }: Place, range: TimeRange): void {
  askAbout(recordIndex === undefined ? { kind: 'range', ...range } : { kind: 'record', index: recordIndex });
}

export function placeOf({ timeMs, picked }: Cursor): Place {
  if (!picked) return { at: Math.round(timeMs) };
  const { source, row } = picked;
  return { at: timeMs, recordIndex: source.points.indexes?.[row], series: 'axis' in source ? undefined : source.label };
}

/** In the time on show: each shown line's highest and lowest point, then each marker's first. */
function notablePoints({ data, viewport, hidden }: DrawnChart): { what: string; cursor: Cursor }[] {
  const { fromMs, toMs } = viewport.range();
  return [...data.lines.filter(({ label }) => !hidden().includes(label)), ...data.markers].flatMap((source) => {
    const [from, to] = [countBefore(source.points.timesMs, fromMs), countBefore(source.points.timesMs, toMs, true)];
    if (from === to) return [];
    if ('axis' in source) return { what: 'First', cursor: cursorOn(source, from) };
    const [low, high] = extremes(source.points, from, to);
    return [
      { what: 'Highest', cursor: cursorOn(source, high) },
      { what: 'Lowest', cursor: cursorOn(source, low) },
    ];
  });
}

/** The places that can be chosen by name: the notable points, and the notes. */
export function landmarksOf(drawn: DrawnChart): { title: string; hint: string; place: Place }[] {
  const { chart, zone } = drawn.data;
  return [
    ...notablePoints(drawn).map(({ what, cursor }) => ({
      title: `${what} ${describePoint(cursor.picked!).join(': ')}`,
      place: placeOf(cursor),
    })),
    ...chart.notes.map(({ text, ...place }, position) => ({ title: `Note ${position + 1}: ${text}`, place })),
  ].map((landmark) => ({ ...landmark, hint: wallClock(landmark.place.at, zone).time }));
}

/** Gives the plot the keys, with the cursor on its peak. */
export function takeCursor(drawn: DrawnChart): void {
  drawn.surface()?.focus({ focusVisible: true } as FocusOptions);
  const [peak] = notablePoints(drawn);
  if (peak) drawn.onCursor(peak.cursor);
}
