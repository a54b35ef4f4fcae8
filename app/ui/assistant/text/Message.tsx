import { Index, type JSX } from 'solid-js';

/** One of Inquest's own messages, which put commands between backticks. */
export function Message(props: { text: string }): JSX.Element {
  return (
    <Index each={props.text.split(/`([^`\n]+)`/)}>
      {(part, at) => (at % 2 === 1 ? <code>{part()}</code> : <>{part()}</>)}
    </Index>
  );
}
