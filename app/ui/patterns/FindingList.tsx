import ArrowDown from 'lucide-solid/icons/arrow-down';
import ArrowUp from 'lucide-solid/icons/arrow-up';
import type { JSX } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { registerTabCommands } from '../state/commands.ts';
import './patterns.css';

/** Scrolls a list of `side-item` rows. The keys that move from record to record move the focus from row to row. */
export function FindingList(props: { spot: string; pending?: boolean; children: JSX.Element }): JSX.Element {
  let list!: HTMLDivElement;

  function move(distance: number): void {
    const rows = [...list.querySelectorAll('.side-item')];
    const at = rows.findIndex((row) => row.contains(document.activeElement));
    rows[Math.max(0, at + distance)]?.querySelector('button')?.focus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const distance = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!distance) return;
    event.preventDefault();
    move(distance);
  }

  registerTabCommands(useWorkspace().view.current.get().tab, () => [
    { group: 'View', title: 'Next row', icon: ArrowDown, keys: 'j', run: () => move(1) },
    { group: 'View', title: 'Previous row', icon: ArrowUp, keys: 'k', run: () => move(-1) },
  ]);

  return (
    <div ref={list} class="finding-list" data-spot={props.spot} data-pending={props.pending} onKeyDown={onKeyDown}>
      {props.children}
    </div>
  );
}
