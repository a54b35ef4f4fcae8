// What moves the selection, and what acts on it, takes turns: a key starts from where the one before it ends.
import { createSignal } from 'solid-js';
import { allOf, type Filter } from '../../log/filter/filter.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import type { Rows } from './shown-rows.ts';

const [waiting, setWaiting] = createSignal(0);
let last: Promise<unknown> = Promise.resolve();

/** What the list has fetched, and the record at its top, while it shows. */
export const [listed, setListed] = createSignal<{ rows?: Rows; topIndex?: number }>({});

export const isSelectionMoving = (): boolean => waiting() > 0;

export function inTurn<Result>(action: () => Promise<Result>): Promise<Result> {
  setWaiting((count) => count + 1);
  const result = last.then(action).finally(() => setWaiting((count) => count - 1));
  last = result.catch(() => {});
  return result;
}

/** Moves the selection by a number of matching records. Resolves to false when there is none that way. */
export type Step = (distance: number, among?: Filter) => Promise<boolean>;

export function useStep(): Step {
  const { view } = useWorkspace();
  const { log, shown, state } = useLog();

  /** Most steps end among the rows at hand, and need not wait for a count. */
  function findListed(from: number | null, distance: number): number | undefined {
    const { rows, topIndex } = listed();
    if (rows?.filter !== shown().filter) return undefined;
    if (from === null) return distance === 1 ? topIndex : undefined;
    const at = rows.records.findIndex(({ index }) => index === from);
    return at < 0 ? undefined : rows.records[at + distance]?.index;
  }

  async function findInLog(
    from: number | null,
    distance: number,
    among?: Filter,
    partial = true,
  ): Promise<number | undefined> {
    const filter = allOf(shown().filter, among);
    const options = { partial, mask: shown().mask };
    const topIndex = listed().rows?.filter === shown().filter ? listed().topIndex : undefined;
    const index = from === null ? (topIndex ?? 0) : from + Number(distance > 0);
    const [before, total] = await Promise.all([log.rank({ filter, index }, options), log.count({ filter }, options)]);
    // A plain step from a record beyond all matches goes to the nearest one.
    if (among && (distance > 0 ? before === total : before === 0)) return undefined;
    const offset = Math.max(0, Math.min(total - 1, before + distance - Number(distance > 0)));
    return (await log.page({ filter, offset, limit: 1, maxTextBytes: 1 }, options)).records[0]?.index;
  }

  async function step(distance: number, among?: Filter): Promise<boolean> {
    const from = view.current.get().selected;
    const isLoading = state().phase === 'loading';
    let selected = (among ? undefined : findListed(from, distance)) ?? (await findInLog(from, distance, among));
    // The next match may be in the part that is still to be read.
    if (isLoading && distance > 0) selected ??= await findInLog(from, distance, among, false);
    if (selected === undefined) return false;
    await view.show({ selected, tab: 'records' }, { replace: from !== null && !among });
    return true;
  }

  return (distance, among) => inTurn(() => step(distance, among));
}
