// Where targets are on the page.
import type { Workspace } from '../../workspace/workspace.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Less than this of a target is not enough to point at. */
const LEAST_PX = 8;
export const OPEN_MENU = '.menu[role=menu]';
const MENU_BUTTONS = new Map([
  ['menu:Project', 'project'],
  ['menu:Open', 'toolbar:open'],
]);

export function overlap(a: Box, b: Box): Box {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  return {
    left,
    top,
    right: Math.max(left, Math.min(a.right, b.right)),
    bottom: Math.max(top, Math.min(a.bottom, b.bottom)),
  };
}

export const widthOf = ({ left, right }: Box): number => right - left;
export const heightOf = ({ top, bottom }: Box): number => bottom - top;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);

export function styleOf(box: Box): Record<string, string> {
  return { left: `${box.left}px`, top: `${box.top}px`, width: `${widthOf(box)}px`, height: `${heightOf(box)}px` };
}

export function menuOf(target: string): { button: string; item?: string } | undefined {
  const [, menu, item] = /^(menu:\w+)(?::(.+))?$/.exec(target) ?? [];
  return menu === undefined ? undefined : { button: MENU_BUTTONS.get(menu) ?? menu, item };
}

/** The chart that a `graph` target names. Undefined means the current one. */
export function chartOf(target: string): string | undefined {
  return /^graph:(?!note:|series:)([^:]+)/.exec(target)?.[1];
}

export const marked = (spot: string): Element | null => document.querySelector(`[data-spot="${CSS.escape(spot)}"]`);

export function elementOf(target: string, { charts }: Workspace): Element | null {
  const menu = menuOf(target);
  if (menu) {
    const open = marked(menu.button)?.ariaExpanded === 'true' ? document.querySelector(OPEN_MENU) : null;
    if (menu.item === undefined) return open;
    const wanted = menu.item.toLowerCase();
    return (
      [...(open?.querySelectorAll('.menu-item') ?? [])].find((item) =>
        item.textContent.toLowerCase().startsWith(wanted),
      ) ?? null
    );
  }
  const spot = target
    .replace(/^graph(?=:note:|:series:)/, () => `graph:${charts.current.get()?.name}`)
    .replace(/^source:java:[^:]+/, 'source');
  return marked(spot);
}

/** The part of an element that nothing around it clips. Undefined when it is out of sight. */
export function visibleBox(element: Element | null): Box | undefined {
  if (!element?.checkVisibility()) return undefined;
  const whole = element.getBoundingClientRect();
  let box = overlap(whole, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  for (let parent = element.parentElement; parent && parent !== document.body; parent = parent.parentElement) {
    if (getComputedStyle(parent).overflow !== 'visible') box = overlap(box, parent.getBoundingClientRect());
  }
  const shows = (size: (box: Box) => number): boolean => size(box) > 0 && size(box) >= Math.min(LEAST_PX, size(whole));
  return shows(widthOf) && shows(heightOf) ? box : undefined;
}

/** The window, less the assistant's panel. */
export function analyserBox(): Box {
  return { left: 0, top: 0, right: visibleBox(marked('tab:assistant'))?.left ?? innerWidth, bottom: innerHeight };
}
