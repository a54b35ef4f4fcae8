/**
 * Runs in the page, so it may use nothing outside itself. Says whether the page is wider than the window, and names
 * each control of which a part cannot be reached: it is outside the window, or cut by an ancestor that does not scroll.
 */
export function layoutFaults(): string[] {
  const CONTROLS = `button, a[href], input, select, textarea, summary,
    [role=tab], [role=option], [role^=menuitem], [role=switch], [role=button]`;
  const SLACK_PX = 1.5;
  const AXES = [
    { start: 'left', end: 'right', overflow: 'overflowX', windowPx: innerWidth },
    { start: 'top', end: 'bottom', overflow: 'overflowY', windowPx: innerHeight },
  ] as const;

  const name = (element: Element) => {
    const label = (element.getAttribute('aria-label') ?? element.textContent).trim().slice(0, 40);
    return `${[element.localName, ...element.classList].join('.')} "${label}"`;
  };

  function cut(control: Element, { start, end, overflow, windowPx }: (typeof AXES)[number]) {
    let box = control.getBoundingClientRect();
    let { position } = getComputedStyle(control);
    const exceeds = (from: number, to: number) => box[start] < from - SLACK_PX || box[end] > to + SLACK_PX;
    for (let outer = control.parentElement; outer && position !== 'fixed'; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (outer.matches('html, body') || (position === 'absolute' && style.position === 'static')) continue;
      const outerBox = outer.getBoundingClientRect();
      position = style.position;
      // What scrolls can be brought into its scroller, which then must be whole itself.
      if (/auto|scroll/.test(style[overflow])) box = outerBox;
      else if (style[overflow] !== 'visible' && exceeds(outerBox[start], outerBox[end])) {
        // Actions that are folded away open when their row is hovered or focused.
        if (outerBox[start] === outerBox[end]) return undefined;
        // An ellipsis says that there is more, and what a canvas pans is out of sight on purpose.
        const isMeant = (start === 'left' && style.textOverflow === 'ellipsis') || outer.matches('[data-pans]');
        if (!isMeant) return `is cut by ${name(outer)}`;
        box = outerBox;
      }
    }
    return exceeds(0, windowPx) ? 'is outside the window' : undefined;
  }

  const faults = [...document.querySelectorAll(CONTROLS)]
    .filter((control) => control.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .filter((control) => control.getBoundingClientRect().width > SLACK_PX)
    .flatMap((control) => AXES.flatMap((axis) => cut(control, axis) ?? []).map((why) => `${name(control)} ${why}`));
  const pagePx = Math.max(document.documentElement.scrollWidth, document.body.scrollWidth);
  return pagePx > innerWidth ? [`the page is ${pagePx} px wide`, ...faults] : faults;
}
