import { createSignal, For, Index, type JSX, onCleanup, onMount, Show } from 'solid-js';
import type { Spot } from '../../workspace/pointing/targets.ts';
import { isSame } from '../../workspace/view.ts';
import { useWorkspace } from '../state/app.ts';
import { placeCaptions } from './place-captions.ts';
import { analyserBox, type Box, elementOf, heightOf, menuOf, styleOf, visibleBox, widthOf } from './spots.ts';

interface Place {
  /** Of the spot, from 0. */
  position: number;
  hole: Box;
  caption: Box;
}

/** Dims the window around the spots, and follows them as it scrolls. It takes no clicks, so the user can take over. */
export function Spotlight(props: { spots: Spot[] }): JSX.Element {
  const workspace = useWorkspace();
  const captions: HTMLElement[] = [];
  const [places, setPlaces] = createSignal<Place[]>([], { equals: isSame });
  const placeOf = (position: number): Place | undefined => places().find((place) => place.position === position);
  let frame = 0;

  function follow(): void {
    const seen = props.spots.flatMap(({ target }, position) => {
      const hole = visibleBox(elementOf(target, workspace));
      return hole ? { position, hole } : [];
    });
    const sizes = seen.map(({ position, hole }) => {
      const { offsetWidth: width, offsetHeight: height } = captions[position]!;
      return { target: hole, width, height };
    });
    const bounds = { ...analyserBox(), bottom: document.querySelector('.shell-body')!.getBoundingClientRect().bottom };
    const placed = placeCaptions(sizes, bounds);
    setPlaces(seen.map((place, at) => ({ ...place, caption: placed[at]! })));
    frame = requestAnimationFrame(follow);
  }
  onMount(follow);
  onCleanup(() => cancelAnimationFrame(frame));

  return (
    <div class="spotlight" data-over-menus={props.spots.some(({ target }) => menuOf(target))}>
      <svg aria-hidden="true">
        <mask id="spotlight-holes">
          <rect width="100%" height="100%" fill="white" />
          <Index each={places()}>
            {(place) => (
              <rect
                x={place().hole.left}
                y={place().hole.top}
                width={widthOf(place().hole)}
                height={heightOf(place().hole)}
                rx="5"
              />
            )}
          </Index>
        </mask>
        <rect class="spotlight-shade" width="100%" height="100%" mask="url(#spotlight-holes)" />
      </svg>
      <Index each={places()}>
        {(place) => (
          <div class="spotlight-ring" style={styleOf(place().hole)}>
            <Show when={props.spots.length > 1}>
              <span class="spot-number" aria-hidden="true">
                {place().position + 1}
              </span>
            </Show>
          </div>
        )}
      </Index>
      <ol class="spotlight-captions" aria-label="Spotlight">
        <For each={props.spots}>
          {({ caption }, position) => (
            <li
              ref={(element) => (captions[position()] = element)}
              style={{
                left: `${placeOf(position())?.caption.left ?? 0}px`,
                top: `${placeOf(position())?.caption.top ?? 0}px`,
                visibility: caption && placeOf(position()) ? 'visible' : 'hidden',
              }}
            >
              <span class="spot-number">{position() + 1}</span>
              <span class="grow">{caption}</span>
            </li>
          )}
        </For>
      </ol>
    </div>
  );
}
