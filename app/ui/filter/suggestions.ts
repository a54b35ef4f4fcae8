import { type Accessor, createMemo } from 'solid-js';
import type { Completion } from '../../log/filter/complete.ts';
import { EVERYTHING } from '../../log/filter/filter.ts';
import { writeField, writeValue } from '../../log/filter/write.ts';
import type { FieldValue } from '../../log/record.ts';
import { useLog } from '../state/open-log.ts';
import { createQuery } from '../state/query.ts';
import { formatCompact } from '../widgets/figures.ts';

const MOST_SHOWN = 8;
/** A field with more values than this in the sample, such as an id, is not counted over the whole log. */
const MOST_COUNTED = 200;

export interface Suggestion {
  label: string;
  note: string;
  /** What replaces the completion's span. */
  text: string;
}

export function createSuggestions(completion: Accessor<Completion | null>): Accessor<Suggestion[]> {
  const { log, fields } = useLog();
  const field = createMemo(() => {
    const at = completion();
    return at?.kind === 'value' ? fields().find(({ name }) => name === at.field) : undefined;
  });
  const counted = createQuery(({ signal }) => {
    const info = field();
    if (!info || info.distinct > MOST_COUNTED || info.type === 'time') return undefined;
    return log.group({ filter: EVERYTHING, by: [info.name], limit: MOST_COUNTED }, { signal, partial: true });
  });

  function values(): Suggestion[] {
    const offer = (value: FieldValue | undefined, note: string): Suggestion[] =>
      value === null || value === undefined ? [] : [{ label: String(value), note, text: `${writeValue(value)} ` }];
    const groups = counted.pending() ? undefined : counted.value()?.groups;
    return (
      groups?.flatMap((group) => offer(group.values[0], formatCompact(group.count))) ??
      field()?.examples.flatMap((value) => offer(value, '')) ??
      []
    );
  }

  return createMemo(() => {
    const at = completion();
    if (!at) return [];
    const prefix = at.prefix.toLowerCase();
    const all =
      at.kind === 'value'
        ? values()
        : fields().map(({ name, type }) => ({ label: name, note: type, text: `${writeField(name)}:` }));
    const position = ({ label }: Suggestion): number => label.toLowerCase().indexOf(prefix);
    const fitting = all
      .filter((suggestion) => position(suggestion) >= 0)
      .toSorted((a, b) => Math.sign(position(a)) - Math.sign(position(b)));
    const isComplete = at.kind === 'value' && fitting.length === 1 && fitting[0]?.label === at.prefix;
    return isComplete ? [] : fitting.slice(0, MOST_SHOWN);
  });
}
