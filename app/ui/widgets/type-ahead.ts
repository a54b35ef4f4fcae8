/** After this long the field is not coming, and keys are shortcuts again. */
const PATIENCE_MS = 2000;

/**
 * Keeps what is typed from now on for the next field that takes the focus, where it would otherwise be lost or taken
 * for shortcuts.
 */
export function holdTyping(): void {
  const holding = new AbortController();
  const options = { capture: true, signal: AbortSignal.any([holding.signal, AbortSignal.timeout(PATIENCE_MS)]) };
  let typed = '';

  function hold(event: KeyboardEvent): void {
    if (event.key === 'Escape') holding.abort();
    if (event.ctrlKey || event.metaKey || (event.key.length > 1 && event.key !== 'Backspace')) return;
    event.preventDefault();
    typed = event.key === 'Backspace' ? typed.slice(0, -1) : typed + event.key;
  }

  function deliver({ target }: FocusEvent): void {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    holding.abort();
    if (typed === '') return;
    target.setRangeText(typed, target.selectionStart ?? 0, target.selectionEnd ?? 0, 'end');
    target.dispatchEvent(new InputEvent('input', { bubbles: true }));
  }

  addEventListener('keydown', hold, options);
  addEventListener('focusin', deliver, options);
}
