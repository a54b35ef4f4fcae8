import type { JSX } from 'solid-js';
import './patterns.css';

const TEMPLATE_CHARS = 400;

/** A pattern's text, with the parts that vary set apart. */
export function Template(props: { text: string }): JSX.Element {
  return (
    <>
      {props.text
        .slice(0, TEMPLATE_CHARS)
        .split(/(<\*>)/)
        .map((part) => (part === '<*>' ? <span class="pattern-slot">*</span> : part))}
    </>
  );
}
