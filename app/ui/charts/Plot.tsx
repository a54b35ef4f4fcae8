import List from 'lucide-solid/icons/list';
import MessageSquarePlus from 'lucide-solid/icons/message-square-plus';
import Sparkles from 'lucide-solid/icons/sparkles';
import { createEffect, createMemo, createSignal, Index, type JSX, onCleanup, Show } from 'solid-js';
import { wallClock } from '../../log/time/clock-text.ts';
import type { Note } from '../../workspace/charts/chart.ts';
import type { ChartData } from '../../workspace/charts/load.ts';
import { layOut, type Scene } from '../../workspace/charts/scene.ts';
import { takeIdleFocus } from '../pointing/idle-focus.ts';
import { useElementSize } from '../widgets/element-size.ts';
import { followPointer } from '../widgets/follow-pointer.ts';
import { MenuAt, MenuItem } from '../widgets/Menu.tsx';
import { askAboutPlace, placeOf } from './chart-actions.ts';
import { type Cursor, cursorAfter, cursorNear, sourcesOf } from './cursor.ts';
import { CursorMarks, describePoint } from './CursorMarks.tsx';
import { inks } from './inks.ts';
import { createPainter, type Painter } from './painter.ts';
import type { Viewport } from './viewport.ts';

const DRAG_PX = 5;
const KEY_PAN = 0.2;
const KEY_HELP =
  'Arrows move between points and lines, Page Up finds the peak, Enter opens the record, N adds a note, Shift+A asks about the point, plus and minus zoom, Shift with an arrow pans.';

/** A place on a chart that a person chose. */
export type Place = Omit<Note, 'text'>;

export interface PlotProps {
  data: ChartData;
  viewport: Viewport;
  cursor: Cursor | undefined;
  onCursor: (cursor: Cursor | undefined) => void;
  rightGutter?: boolean;
  isCurrent?: boolean;
  /** Its spotlight target. */
  spot?: string;
  onOpen?: (place: Place) => void;
  onNote?: (place: Place) => void;
}

