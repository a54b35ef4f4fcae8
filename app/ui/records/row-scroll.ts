import { type Accessor, createEffect, createSignal, on, onMount } from 'solid-js';
import { useElementSize } from '../widgets/element-size.ts';

export const ROW_PX = 22;
/** Well under the tallest element that any browser draws, at any zoom. */
const TALLEST_PX = 2_000_000;

export interface RowScroll {
  /** The row at the top of the viewport; its fraction is how much of it is scrolled away. */
  top: Accessor<number>;
  /** How many rows fit. */
  visible: Accessor<number>;
  /** The height to give the scroller's content. */
  contentPx: Accessor<number>;
  isAtEnd: Accessor<boolean>;
  scrollTo(row: number): void;
  /** Scrolls as little as shows a row that is near, and centres one that is not. */
  reveal(row: number): void;
}

/**
 * Scrolls through any number of rows. Past the tallest element the scrollbar stands for a share of the whole, while
 * the wheel still moves row by row.
 */
export function createRowScroll(
  scroller: () => HTMLElement,
  total: Accessor<number>,
  headerPx: number,
  firstTop = 0,
): RowScroll {
  const [wanted, setWanted] = createSignal(firstTop);
  const { height } = useElementSize(scroller);
  const visible = (): number => Math.max(1, (height() - headerPx) / ROW_PX);
  const lastTop = (): number => Math.max(0, total() - visible());
  const top = (): number => Math.min(wanted(), lastTop());
  const contentPx = (): number => Math.min(TALLEST_PX, total() * ROW_PX) + headerPx;
  const rangePx = (): number => Math.max(1, contentPx() - height());
  let placedPx = 0;

  function placeScrollbar(): void {
    scroller().scrollTop = (top() / (lastTop() || 1)) * rangePx();
    placedPx = scroller().scrollTop;
  }

  function scrollTo(row: number): void {
    setWanted(Math.max(0, Math.min(row, lastTop())));
    placeScrollbar();
  }

  function onScroll(): void {
    const { scrollTop } = scroller();
    if (scrollTop === placedPx) return;
    placedPx = scrollTop;
    setWanted(rangePx() - scrollTop < 1 ? lastTop() : (scrollTop / rangePx()) * lastTop());
  }

  function onWheel(event: WheelEvent): void {
    if (
      total() * ROW_PX <= TALLEST_PX ||
      event.ctrlKey ||
      event.shiftKey ||
      Math.abs(event.deltaX) > Math.abs(event.deltaY)
    )
      return;
    event.preventDefault();
    scrollTo(top() + event.deltaY * [1 / ROW_PX, 1, visible()][event.deltaMode]!);
  }

  onMount(() => {
    scroller().addEventListener('scroll', onScroll, { passive: true });
    scroller().addEventListener('wheel', onWheel, { passive: false });
  });
  createEffect(on([total, height], placeScrollbar));

  return {
    top,
    visible,
    contentPx,
    scrollTo,
    isAtEnd: () => top() >= lastTop() - 0.5,
    reveal(row) {
      const bottom = top() + visible();
      if (row < top() - 2 || row > bottom + 1) scrollTo(row - Math.floor(visible() / 2));
      else if (row < top()) scrollTo(row);
      else if (row + 1 > bottom) scrollTo(row + 1 - visible());
    },
  };
}
