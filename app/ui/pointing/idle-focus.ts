import { onMount } from 'solid-js';
import { useWorkspace } from '../state/app.ts';

/** Gives a tab's main part the keys when nothing has them, as after a shortcut to that tab. A walk keeps its arrows. */
export function takeIdleFocus(element: HTMLElement): void {
  const { walks } = useWorkspace();
  onMount(() => {
    const isIdle = document.activeElement === document.body && navigator.userActivation.hasBeenActive;
    if (isIdle && !walks.playing.get()) element.focus({ preventScroll: true });
  });
}
