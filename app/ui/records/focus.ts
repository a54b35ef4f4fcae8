export const RECORD_LIST_ID = 'records';
export const HISTOGRAM_ID = 'histogram';

/** Hands the keyboard back to the records, so that keys are shortcuts again. */
export function focusRecords(): void {
  (document.activeElement as HTMLElement | null)?.blur();
  document.getElementById(RECORD_LIST_ID)?.focus();
}

/** Whether a list may take this key, since nothing has the focus, or only the histogram that has just narrowed it. */
export const isUnclaimed = ({ target, defaultPrevented, altKey }: KeyboardEvent): boolean =>
  !defaultPrevented && !altKey && (target === document.body || (target as Element).id === HISTOGRAM_ID);
