import ChevronRight from 'lucide-solid/icons/chevron-right';
import { type JSX, Show } from 'solid-js';
import { createPreference } from '../state/preference.ts';
import { followPointer } from './follow-pointer.ts';
import './panes.css';

const KEY_STEP_PX = 24;

interface PaneProps {
  /** Its size is remembered under this name. */
  name: string;
  label: string;
  /** The edge that is dragged. */
  edge: 'left' | 'right' | 'top';
  size: number;
  min: number;
  max: number;
  hidden?: boolean;
  class?: string;
  spot?: string;
  children: JSX.Element;
}

/** A flex child that the user can resize, by pointer or by arrow keys. It is a flex column itself. */
export function Pane(props: PaneProps): JSX.Element {
  let pane!: HTMLElement;
  const [size, setSize] = createPreference(`size.${props.name}`, props.size);
  const isUpright = props.edge !== 'top';
  const direction = props.edge === 'right' ? 1 : -1;
  const drawnSize = (): number => (isUpright ? pane.offsetWidth : pane.offsetHeight);
  const resize = (from: number, movedPx: number): void =>
    setSize(Math.round(Math.min(props.max, Math.max(props.min, from + direction * movedPx))));

  function drag(down: PointerEvent): void {
    const from = drawnSize();
    followPointer(down, (move) => resize(from, isUpright ? move.clientX - down.clientX : move.clientY - down.clientY));
  }

  function step(event: KeyboardEvent): void {
    const sign = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!sign) return;
    event.preventDefault();
    resize(drawnSize(), sign * KEY_STEP_PX);
  }

  return (
    <section
      ref={pane}
      class={`pane ${props.class ?? ''}`}
      aria-label={props.label}
      data-edge={props.edge}
      data-spot={props.spot}
      hidden={props.hidden}
      style={{ '--size': `${size()}px` }}
    >
      {props.children}
      <div
        class="pane-handle"
        role="separator"
        tabindex="0"
        aria-label={`Resize ${props.label}`}
        aria-orientation={isUpright ? 'vertical' : 'horizontal'}
        aria-valuenow={size()}
        aria-valuemin={props.min}
        aria-valuemax={props.max}
        on:pointerdown={drag}
        onKeyDown={step}
        onDblClick={() => setSize(props.size)}
      />
    </section>
  );
}

/** A titled part of a side bar that folds, and stays as the user left it. */
export function Section(props: {
  title: string;
  count?: number;
  actions?: JSX.Element;
  spot?: string;
  class?: string;
  children: JSX.Element;
}): JSX.Element {
  const [isOpen, setOpen] = createPreference<boolean>(`section.${props.title}`, true);
  return (
    <div class={`section ${props.class ?? ''}`} data-spot={props.spot}>
      <div class="section-head">
        <h2 class="grow">
          <button type="button" class="eyebrow" aria-expanded={isOpen()} onClick={() => setOpen(!isOpen())}>
            <ChevronRight />
            {props.title}
            <Show when={props.count}>
              <span class="figure">{props.count}</span>
            </Show>
          </button>
        </h2>
        {props.actions}
      </div>
      <Show when={isOpen()}>{props.children}</Show>
    </div>
  );
}