/** A chart's canvas, with all that the pointer and the keys do on it. */
export function Plot(props: PlotProps): JSX.Element {
  let element!: HTMLDivElement;
  let canvas!: HTMLDivElement;
  let anchor!: HTMLSpanElement;
  let painter: Painter | undefined;
  let isDragging = false;
  const { width, height } = useElementSize(() => element);
  const [selection, setSelection] = createSignal<[number, number]>();
  const [menuPlace, setMenuPlace] = createSignal<Place>();
  const scene = createMemo(() =>
    width() > 0
      ? layOut(props.data, {
          ...props.viewport.range(),
          width: width(),
          height: height(),
          rightGutter: props.rightGutter,
        })
      : undefined,
  );
  /** The cursor, without a point that another chart picked. */
  const cursor = createMemo((): Cursor | undefined => {
    const [shown, shared] = [scene(), props.cursor];
    return shown && shared?.picked && sourcesOf(shown).includes(shared.picked.source)
      ? shared
      : shared && { timeMs: shared.timeMs };
  });

  createEffect(() => {
    const shown = scene();
    if (shown)
      (painter ??= createPainter(canvas)).paint({ scene: shown, width: width(), height: height(), colour: inks() });
  });
  onCleanup(() => painter?.destroy());

  function xOf({ clientX }: MouseEvent, { box }: Scene): number {
    return Math.min(box.right, Math.max(box.left, clientX - element.getBoundingClientRect().left));
  }

  function pointedAt(event: MouseEvent, shown: Scene): Cursor {
    return cursorNear(shown, xOf(event, shown), event.clientY - element.getBoundingClientRect().top);
  }

  function onPointerDown(down: PointerEvent, shown: Scene): void {
    if (down.button !== 0) return;
    const startX = xOf(down, shown);
    let lastX = down.clientX;
    (down.currentTarget as HTMLElement).focus({ preventScroll: true, focusVisible: false } as FocusOptions);
    const onMove = (move: PointerEvent): void => {
      isDragging ||= Math.abs(move.clientX - down.clientX) >= DRAG_PX;
      if (!isDragging) return;
      props.onCursor(undefined);
      if (down.shiftKey) props.viewport.pan((lastX - move.clientX) / (shown.box.right - shown.box.left));
      else setSelection([Math.min(startX, xOf(move, shown)), Math.max(startX, xOf(move, shown))]);
      lastX = move.clientX;
    };
    followPointer(down, onMove, (up) => {
      const [selected, clicked] = [selection(), pointedAt(down, shown)];
      if (up && selected && selected[1] > selected[0])
        props.viewport.show({ fromMs: shown.timeAt(selected[0]), toMs: shown.timeAt(selected[1]) });
      else if (up && !isDragging && clicked.picked) props.onOpen?.(placeOf(clicked));
      isDragging = false;
      setSelection();
    });
  }

  /** A plain turn of the wheel is left to scroll the charts. A pinch arrives as one with Ctrl. */
  function onWheel(event: WheelEvent, shown: Scene): void {
    const sideways = event.shiftKey
      ? event.deltaX || event.deltaY
      : Math.abs(event.deltaX) > Math.abs(event.deltaY)
        ? event.deltaX
        : 0;
    if (event.ctrlKey || event.metaKey)
      props.viewport.scale(2 ** Math.max(-0.5, Math.min(0.5, event.deltaY / 100)), shown.timeAt(xOf(event, shown)));
    else if (sideways !== 0) props.viewport.pan(sideways / (shown.box.right - shown.box.left));
    else return;
    event.preventDefault();
  }

  function onKeyDown(event: KeyboardEvent, shown: Scene): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const now = cursor();
    const moved = cursorAfter(key, shown, now);
    if (event.shiftKey && (key === 'ArrowLeft' || key === 'ArrowRight'))
      props.viewport.pan(key === 'ArrowLeft' ? -KEY_PAN : KEY_PAN);
    else if (moved) {
      props.viewport.reveal(moved.timeMs);
      props.onCursor(moved);
    } else if (key === '+' || key === '=' || key === '-') props.viewport.scale(key === '-' ? 2 : 0.5, now?.timeMs);
    else if (key === '0') props.viewport.show(undefined);
    else if (key === 'Enter' && now) props.onOpen?.(placeOf(now));
    else if (key === 'n' && now) props.onNote?.(placeOf(now));
    else if (key === 'A' && now && props.onOpen) ask(placeOf(now));
    else return;
    event.preventDefault();
  }

  function onContextMenu(event: MouseEvent, shown: Scene): void {
    if (!props.onOpen) return;
    event.preventDefault();
    const at = cursor() ?? pointedAt(event, shown);
    const top = event.clientY - element.getBoundingClientRect().top;
    Object.assign(anchor.style, { left: `${shown.x(at.timeMs)}px`, top: `${top}px` });
    setMenuPlace(placeOf(at));
  }

  const ask = (place: Place): void => askAboutPlace(place, props.viewport.range());

  function spoken(): string {
    const now = cursor();
    return now
      ? [wallClock(now.timeMs, props.data.zone).time, ...(now.picked ? describePoint(now.picked) : [])].join(', ')
      : 'No point chosen';
  }

  return (
    <div ref={element} class="plot">
      <div ref={canvas} class="plot-canvas" aria-hidden="true" />
      <Show when={scene()}>
        {(shown) => (
          <>
            <div
              ref={(surface) => props.isCurrent && takeIdleFocus(surface)}
              class="plot-surface"
              role="slider"
              tabindex="0"
              aria-label={`Cursor of ${props.data.chart.name}`}
              aria-description={KEY_HELP}
              aria-valuemin={shown().time.min}
              aria-valuemax={shown().time.max}
              aria-valuenow={cursor()?.timeMs ?? shown().time.min}
              aria-valuetext={spoken()}
              data-picked={cursor()?.picked !== undefined && props.onOpen !== undefined}
              onPointerDown={(event) => onPointerDown(event, shown())}
              onPointerMove={(event) => isDragging || props.onCursor(pointedAt(event, shown()))}
              onPointerLeave={() => props.onCursor(undefined)}
              onBlur={() => props.onCursor(undefined)}
              on:wheel={{ passive: false, handleEvent: (event) => onWheel(event, shown()) }}
              on:keydown={(event) => onKeyDown(event, shown())}
              onContextMenu={(event) => onContextMenu(event, shown())}
            >
              <span ref={anchor} />
            </div>
            <Index each={shown().notes}>
              {(pin) => (
                <span
                  class="note-pin plot-pin"
                  data-spot={props.spot && `${props.spot}:note:${pin().number}`}
                  data-tip={pin().note.text}
                  style={{ left: `${pin().x}px` }}
                >
                  {pin().number}
                </span>
              )}
            </Index>
            <Show when={selection()}>
              {(edges) => (
                <div class="plot-selection" style={{ left: `${edges()[0]}px`, right: `${width() - edges()[1]}px` }} />
              )}
            </Show>
            <Show when={cursor()}>{(now) => <CursorMarks scene={shown()} cursor={now()} />}</Show>
          </>
        )}
      </Show>
      <Show when={menuPlace()} keyed>
        {(place) => (
          <MenuAt anchor={anchor} label="This point" onClose={() => setMenuPlace()}>
            <MenuItem icon={List} keys="enter" onSelect={() => props.onOpen?.(place)}>
              Open the record
            </MenuItem>
            <MenuItem icon={MessageSquarePlus} keys="n" onSelect={() => props.onNote?.(place)}>
              Add a note here…
            </MenuItem>
            <MenuItem icon={Sparkles} keys="shift+a" onSelect={() => ask(place)}>
              Ask about this
            </MenuItem>
          </MenuAt>
        )}
      </Show>
    </div>
  );
}
