export const RECORD_LIST_ID = 'records';
export const HISTOGRAM_ID = 'histogram';

/** Afresh, even if it has the focus already. */
function focusOn(id: string): void {
  (document.activeElement as HTMLElement | null)?.blur();
  document.getElementById(id)?.focus();
}

/** Hands the keyboard back to the records, so that keys are shortcuts again. */
export const focusRecords = (): void => focusOn(RECORD_LIST_ID);
export const focusHistogram = (): void => focusOn(HISTOGRAM_ID);

/** Whether a list may take this key, since nothing has the focus, or only the histogram that has just narrowed it. */
export const isUnclaimed = ({ target, defaultPrevented, altKey }: KeyboardEvent): boolean =>
  !defaultPrevented && !altKey && (target === document.body || (target as Element).id === HISTOGRAM_ID);
