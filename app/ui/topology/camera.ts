import { type Accessor, createSignal } from 'solid-js';
import type { Box } from '../../workspace/topology/layout.ts';
import { useElementSize } from '../widgets/element-size.ts';
import { followPointer } from '../widgets/follow-pointer.ts';

const MIN_SCALE = 0.005;
const MAX_SCALE = 3;
const MAX_FIT_SCALE = 1.1;
/** Below this, a node's name cannot be read. */
const READABLE_SCALE = 0.6;
const CLOSE_SCALE = 0.8;
const MARGIN_PX = 6;

const CLICK_SLACK_PX = 4;

type Size = Pick<Box, 'width' | 'height'>;

export interface Camera {
  /** Where the graph's origin is on the canvas, and its scale. */
  place: Accessor<{ x: number; y: number; scale: number }>;
  width: Accessor<number>;
  height: Accessor<number>;
  fit(this: void): void;
  /** Around the canvas's centre, unless a point is given. */
  zoom(factor: number, around?: { x: number; y: number }): void;
  pan(dx: number, dy: number): void;
  /** Centres a box that is out of view or too small to read. */
  reveal(box: Box): void;
  /** Pans with the pointer. A press that does not move is a click. */
  drag(down: PointerEvent, onClick: () => void): void;
  onWheel(this: void, event: WheelEvent): void;
}

/** Until the user moves it, it keeps the whole graph in view, or the last box revealed where that would be too small. */
export function createCamera(canvas: () => HTMLElement, graph: Accessor<Size>): Camera {
  const { width, height } = useElementSize(canvas);
  const [moved, setMoved] = createSignal<ReturnType<Camera['place']>>();

  const [subject, setSubject] = createSignal<Box>();
  const room = (): number =>
    Math.min((width() - 2 * MARGIN_PX) / graph().width, (height() - 2 * MARGIN_PX) / graph().height);

  const centredOn = (box: Size & { x: number; y: number }, scale: number): ReturnType<Camera['place']> => ({
    scale,
    x: width() / 2 - (box.x + box.width / 2) * scale,
    y: height() / 2 - (box.y + box.height / 2) * scale,
  });

  function place(): ReturnType<Camera['place']> {
    const [chosen, box] = [moved(), subject()];
    if (chosen) return chosen;
    if (box && room() < READABLE_SCALE) return centredOn(box, CLOSE_SCALE);
    return centredOn({ ...graph(), x: 0, y: 0 }, Math.max(MIN_SCALE, Math.min(MAX_FIT_SCALE, room())));
  }

  function zoom(factor: number, around = { x: width() / 2, y: height() / 2 }): void {
    const was = place();
    const scale = Math.max(MIN_SCALE, Math.min(MAX_SCALE, was.scale * factor));
    const ratio = scale / was.scale;
    setMoved({ scale, x: around.x - (around.x - was.x) * ratio, y: around.y - (around.y - was.y) * ratio });
  }

  const pan: Camera['pan'] = (dx, dy) => void setMoved({ ...place(), x: place().x + dx, y: place().y + dy });

  return {
    place,
    width,
    height,
    zoom,
    pan,
    fit() {
      setMoved();
      setSubject();
    },
    reveal(box) {
      const was = place();
      const [left, top] = [was.x + box.x * was.scale, was.y + box.y * was.scale];
      const isInView =
        left >= 0 && top >= 0 && left + box.width * was.scale <= width() && top + box.height * was.scale <= height();
      const isWhole = !moved() && room() >= READABLE_SCALE;
      if (isInView && was.scale >= READABLE_SCALE && !isWhole) return;
      if (moved()) setMoved(centredOn(box, was.scale < READABLE_SCALE ? CLOSE_SCALE : was.scale));
      else setSubject(box);
    },
    drag(down, onClick) {
      const from = place();
      let hasMoved = false;
      followPointer(
        down,
        ({ clientX, clientY }) => {
          const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
          hasMoved ||= Math.hypot(dx, dy) > CLICK_SLACK_PX;
          if (hasMoved) setMoved({ ...from, x: from.x + dx, y: from.y + dy });
        },
        (up) => up && !hasMoved && onClick(),
      );
    },
    onWheel(event) {
      event.preventDefault();
      const { left, top } = canvas().getBoundingClientRect();
      // A pinch arrives as a wheel with the control key, in much smaller steps.
      const speed = event.ctrlKey ? 0.01 : event.deltaMode === 0 ? 0.002 : 0.05;
      zoom(Math.exp(-event.deltaY * speed), { x: event.clientX - left, y: event.clientY - top });
    },
  };
}
