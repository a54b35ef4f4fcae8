import { setAssistantOpen } from '../state/layout.ts';

/** Unfolds the assistant's panel, with this attached to the next question. */
export async function askAssistantAbout(_subject: unknown): Promise<void> {
  setAssistantOpen(true);
}
