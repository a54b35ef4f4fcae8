export const RECORD_LIST_ID = 'records';

/** Hands the keyboard back to the records, so that keys are shortcuts again. */
export function focusRecords(): void {
  (document.activeElement as HTMLElement | null)?.blur();
  document.getElementById(RECORD_LIST_ID)?.focus();
}
