import { type Accessor, createSignal, onCleanup, onMount } from 'solid-js';

const AT_END_PX = 2;

export interface Follower {
  isFollowing: Accessor<boolean>;
  follow: () => void;
  /** Stops following, and keeps the element where it is through the next change of size. */
  holdStill: (element: Element) => void;
}

/** Keeps the end of a growing list in view, but only while the reader is at the end. */
export function createFollower(scroller: () => HTMLElement): Follower {
  const [isFollowing, setFollowing] = createSignal(true);
  let held: { element: Element; top: number } | undefined;
  let lastTop = 0;

  function isAtEnd(): boolean {
    const { scrollHeight, scrollTop, clientHeight } = scroller();
    return scrollHeight - scrollTop - clientHeight <= AT_END_PX;
  }

  function toEnd(): void {
    scroller().scrollTop = scroller().scrollHeight;
    lastTop = scroller().scrollTop;
  }

  function onScroll(): void {
    // Content that grew also leaves the end, so only a move upwards is the reader's.
    if (isAtEnd()) setFollowing(true);
    else if (scroller().scrollTop < lastTop) setFollowing(false);
    lastTop = scroller().scrollTop;
  }

  function onResize(): void {
    if (held) scroller().scrollTop += held.element.getBoundingClientRect().top - held.top;
    held = undefined;
    if (isFollowing()) toEnd();
    else setFollowing(isAtEnd());
  }

  onMount(() => {
    // The window that shows the list must do the observing: another one may be hidden, and draw no frames.
    const observer = new (scroller().ownerDocument.defaultView ?? window).ResizeObserver(onResize);
    for (const element of [scroller(), ...scroller().children]) observer.observe(element);
    scroller().addEventListener('scroll', onScroll, { passive: true });
    onCleanup(() => observer.disconnect());
  });

  return {
    isFollowing,
    follow() {
      setFollowing(true);
      toEnd();
    },
    holdStill(element) {
      setFollowing(false);
      held = { element, top: element.getBoundingClientRect().top };
    },
  };
}
