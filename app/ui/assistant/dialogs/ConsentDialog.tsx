import { type Accessor, createSignal, type JSX, onCleanup, onMount } from 'solid-js';
import { WAKE_MS } from '../../../assistant/conversation/requests.ts';
import { Dialog } from '../../widgets/Dialog.tsx';
import './dialogs.css';

/** Keys that come closer together than this are someone still typing their question. */
const TYPING_GAP_MS = 700;

interface ConsentDialogProps {
  title: string;
  width: number;
  /** The answer that permits nothing: Enter, Escape and closing give it. */
  onDefault: () => void;
  /** Whatever permits something must be disabled until `isAwake`. */
  actions: (isAwake: Accessor<boolean>) => JSX.Element;
  children: JSX.Element;
}

/** A dialog that no stray key or click can say yes to. */
export function ConsentDialog(props: ConsentDialogProps): JSX.Element {
  const [isAwake, setAwake] = createSignal(false);
  const waking = setTimeout(() => setAwake(true), WAKE_MS);
  onCleanup(() => clearTimeout(waking));
  let typedAtMs = performance.now();

  function onKeyDown(event: KeyboardEvent): void {
    if ((event.target as Element).matches('textarea') || event.ctrlKey || event.metaKey) return;
    if (event.key === 'Enter') {
      event.preventDefault();
      if (!event.repeat && !event.isComposing) props.onDefault();
    } else if (event.key.length === 1) {
      if (performance.now() - typedAtMs < TYPING_GAP_MS) event.preventDefault();
      typedAtMs = performance.now();
    }
  }

  function listenAround(body: HTMLElement): void {
    onMount(() => body.closest<HTMLElement>('.dialog')?.addEventListener('keydown', onKeyDown));
  }

  return (
    <Dialog
      alert
      class="consent"
      title={props.title}
      width={props.width}
      onClose={props.onDefault}
      actions={props.actions(isAwake)}
    >
      <div ref={listenAround} class="stack">
        {props.children}
      </div>
    </Dialog>
  );
}
