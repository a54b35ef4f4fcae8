/** Follows a drag that starts with this event, wherever the pointer goes. `onEnd` gets no event if it is cancelled. */
export function followPointer(
  down: PointerEvent,
  onMove: (move: PointerEvent) => void,
  onEnd?: (up?: PointerEvent) => void,
): void {
  if (down.button !== 0) return;
  down.preventDefault();
  const element = down.currentTarget as HTMLElement;
  const dragging = new AbortController();
  const options = { signal: dragging.signal };
  const end = (up?: PointerEvent): void => {
    dragging.abort();
    onEnd?.(up);
  };
  element.setPointerCapture(down.pointerId);
  element.addEventListener('pointermove', onMove, options);
  element.addEventListener('pointerup', end, options);
  element.addEventListener('pointercancel', () => end(), options);
}
