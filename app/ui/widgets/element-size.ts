import { type Accessor, createSignal, onCleanup, onMount } from 'solid-js';

/** The inner size of an element, once it is mounted. */
export function useElementSize(element: () => Element): { width: Accessor<number>; height: Accessor<number> } {
  const [width, setWidth] = createSignal(0);
  const [height, setHeight] = createSignal(0);
  onMount(() => {
    const observer = new ResizeObserver(() => {
      setWidth(element().clientWidth);
      setHeight(element().clientHeight);
    });
    observer.observe(element());
    onCleanup(() => observer.disconnect());
  });
  return { width, height };
}
