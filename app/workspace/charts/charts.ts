import { atom, computed, type ReadableAtom } from 'nanostores';
import * as z from 'zod';
import { PLACEHOLDER } from '../../../protocol/placeholder.ts';
import type { Filter } from '../../log/filter/filter.ts';
import { writeKey } from '../../log/formula/tokens.ts';
import type { QueryOptions } from '../../log/log.ts';
import type { TimeRange } from '../../log/time/buckets.ts';
import type { Core } from '../core.ts';
import type { Exchange } from '../exchange.ts';
import { createShelf, type Shelf } from '../shelf.ts';
import { isSame } from '../view.ts';
import type { ShowOptions } from '../viewer.ts';
import { type Chart, chartSchema, lostParts, toChart } from './chart.ts';
import type { ChartData } from './load.ts';

const paneSchema = z
  .object({
    current: z.string().optional(),
    closed: z.array(z.string()),
    /** It lapses when the view's time bounds stop being those that it was made `within`. */
    zoom: z.object({ fromMs: z.number(), toMs: z.number(), within: z.array(z.number().nullable()) }).optional(),
  })
  .catch({ closed: [] });

export interface Charts {
  readonly shelf: Shelf<Chart>;
  /** Those that the tab shows. */
  readonly open: ReadableAtom<Chart[]>;
  /** The one that a call without a name means. */
  readonly current: ReadableAtom<Chart | undefined>;
  /** The stretch of time that the charts are zoomed to. */
  readonly zoom: ReadableAtom<TimeRange | undefined>;
  /** Grows when CSV files should be read again. */
  readonly refreshes: ReadableAtom<number>;
  /** Set afresh by each `show`, for the window to scroll to. */
  readonly lastShown: ReadableAtom<{ name?: string }>;
  /** Stores and shows it. A namesake that loses something by this goes to the bin. */
  save(chart: Partial<Chart>): Promise<Chart>;
  /** Opens it and brings it into view, on the Charts tab. */
  show(name: string): Promise<void>;
  /** Makes it the current one, and moves nothing. */
  choose(name: string): Promise<void>;
  /** Hides it and keeps its definition. */
  close(name: string): Promise<void>;
  /** Shows the chart of this numeric field alone, which is made if there is none. */
  chartField(field: string): Promise<void>;
  /** This name, or the first free one like it. */
  freeName(wanted: string): string;
  zoomTo(range: TimeRange | undefined, options?: ShowOptions): Promise<void>;
  refresh(): void;
  /** Evaluates a chart over the open log's matching records. A part that fails is listed in `problems`. */
  load(chart: Chart, filter: Filter, options?: QueryOptions): Promise<ChartData>;
}

export function createCharts(core: Core, exchange: Exchange): Charts {
  const { view, logs, files } = core;
  const stored = createShelf(core, { key: 'charts', noun: 'chart', schema: chartSchema });
  const pane = view.pane('charts', paneSchema);
  const shelf: Shelf<Chart> = {
    ...stored,
    async rename(name, wanted) {
      const renamed = toChart({ ...stored.require(name), name: wanted }).name;
      await stored.rename(name, renamed);
      const { current, closed, zoom } = pane.state.get();
      const follow = (other: string): string => (other === name ? renamed : other);
      const stillClosed = closed.filter((other) => other !== renamed).map(follow);
      await pane.show({ zoom, current: current && follow(current), closed: stillClosed }, {}, { replace: true });
    },
    async restore(nameOrId, options) {
      const chart = await stored.restore(nameOrId, options);
      await show(chart.name);
      return chart;
    },
  };
  const refreshes = atom(0);
  const lastShown = atom<{ name?: string }>({});
  const open = computed([shelf.all, pane.state], (all, { closed }) => all.filter(({ name }) => !closed.includes(name)));
  const bounds = (): (number | null)[] => [view.current.get().scope.from, view.current.get().scope.to];

  async function show(wanted: string): Promise<void> {
    const { name } = shelf.require(wanted);
    const state = pane.state.get();
    const closed = state.closed.filter((other) => other !== name);
    await pane.show({ ...state, current: name, closed }, { tab: 'charts' });
    lastShown.set({ name });
  }

  async function save(draft: Partial<Chart>): Promise<Chart> {
    const chart = toChart(draft);
    const old = shelf.find(chart.name);
    if (!isSame(old, chart)) await shelf.save(chart, { adjustment: old && lostParts(old, chart).length === 0 });
    await show(chart.name);
    return chart;
  }

  function freeName(wanted: string): string {
    const base = wanted.replace(/[:"]/g, ' ').slice(0, 100).trim() || 'Chart';
    let name = base;
    for (let number = 2; shelf.find(name); number++) name = `${base} ${number}`;
    return name;
  }

  return {
    shelf,
    open,
    refreshes,
    lastShown,
    show,
    choose: (name) => pane.show({ ...pane.state.get(), current: name }, {}, { replace: true }),
    save,
    freeName,
    current: computed(
      [open, pane.state],
      (shown, { current }) => shown.find(({ name }) => name === current) ?? shown[0],
    ),
    zoom: computed([pane.state, view.current], ({ zoom }) =>
      zoom && isSame(zoom.within, bounds()) ? zoom : undefined,
    ),
    zoomTo: (range, options) =>
      pane.show({ ...pane.state.get(), zoom: range && { ...range, within: bounds() } }, {}, options),
    refresh: () => refreshes.set(refreshes.get() + 1),
    async close(name) {
      shelf.require(name);
      if (open.get().every((chart) => chart.name === name)) {
        throw new Error(`"${name}" is the last open chart. Show another first, or delete this one.`);
      }
      const state = pane.state.get();
      await pane.show({ ...state, closed: [...new Set([...state.closed, name])] });
    },
    async chartField(field) {
      const lines = [{ expr: writeKey(field) }];
      const existing = shelf.all.get().find((chart) => isSame(chart.lines, lines));
      await (existing ? show(existing.name) : save({ name: freeName(field), lines }));
    },
    async load(chart, filter, options = {}) {
      const { loadChart } = await import('./load.ts');
      const readCsv = async (path: string): Promise<string> => files.readText(await exchange.locate(path));
      const mask = options.mask ?? (PLACEHOLDER.test(JSON.stringify(chart)) ? core.maskSettings() : undefined);
      return loadChart(chart, { ...logs.require(), filter, options: { ...options, mask }, readCsv });
    },
  };
}
