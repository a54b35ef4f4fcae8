import X from 'lucide-solid/icons/x';
import { createSignal, For, type JSX, onCleanup, Show, untrack, useContext } from 'solid-js';
import { Button, IconButton } from './Button.tsx';
import { focusedBody, Mount } from './mount.ts';
import { onDemand } from './on-demand.ts';
import './overlays.css';

const library = onDemand(() => import('@kobalte/core/dialog'));

export interface DialogProps {
  title: string;
  /** Called for Escape, the close button and a click outside. */
  onClose: () => void;
  width?: number;
  /** No heading is drawn, and the children reach the edges. */
  bare?: boolean;
  /** It is announced as an alert, and a click outside does not close it. */
  alert?: boolean;
  /** The buttons at its foot. */
  actions?: JSX.Element;
  /** Makes it a form: Enter in a field, or a button of type `submit`, calls this. A click outside then leaves it open. */
  onSubmit?: () => void;
  class?: string;
  children: JSX.Element;
}

/** Open for as long as it is rendered. Focus starts on its `autofocus` element, else on the dialog itself. */
export function Dialog(props: DialogProps): JSX.Element {
  let content!: HTMLDivElement;
  const mount = useContext(Mount) ?? untrack(focusedBody);
  const opener = mount.ownerDocument.activeElement as HTMLElement | null;
  onCleanup(() => queueMicrotask(() => opener?.focus()));

  // A dialog goes with a second window that closes. A reload of the main one must not answer it.
  const { defaultView } = mount.ownerDocument;
  const close = (): void => props.onClose();
  if (defaultView !== window) defaultView?.addEventListener('pagehide', close);
  onCleanup(() => defaultView?.removeEventListener('pagehide', close));

  function focusFirst(event: Event): void {
    event.preventDefault();
    // A dialog underneath holds on to the focus until this one's trap is in place.
    queueMicrotask(() => (content.querySelector<HTMLElement>('[autofocus]') ?? content).focus());
  }

  /** A form with no field to type in starts with the focus on the dialog. An alert is never answered so lightly. */
  function submitOnEnter({ key, repeat, target }: KeyboardEvent): void {
    if (key !== 'Enter' || repeat || target !== content || props.alert) return;
    content.querySelector<HTMLElement>('[type=submit]')?.click();
  }

  return (
    <Show when={library()} keyed>
      {(Kobalte) => (
        <Kobalte.Root open preventScroll={false} onOpenChange={close}>
          <Kobalte.Portal mount={mount}>
            <Kobalte.Overlay class="dialog-backdrop">
              <Kobalte.Content
                ref={content}
                class={`dialog ${props.class ?? ''}`}
                role={props.alert ? 'alertdialog' : 'dialog'}
                style={{ width: `${props.width ?? 480}px` }}
                onOpenAutoFocus={focusFirst}
                on:keydown={submitOnEnter}
                // When the focused control is removed, keys must still reach the dialog.
                on:focusout={({ target }: FocusEvent) =>
                  queueMicrotask(() => (target as Element).isConnected || content.focus())
                }
                onCloseAutoFocus={(event) => event.preventDefault()}
                onInteractOutside={(event) =>
                  (props.alert || (props.onSubmit && !props.bare)) && event.preventDefault()
                }
              >
                <form
                  onSubmit={(event) => {
                    event.preventDefault();
                    props.onSubmit?.();
                  }}
                >
                  <div class={props.bare ? 'visually-hidden' : 'dialog-head'}>
                    <Kobalte.Title>{props.title}</Kobalte.Title>
                    <Show when={!props.bare}>
                      <IconButton icon={X} label="Close" onClick={close} />
                    </Show>
                  </div>
                  <div class={props.bare ? 'dialog-bare' : 'dialog-body stack'}>{props.children}</div>
                  <Show when={'actions' in props}>
                    <div class="dialog-actions">{props.actions}</div>
                  </Show>
                </form>
              </Kobalte.Content>
            </Kobalte.Overlay>
          </Kobalte.Portal>
        </Kobalte.Root>
      )}
    </Show>
  );
}

const [shown, setShown] = createSignal<(() => JSX.Element)[]>([]);

/** Renders a dialog until it calls `close`, and resolves to what it closed with. */
export function showDialog<Result = void>(
  render: (close: (result?: Result) => void) => JSX.Element,
): Promise<Result | undefined> {
  return new Promise((resolve) => {
    const entry = (): JSX.Element =>
      render((result) => {
        setShown((all) => all.filter((other) => other !== entry));
        resolve(result);
      });
    setShown((all) => [...all, entry]);
  });
}

export function ShownDialogs(): JSX.Element {
  return <For each={shown()}>{(entry) => entry()}</For>;
}

export async function confirmAction(question: {
  title: string;
  text: string;
  action: string;
  danger?: boolean;
}): Promise<boolean> {
  const answer = await showDialog<true>((close) => (
    <Dialog
      alert
      title={question.title}
      onClose={close}
      actions={
        <>
          <Button autofocus onClick={() => close()}>
            Cancel
          </Button>
          <Button variant={question.danger ? 'danger' : 'primary'} onClick={() => close(true)}>
            {question.action}
          </Button>
        </>
      }
    >
      <p class="muted dialog-text">{question.text}</p>
    </Dialog>
  ));
  return answer === true;
}
