// The commands that need the current chart's points. From another tab, they wait for it to be drawn.
import Crosshair from 'lucide-solid/icons/crosshair';
import Eye from 'lucide-solid/icons/eye';
import EyeOff from 'lucide-solid/icons/eye-off';
import List from 'lucide-solid/icons/list';
import MessageSquarePlus from 'lucide-solid/icons/message-square-plus';
import Sparkles from 'lucide-solid/icons/sparkles';
import ZoomOut from 'lucide-solid/icons/zoom-out';
import { type Accessor, createSignal } from 'solid-js';
import type { ChartData } from '../../workspace/charts/load.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { waitingFor } from '../pointing/waiting-for.ts';
import { askWhich } from '../shell/Palette.tsx';
import type { Command } from '../state/commands.ts';
import type { Cursor } from './cursor.ts';
import type { Place } from './Plot.tsx';
import type { Viewport } from './viewport.ts';

export interface DrawnChart {
  data: ChartData;
  viewport: Viewport;
  /** The labels of the lines that are switched off. */
  hidden: Accessor<string[]>;
  toggle(this: void, label: string): void;
  /** What takes the plot's keys. Null until the plot has been measured. */
  surface(this: void): HTMLElement | null;
  onCursor(this: void, cursor: Cursor): void;
}

export const [drawnChart, setDrawnChart] = createSignal<DrawnChart>();

type Actions = typeof import('./chart-actions.ts');

const withDrawn = waitingFor(
  () => drawnChart()?.surface() && drawnChart(),
  'The chart is not drawn. Its card says why.',
);

function withPoint(act: (actions: Actions, place: Place, drawn: DrawnChart) => unknown): Command['run'] {
  return withDrawn(async (drawn) => {
    const actions = await import('./chart-actions.ts');
    await askWhich(
      'point',
      actions
        .landmarksOf(drawn)
        .map(({ place, ...words }) => ({ ...words, icon: Crosshair, run: () => act(actions, place, drawn) })),
    );
  });
}

function toggleOne({ data, hidden, toggle }: DrawnChart): Promise<void> {
  return askWhich(
    'line',
    data.lines.map(({ label }) => ({
      title: label,
      icon: hidden().includes(label) ? EyeOff : Eye,
      hint: hidden().includes(label) ? 'hidden' : 'shown',
      run: () => toggle(label),
    })),
  );
}

export function drawnCommands(workspace: Workspace): Omit<Command, 'group'>[] {
  const pinnedMs = drawnChart()?.data.chart.from ?? drawnChart()?.data.chart.to;
  return [
    {
      title: 'Step through the chart’s points',
      icon: Crosshair,
      run: withDrawn(async (drawn) => (await import('./chart-actions.ts')).takeCursor(drawn)),
    },
    {
      title: 'Open the record of a chart’s point…',
      icon: List,
      run: withPoint(({ openRecordAt }, place) => openRecordAt(workspace, place)),
    },
    {
      title: 'Add a note at a chart’s point…',
      icon: MessageSquarePlus,
      run: withPoint(({ addNote }, place, { data }) => addNote(workspace, data.chart.name, place)),
    },
    {
      title: 'Ask about a chart’s point…',
      icon: Sparkles,
      run: withPoint(({ askAboutPlace }, place, { viewport }) => askAboutPlace(place, viewport.range())),
    },
    { title: 'Hide or show a line of the chart…', icon: Eye, run: withDrawn(toggleOne) },
    {
      title: 'Show all of the pinned chart’s time',
      icon: ZoomOut,
      disabled: pinnedMs === undefined || !drawnChart()!.viewport.isZoomed(),
      run: withDrawn(({ viewport }) => viewport.show(undefined)),
    },
  ];
}
