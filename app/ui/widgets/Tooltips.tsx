import { createSignal, type JSX, onCleanup, onMount, Show, useContext } from 'solid-js';
import { Keys } from './Keys.tsx';
import { Mount } from './mount.ts';
import './overlays.css';

const DELAY_MS = 450;
const GAP_PX = 6;

/** Shows the `data-tip` and `data-keys` of whatever is hovered or focused. One serves a window, so rows pay nothing. */
export function Tooltips(): JSX.Element {
  const page = useContext(Mount)?.ownerDocument ?? document;
  const [target, setTarget] = createSignal<HTMLElement>();
  const listening = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let awaited: HTMLElement | undefined;

  function pointAt(next?: HTMLElement): void {
    if (next === awaited) return;
    awaited = next;
    clearTimeout(timer);
    setTarget();
    if (next) timer = setTimeout(() => setTarget(next.isConnected ? next : undefined), DELAY_MS);
  }

  const tipped = (event: Event): HTMLElement | undefined =>
    (event.target as Element).closest<HTMLElement>('[data-tip]:not([aria-haspopup][aria-expanded=true])') ?? undefined;
  const options = { signal: listening.signal, capture: true, passive: true };
  page.addEventListener('pointerover', (event) => pointAt(tipped(event)), options);
  page.addEventListener('keyup', (event) => event.key === 'Tab' && pointAt(tipped(event)), options);
  for (const type of ['pointerdown', 'keydown', 'wheel']) page.addEventListener(type, () => pointAt(), options);
  onCleanup(() => listening.abort());

  return (
    <Show when={target()} keyed>
      {(element) => <Tip target={element} />}
    </Show>
  );
}

function Tip(props: { target: HTMLElement }): JSX.Element {
  let tip!: HTMLDivElement;
  onMount(() => {
    const { left, width, top, bottom } = props.target.getBoundingClientRect();
    const { clientWidth, clientHeight } = props.target.ownerDocument.documentElement;
    const centred = left + (width - tip.offsetWidth) / 2;
    const fitsBelow = bottom + tip.offsetHeight + 2 * GAP_PX < clientHeight;
    tip.style.left = `${Math.max(GAP_PX, Math.min(centred, clientWidth - tip.offsetWidth - GAP_PX))}px`;
    tip.style.top = `${fitsBelow ? bottom + GAP_PX : top - tip.offsetHeight - GAP_PX}px`;
  });
  return (
    <div ref={tip} class="tooltip" aria-hidden="true">
      {props.target.dataset.tip}
      <Show when={props.target.dataset.keys}>{(keys) => <Keys keys={keys()} />}</Show>
    </div>
  );
}
