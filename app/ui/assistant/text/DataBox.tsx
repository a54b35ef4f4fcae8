import Copy from 'lucide-solid/icons/copy';
import { type JSX, Show } from 'solid-js';
import { visible } from '../../../assistant/calls/escapes.ts';
import type { CallResult } from '../../../assistant/transcript/entry.ts';
import { IconButton } from '../../widgets/Button.tsx';
import { formatCount } from '../../widgets/figures.ts';
import { copyText } from '../../widgets/Toasts.tsx';
import './text.css';

/** Text that a model wrote or received, whole, in a box that scrolls. */
export function DataBox(props: { label: string; action?: JSX.Element; children: JSX.Element }): JSX.Element {
  return (
    <figure class="data-box">
      <figcaption>
        <span class="grow">{props.label}</span>
        {props.action}
      </figcaption>
      <pre tabindex="0" role="group" aria-label={props.label}>
        {props.children}
      </pre>
    </figure>
  );
}

export function ResultBox(props: { label: string; result: CallResult }): JSX.Element {
  const label = (): string => {
    const { text, length } = props.result;
    return length > text.length
      ? `${props.label}: the first ${formatCount(text.length)} of ${formatCount(length)} characters`
      : props.label;
  };
  return (
    <>
      <DataBox
        label={label()}
        action={
          <IconButton
            small
            icon={Copy}
            label="Copy the exact text"
            onClick={() => void copyText(props.result.text, 'the text')}
          />
        }
      >
        {visible(indented(props.result.text))}
      </DataBox>
      <Show when={props.result.image}>
        <img
          class="result-image"
          alt="The picture that was handed over"
          src={`data:image/png;base64,${props.result.image}`}
        />
      </Show>
    </>
  );
}

/** JSON is indented only when that changes nothing but the space between its values. */
function indented(text: string): string {
  try {
    const value: unknown = JSON.parse(text);
    return JSON.stringify(value) === text ? JSON.stringify(value, null, 2) : text;
  } catch {
    return text;
  }
}
