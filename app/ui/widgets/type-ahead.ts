/** After this long the field is not coming, and keys are shortcuts again. */
const PATIENCE_MS = 5000;

let holding = new AbortController();

/** The field is not coming, so keys are shortcuts again. */
export const stopHoldingTyping = (): void => holding.abort();

/**
 * Keeps what is typed from now on, up to an Enter, for the next field that takes the focus. It would otherwise be lost,
 * or taken for shortcuts.
 */
export function holdTyping(): void {
  holding.abort();
  holding = new AbortController();
  const options = { capture: true, signal: AbortSignal.any([holding.signal, AbortSignal.timeout(PATIENCE_MS)]) };
  let typed = '';
  let isEntered = false;

  function hold(event: KeyboardEvent): void {
    const { key } = event;
    if (key === 'Escape') holding.abort();
    if (event.ctrlKey || event.metaKey || (key.length > 1 && key !== 'Backspace' && key !== 'Enter')) return;
    event.preventDefault();
    isEntered ||= key === 'Enter';
    if (!isEntered) typed = key === 'Backspace' ? typed.slice(0, -1) : typed + key;
  }

  function deliver({ target }: FocusEvent): void {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    holding.abort();
    // The field may be taking the focus in the middle of an update, which would hold back what its input changes.
    queueMicrotask(() => {
      if (typed !== '') insert(target, typed);
      if (isEntered) pressEnter(target);
    });
  }

  addEventListener('keydown', hold, options);
  addEventListener('focusin', deliver, options);
  addEventListener('pointerdown', stopHoldingTyping, options);
}

function insert(field: HTMLInputElement | HTMLTextAreaElement, text: string): void {
  field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
  field.dispatchEvent(new InputEvent('input', { bubbles: true }));
}

function pressEnter(field: HTMLInputElement | HTMLTextAreaElement): void {
  const isUnhandled = field.dispatchEvent(
    new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true }),
  );
  if (isUnhandled) field.form?.requestSubmit();
}
