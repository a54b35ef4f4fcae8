import { type JSX, onCleanup } from 'solid-js';
import { isUnclaimed } from '../records/focus.ts';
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
  const fromOutside = (event: KeyboardEvent): unknown => isUnclaimed(event) && onKeyDown(event);
  addEventListener('keydown', fromOutside);
  onCleanup(() => removeEventListener('keydown', fromOutside));
  return (
    <div class="finding-list" data-spot={props.spot} data-pending={props.pending} onKeyDown={onKeyDown}>
      {props.children}
    </div>
  );
}
