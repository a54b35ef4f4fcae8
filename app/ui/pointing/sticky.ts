// A copy of the page cannot be scrolled, only shifted, so what sticks in a scrolled list has to be put in its place.

/** Notes on each sticky element how far it has moved from where it would be. */
export function noteStickyShifts(root: Element): void {
  const sticky = [...root.querySelectorAll<HTMLElement>('*')].filter(
    (element) => getComputedStyle(element).position === 'sticky',
  );
  for (const element of sticky) {
    const stuck = element.getBoundingClientRect();
    const { position } = element.style;
    element.style.position = 'static';
    const loose = element.getBoundingClientRect();
    element.style.position = position;
    element.dataset.stickyShift = `${stuck.top - loose.top}px auto auto ${stuck.left - loose.left}px`;
  }
}

export function applyStickyShifts(copy: Element): void {
  for (const { style, dataset } of copy.querySelectorAll<HTMLElement>('[data-sticky-shift]')) {
    Object.assign(style, { position: 'relative', inset: dataset.stickyShift });
  }
}
