import { createMemo, type JSX, Show } from 'solid-js';
import type { Filter } from '../../log/filter/filter.ts';
import { isSame } from '../../workspace/view.ts';
import { asText } from '../patterns/pattern-actions.ts';
import { useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';

const MOST_TOLD = 8;

function patternIdsIn(filter: Filter): string[] {
  if ('filters' in filter) return filter.filters.flatMap(patternIdsIn);
  if (filter.kind === 'not') return patternIdsIn(filter.filter);
  return filter.kind === 'equals' && filter.field === 'pattern' ? [filter.value] : [];
}

/** Says which message each `pattern:ID` of the filter stands for. */
export function PatternHint(): JSX.Element {
  const { log, shown, headStart } = useLog();
  const ids = createMemo(() => [...new Set(patternIdsIn(headStart.trailing().filter))], [], { equals: isSame });
  const shownMask = createMemo(() => shown().mask);
  const patterns = createQuery(({ signal, mask }) => {
    const filters = ids().map((value): Filter => ({ kind: 'equals', field: 'pattern', value }));
    if (filters.length === 0) return undefined;
    return log.patterns({ filter: { kind: 'or', filters } }, { signal, mask: mask ?? shownMask() });
  });
  const named = createMemo(() =>
    ids().flatMap((id) => {
      const template = patterns.value()?.find((pattern) => pattern.id === id)?.template;
      return template ? { id, text: asText(template) } : [];
    }),
  );
  const tip = (): string =>
    named()
      .slice(0, MOST_TOLD)
      .map(({ id, text }) => `${id}: ${text}`)
      .join('\n');

  return (
    <Show when={named().length > 0}>
      <span class="badge filter-pattern" data-tip={tip()}>
        <span class="truncate">{named()[0]?.text}</span>
        <Show when={named().length > 1}>
          <span>+{named().length - 1}</span>
        </Show>
      </span>
    </Show>
  );
}
