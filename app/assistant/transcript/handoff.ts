import { shorten } from '../../review/finding.ts';
import { CITATION } from './citations.ts';
import type { Entry } from './entry.ts';

const TURNS = 6;
const QUESTION_CHARS = 400;
const ANSWER_CHARS = 1200;

/** The latest questions, each with the last thing that Claude said to it. No model is asked, so it needs no process. */
export function summarise(entries: readonly Entry[]): string {
  const turns: { question: string; answer?: string }[] = [];
  for (const entry of entries) {
    const last = turns.at(-1);
    if (entry.kind === 'user') turns.push({ question: entry.text });
    else if (entry.kind === 'answer' && !entry.subagent && last) last.answer = entry.text;
  }
  const told = turns.slice(-TURNS).map(({ question, answer = '(no answer)' }) => {
    // The new chat has seen none of these records, so they are no citations there.
    const plain = answer.replaceAll(new RegExp(CITATION, 'g'), (citation) => citation.slice(1, -1));
    return `Asked: ${shorten(question, QUESTION_CHARS)}\nAnswered: ${shorten(plain, ANSWER_CHARS)}`;
  });
  const left = turns.length > TURNS ? [`${turns.length - TURNS} earlier questions are left out.`] : [];
  return [...left, ...told].join('\n\n');
}
