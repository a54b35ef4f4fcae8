import { type Accessor, createMemo } from 'solid-js';
import type { TimeRange } from '../../log/time/buckets.ts';
import { isSame } from '../../workspace/view.ts';
import { useLog } from '../state/open-log.ts';

/** The time that the view covers: its own bounds, else the log's. Undefined when no record has a time. */
export function useShownRange(): Accessor<TimeRange | undefined> {
  const { state, view } = useLog();
  return createMemo(
    () => {
      const [fromMs, toMs] = [view().scope.from ?? state().firstMs, view().scope.to ?? state().lastMs];
      return fromMs === null || toMs === null ? undefined : { fromMs, toMs: Math.max(fromMs, toMs) };
    },
    undefined,
    { equals: isSame },
  );
}
