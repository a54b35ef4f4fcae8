import type { JSX } from 'solid-js';
import { focusFinding } from './commands.ts';
import './patterns.css';

function onKeyDown(event: KeyboardEvent): void {
  const distance = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!distance) return;
  event.preventDefault();
  focusFinding(distance);
}

/** Scrolls a list of `side-item` rows, among which the arrows move the focus. */
export function FindingList(props: { spot: string; pending?: boolean; children: JSX.Element }): JSX.Element {
  return (
    <div class="finding-list" data-spot={props.spot} data-pending={props.pending} onKeyDown={onKeyDown}>
      {props.children}
    </div>
  );
}
