import { createEffect, createMemo, createSignal, onCleanup } from 'solid-js';
import type { Assistant } from '../../assistant/assistant.ts';
import { useAtom } from '../state/use-atom.ts';
import { popOut } from './panel-state.ts';

const [needsUser, setNeedsUser] = createSignal(false);

/** Puts a mark before a window's title while an approval waits. */
export const markedTitle = (title: string): string => (needsUser() ? `● Needs you · ${title}` : title);
export { needsUser };

export function notificationPermission(): NotificationPermission {
  return 'Notification' in window ? Notification.permission : 'denied';
}

/** Browsers ask only in answer to a click, and only once. */
export async function askToNotify(): Promise<void> {
  if (notificationPermission() === 'default' && navigator.userActivation.isActive)
    await Notification.requestPermission();
}

/** Calls the user back to each approval: the title's mark, the app's badge and, if they are elsewhere, a notification. */
export function callForAttention(assistant: Assistant): void {
  const approval = useAtom(assistant.approval);
  const shownId = createMemo(() => approval()?.id);

  createEffect(() => {
    const count = approval() ? 1 + (approval()?.waiting ?? 0) : 0;
    setNeedsUser(count > 0);
    // Only an installed app has a badge.
    if ('setAppBadge' in navigator) navigator.setAppBadge(count).catch(() => {});
  });

  createEffect(() => {
    if (shownId() === undefined || notificationPermission() !== 'granted') return;
    if ([document, popOut()?.document].some((page) => page && !page.hidden && page.hasFocus())) return;
    // It may show on a locked screen, so it says nothing of the call.
    const notification = new Notification('Inquest needs your approval', {
      body: 'The call is denied if you do not answer.',
      tag: 'approval',
      requireInteraction: true,
    });
    notification.addEventListener('click', () => (popOut() ?? window).focus());
    onCleanup(() => notification.close());
  });
}
