// What moves the selection, and what acts on it, takes turns: a key starts from where the one before it ends.
import { createSignal } from 'solid-js';
import { allOf, type Filter } from '../../log/filter/filter.ts';
import { useWorkspace } from '../state/app.ts';
import { useLog } from '../state/open-log.ts';
import { RECORD_LIST_ID } from './focus.ts';

const [waiting, setWaiting] = createSignal(0);
let last: Promise<unknown> = Promise.resolve();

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
  const { log, shown } = useLog();

  async function step(distance: number, among?: Filter): Promise<boolean> {
    const filter = allOf(shown().filter, among);
    const options = { partial: true, mask: shown().mask };
    const { selected } = view.current.get();
    const topIndex = Number(document.getElementById(RECORD_LIST_ID)?.dataset.topIndex ?? 0);
    const index = selected === null ? topIndex : selected + Number(distance > 0);
    const [before, total] = await Promise.all([log.rank({ filter, index }, options), log.count({ filter }, options)]);
    if (Number.isFinite(distance) && (distance > 0 ? before === total : before === 0)) return false;
    const offset = Math.max(0, Math.min(total - 1, before + distance - Number(distance > 0)));
    const [record] = (await log.page({ filter, offset, limit: 1, maxTextBytes: 1 }, options)).records;
    if (record) await view.show({ selected: record.index, tab: 'records' }, { replace: selected !== null && !among });
    return record !== undefined;
  }

  return (distance, among) => inTurn(() => step(distance, among));
}
