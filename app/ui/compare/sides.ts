import { compare, type Comparison, setApart } from '../../log/compare/compare.ts';
import { allOf } from '../../log/filter/filter.ts';
import type { QueryOptions } from '../../log/log.ts';
import type { OpenedLog } from '../../workspace/log-slot.ts';
import { resolveScope, type Scope, timeFilter } from '../../workspace/scope.ts';
import type { Shown } from '../../workspace/viewer.ts';
import { type Bounds, isBounded } from '../timeline/bounds.ts';
import type { Against } from './against.ts';

/** The stretch that was chosen, else the one of the same length just before the view's. */
export function otherRange({ range }: Against, { from, to }: Bounds, lastMs: number | null): Bounds | undefined {
  if (range || from === null) return range;
  return { from: from - Math.ceil((to ?? lastMs ?? from) - from), to: from - 0.0005 };
}

export interface Sides {
  against: Against;
  opened: OpenedLog;
  baseline: OpenedLog | null;
  scope: Scope;
  shown: Shown;
}

/** Undefined while a side is still to be chosen. The view's records are always the `after` side. */
export function compareSides(
  { against, opened, baseline, scope, shown }: Sides,
  options: QueryOptions,
): Promise<Comparison> | undefined {
  const { log } = opened;
  const during = timeFilter(scope, 'drop');
  const after = { log, filter: allOf(shown.anyTime, during) };
  if (against.against === 'baseline') {
    if (!baseline) return undefined;
    return resolveScope(scope, baseline, options).then(({ anyTime }) =>
      compare({ log: baseline.log, filter: anyTime }, after, options),
    );
  }
  if (against.against === 'range') {
    const other = isBounded(scope) ? otherRange(against, scope, log.state.get().lastMs) : undefined;
    return other && compare({ log, filter: allOf(shown.anyTime, timeFilter(other, 'drop')) }, after, options);
  }
  if (isBounded(scope)) return setApart(log, { selection: during, within: shown.anyTime }, options);
  return shown.text === '' ? undefined : setApart(log, { selection: shown.anyTime }, options);
}
