import CircleAlert from 'lucide-solid/icons/circle-exclamation-point';
import Info from 'lucide-solid/icons/info';
import X from 'lucide-solid/icons/x';
import { createSignal, For, type JSX, Show } from 'solid-js';
import { Portal } from 'solid-js/web';
import { describeFailure } from '../../../protocol/failure.ts';
import { Button, IconButton } from './Button.tsx';
import { Message } from './Message.tsx';
import { focusedBody } from './mount.ts';
import './overlays.css';

const SHOWN_MS = 5000;
const MOST_SHOWN = 4;

interface Toast {
  text: string;
  /** It stays until it is dismissed. */
  error?: boolean;
  action?: { label: string; run: () => unknown };
}

const [toasts, setToasts] = createSignal<Toast[]>([]);
export { toasts };
export const dismissToasts = (): void => void setToasts([]);
const dismiss = (gone: Toast): void => void setToasts((all) => all.filter((other) => other !== gone));

export function toast(text: string, options: Omit<Toast, 'text'> = {}): void {
  const added = { text, ...options };
  setToasts((all) => [...all.filter((other) => other.text !== text), added].slice(-MOST_SHOWN));
  if (!added.error) setTimeout(() => dismiss(added), added.action ? 2 * SHOWN_MS : SHOWN_MS);
}

export function runToastAction(shown: Toast): Promise<void> {
  dismiss(shown);
  return attempt(() => shown.action?.run());
}

export function isCancellation(error: unknown): boolean {
  return (error as Error | null)?.name === 'AbortError';
}

/** Does what the user asked for, and shows its failure as a toast. It never rejects. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    if (!isCancellation(error)) toast(describeFailure(error).message, { error: true });
  }
}

export function copyText(text: string, what: string): Promise<void> {
  return attempt(async () => {
    await focusedBody().ownerDocument.defaultView!.navigator.clipboard.writeText(text);
    toast(`Copied ${what}.`);
  });
}

export function Toasts(): JSX.Element {
  return (
    <Portal mount={focusedBody()}>
      <section class="toasts" aria-label="Notifications" aria-live="polite" data-kb-top-layer>
        <For each={toasts()}>
          {(shown) => (
            <div class="toast" data-tone={shown.error ? 'danger' : 'accent'} role={shown.error ? 'alert' : undefined}>
              {shown.error ? <CircleAlert /> : <Info />}
              <p class="grow">
                <Message>{shown.text}</Message>
              </p>
              <Show when={shown.action}>
                {(action) => (
                  <Button small onClick={() => void runToastAction(shown)}>
                    {action().label}
                  </Button>
                )}
              </Show>
              <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
            </div>
          )}
        </For>
      </section>
    </Portal>
  );
}
