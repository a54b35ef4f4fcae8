import { type Accessor, createMemo } from 'solid-js';
import { EVERYTHING, type Filter } from '../../log/filter/filter.ts';
import type { Page } from '../../log/log.ts';
import { isSame } from '../../workspace/view.ts';
import { createLogQuery, useLog } from '../state/open-log.ts';
import type { Query } from '../state/query.ts';

/** Rows are fetched from one block above the viewport to one below it. */
const BLOCK_ROWS = 40;
export const ROW_TEXT_BYTES = 4000;
/** In a log with more records, the first matches are shown while the rest are counted. */
const LARGE_RECORDS = 100_000;

export interface Rows extends Page {
  offset: number;
  /** The filter that these rows match, which may no longer be the view's. */
  filter: Filter;
}

/** The matching records around a row. */
export function createShownRows(top: Accessor<number>, visible: Accessor<number>): Query<Rows> {
  const { state, shown, headStart } = useLog();
  const offset = createMemo(() => Math.max(0, Math.floor(top() / BLOCK_ROWS) - 1) * BLOCK_ROWS);
  const limit = createMemo(() => (Math.ceil(visible() / BLOCK_ROWS) + 3) * BLOCK_ROWS);
  const isLarge = createMemo(() => state().records > LARGE_RECORDS);

  const glimpse = createLogQuery(
    async (log, viewFilter, options): Promise<Rows | undefined> => {
      const filter = viewFilter();
      if (!isLarge() || isSame(filter, EVERYTHING)) return undefined;
      const query = { filter, offset: 0, limit: BLOCK_ROWS, uncounted: true, maxTextBytes: ROW_TEXT_BYTES };
      return { ...query, ...(await log.page(query, options)) };
    },
    { leads: true },
  );
  headStart.claim(() => isLarge() && !isSame(shown().filter, EVERYTHING) && glimpse.value()?.filter !== shown().filter);
  const rows = createLogQuery(async (log, filter, options): Promise<Rows> => {
    const query = { filter: filter(), offset: offset(), limit: limit(), maxTextBytes: ROW_TEXT_BYTES };
    return { ...query, ...(await log.page(query, options)) };
  });

  const value = createMemo(() => {
    const [early, whole] = [glimpse.value(), rows.value()];
    const isAhead =
      early?.filter === shown().filter && early.total > 0 && whole?.filter !== early.filter && !rows.error();
    return isAhead ? { ...early, total: early.records.length } : whole;
  });
  return { ...rows, value, pending: () => rows.pending() || headStart.trailing() !== shown() };
}
