import type { Accessor } from 'solid-js';
import { useWorkspace } from '../state/app.ts';
import { useAtom } from '../state/use-atom.ts';
import { draft, focusComposer, setDraft } from './panel-state.ts';

const ANY_LOG_QUESTIONS = [
  'What went wrong, and when did it start?',
  'Which errors are the most common?',
  'Is anything unusually slow?',
];

export function useSuggestions(): Accessor<string[]> {
  const { projects, logs } = useWorkspace();
  const project = useAtom(projects.document);
  const log = useAtom(logs.current);
  return () => project().questions ?? (log() ? ANY_LOG_QUESTIONS : []);
}

/** Puts a question in the box, in place of another suggestion but after the user's own words. It sends nothing. */
export function suggest(question: string, all: string[]): void {
  const own = all.includes(draft()) ? '' : draft().trim();
  setDraft(own === '' ? question : `${own}\n${question}`);
  focusComposer();
}
