// What the panel shows, kept outside it so that folding it or popping it out loses nothing.
import { createSignal } from 'solid-js';
import { setAssistantOpen } from '../state/layout.ts';
import { createPreference } from '../state/preference.ts';

export const [draft, setDraft] = createPreference<string>('draft', '');
export const [isHistoryShown, setHistoryShown] = createSignal(false);
export const [areDetailsShown, setDetailsShown] = createSignal(false);
/** The window that the panel has popped out into. */
export const [popOut, setPopOut] = createSignal<Window>();
/** Set until the composer has taken the focus. */
export const [wantsFocus, setWantsFocus] = createSignal(false);

export function revealPanel(): void {
  if (popOut()) popOut()?.focus();
  else setAssistantOpen(true);
}

export function showHistory(): void {
  setHistoryShown(true);
  revealPanel();
}

export function focusComposer(): void {
  setHistoryShown(false);
  revealPanel();
  setWantsFocus(true);
}
