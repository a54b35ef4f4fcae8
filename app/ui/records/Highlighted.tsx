import type { JSX } from 'solid-js';
import { highlights } from '../../log/filter/highlight.ts';
import { useLog } from '../state/open-log.ts';

/** Log text, with what the view's filter matches marked. `field` names the field that the text is a value of. */
export function Highlighted(props: { text: string; field?: string }): JSX.Element {
  const { shown } = useLog();
  function parts(): JSX.Element[] {
    const { text } = props;
    const spans = highlights(shown().anyTime, text, props.field);
    const marked = spans.flatMap(({ start, end }, at) => [
      text.slice(spans[at - 1]?.end ?? 0, start),
      <mark>{text.slice(start, end)}</mark>,
    ]);
    return [...marked, text.slice(spans.at(-1)?.end ?? 0)];
  }
  return <>{parts()}</>;
}
