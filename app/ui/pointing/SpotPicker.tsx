import { createSignal, type JSX, onMount } from 'solid-js';
import { Keys } from '../widgets/Keys.tsx';
import { areaOf, type Box, styleOf, visibleBox } from './spots.ts';

interface Candidate {
  target: string;
  box: Box;
}

export interface Picking {
  accepts: (target: string) => boolean;
  done: (target?: string) => void;
}

/** Lets a person choose a target on the page, by pointer or by arrow keys. */
export function SpotPicker(props: Picking): JSX.Element {
  const { accepts, done } = props;
  const opener = document.activeElement as HTMLElement | null;
  const candidates = [...document.querySelectorAll<HTMLElement>('.shell [data-spot]')].flatMap(
    (element): Candidate[] => {
      const [target, box] = [element.dataset.spot!, visibleBox(element)];
      return box && accepts(target) ? [{ target, box }] : [];
    },
  );
  const selectedRow = document.querySelector<HTMLElement>('.record-row[aria-selected=true]')?.dataset.spot;
  const [position, setPosition] = createSignal(
    Math.max(
      0,
      candidates.findIndex(({ target }) => target === (selectedRow ?? 'filter')),
    ),
  );
  const current = (): Candidate => candidates[position()]!;
  let root!: HTMLDivElement;
  onMount(() => root.focus());

  function finish(target?: string): void {
    opener?.focus({ preventScroll: true });
    done(target);
  }

  function hover({ clientX: x, clientY: y }: MouseEvent): void {
    const under = candidates.filter(({ box }) => x >= box.left && x < box.right && y >= box.top && y < box.bottom);
    const [smallest] = under.toSorted((a, b) => areaOf(a.box) - areaOf(b.box));
    if (smallest) setPosition(candidates.indexOf(smallest));
  }

  function onKeyDown(event: KeyboardEvent): void {
    event.preventDefault();
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Tab: event.shiftKey ? -1 : 1 }[event.key];
    if (step) setPosition((position() + step + candidates.length) % candidates.length);
    if (event.key === 'Enter') finish(current().target);
    if (event.key === 'Escape') finish();
  }

  return (
    <div
      ref={root}
      class="spot-picker"
      role="dialog"
      aria-label="Choose what to point at"
      tabindex="-1"
      onPointerMove={hover}
      onClick={(event) => {
        hover(event);
        finish(current().target);
      }}
      onKeyDown={onKeyDown}
    >
      <div class="spotlight-ring" style={styleOf(current().box)} />
      <p class="row">
        <code class="truncate" aria-live="polite">
          {current().target}
        </code>
        <span class="muted">Click it, or use the arrow keys and</span>
        <Keys keys="enter" />
        <span class="muted">· cancel with</span>
        <Keys keys="escape" />
      </p>
    </div>
  );
}
